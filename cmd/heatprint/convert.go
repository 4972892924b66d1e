package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/dataset"
)

const graphOutputHelp = `The extension of the output gives its format: .csv or .tsv for a table of edges,
.graphml, .jsonl, or .edges for one graph's edge list, each perhaps with .gz. A
.zip or a folder is in the TU format unless --to says otherwise. Without -o, a
table of edges goes to standard output.`

// graphOutput says where and how to write graphs.
type graphOutput struct {
	path   string
	format dataset.Format
}

func (f *graphOutput) register(command *cobra.Command) {
	command.Flags().StringVarP(&f.path, "output", "o", "", "write to `PATH`: a file, a zip or a folder")
	choiceFlag(command, &f.format, "to", dataset.WritableFormats(), "write in `FORMAT`")
}

func (f *graphOutput) write(ctx context.Context, console *cli.Console, data *dataset.Dataset) (err error) {
	var notices []string
	if f.path == "" || f.path == "-" {
		notices, err = dataset.Encode(ctx, console.Out(), data, cmp.Or(f.format, dataset.EdgeTable))
	} else {
		notices, err = dataset.Write(ctx, f.path, data, dataset.WriteOptions{Format: f.format})
	}
	if err == nil {
		console.Notice(notices...)
	}
	return err
}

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
