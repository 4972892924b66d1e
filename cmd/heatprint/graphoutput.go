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
	if !isFile(f.path) {
		notices, err = dataset.Encode(ctx, console.Out(), data, cmp.Or(f.format, dataset.EdgeTable))
	} else {
		notices, err = dataset.Write(ctx, f.path, data, dataset.WriteOptions{Format: f.format})
	}
	if err == nil {
		console.Notice(notices...)
	}
	return err
}
