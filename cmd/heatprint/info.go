package main

import (
	"strconv"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/report"
)

func infoCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	command := &cobra.Command{
		Use:   "info DATA",
		Short: "Describe a data set",
		Long: `Counts a data set's graphs, nodes, edges and classes, and its oddities: isolated
nodes, repeated edges and graphs that look identical. Run it first, to see that
your files are read as you mean them.

` + dataHelp,
		Example: `  heatprint info demo
  heatprint info edges.csv --labels classes.csv --nodes atoms.csv
  heatprint info IMDB-BINARY --write-groups twins.csv`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	console.OfferJSON(command)
	groupsFile := sideFileFlag(command, "write-groups", "save to `FILE` a table for --groups, in which identical graphs share a group")

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		if err := input.protect(args[0], *groupsFile); err != nil {
			return err
		}
		data, err := input.load(ctx, console, args[0])
		if err != nil {
			return err
		}
		description, err := data.Describe(ctx)
		if err != nil {
			return err
		}
		if *groupsFile != "" {
			groups := make([]string, len(data.IDs))
			for i, group := range description.Lookalikes {
				groups[i] = strconv.Itoa(int(group))
			}
			if err := writeKeyed(*groupsFile, "group", data.IDs, groups); err != nil {
				return err
			}
		}
		return console.Result(description, report.Description(description))
	}
	return command
}
