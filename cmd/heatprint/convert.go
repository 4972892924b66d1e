package main

import (
	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
)

func convertCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	var output graphOutput
	command := &cobra.Command{
		Use:   "convert DATA [-o PATH]",
		Short: "Write graphs in another format",
		Long:  "Writes a data set in another format, and says if that cannot hold all of it.\n\n" + graphOutputHelp + "\n\n" + dataHelp,
		Example: `  heatprint convert edges.csv --labels classes.csv -o molecules.zip
  heatprint convert MUTAG -o mutag.jsonl
  heatprint convert MUTAG -o mutag --to graphml`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	output.register(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		if err := input.protect(args[0], output.path); err != nil {
			return err
		}
		data, err := input.load(command.Context(), console, args[0])
		if err != nil {
			return err
		}
		return output.write(command.Context(), console, data)
	}
	return command
}
