package main

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
)

func featuresCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	var format features.Format
	command := &cobra.Command{
		Use:   "features DATA [-o FILE]",
		Short: "Turn graphs into a table of features",
		Long: `Writes one row of features for each graph, or for its summary if --method names one.
A graph kernel, such as --features wl, gives its matrix: a column for each graph.

The extension of FILE gives the format: .csv, .tsv, .libsvm (each perhaps with
.gz), .parquet or .npy. Without -o, CSV goes to standard output.

` + dataHelp,
		Example: `  heatprint features demo -o heat.csv
  heatprint features edges.csv --labels classes.csv --features heat,wave -o features.parquet
  heatprint features MUTAG -o x.npy --write-labels y.csv`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	path := command.Flags().StringP("output", "o", "", "write to `FILE`")
	choiceFlag(command, &format, "to", features.Formats(), "write in `FORMAT`, whatever the extension")
	labelsPath := sideFileFlag(command, "write-labels", "also save each row's graph id and class to `FILE`, a .csv or .tsv")
	settings := addSettings(command, experiment.Summarizing|experiment.Estimating|experiment.Describing)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		implied, known := features.FormatOf(*path)
		if _, extension := text.SplitExtension(*path); format == "" && !known && extension != "" {
			return cli.Usagef("%s is not the extension of a feature format: use .csv, .tsv, .parquet, .npy or .libsvm, or give --to", extension)
		}
		format = cmp.Or(format, implied, features.CSV)
		if text.Gzipped(*path) && (format == features.Parquet || format == features.NPY) {
			return cli.Usagef("%s files cannot be read gzipped: leave out .gz", format)
		}
		if sameFile(*path, *labelsPath) {
			return cli.Usagef("the features and the labels need a file each")
		}
		pipeline, err := settings.pipeline()
		if err = cmp.Or(err, cli.Usage(pipeline.CheckExport()), input.protect(args[0], *path, *labelsPath)); err != nil {
			return err
		}
		data, err := input.load(ctx, console, args[0])
		if err != nil {
			return err
		}
		var export *experiment.Export
		write := func(w io.Writer) (err error) {
			export, err = experiment.ExportFeatures(ctx, w, format, data, pipeline, console.Progress)
			if err != nil || *labelsPath == "" {
				return err
			}
			return writeKeyed(*labelsPath, "label", data.IDs, data.Labels)
		}
		if err := writeOutput(console, *path, write); err != nil {
			return err
		}
		console.Notice(export.Notices...)
		if format == features.NPY && *labelsPath == "" {
			console.Notice("a .npy file holds no graph ids or classes; --write-labels FILE saves them")
		}
		if len(export.Estimated) > 0 {
			var graphs []string
			for _, e := range export.Estimated {
				graphs = append(graphs, fmt.Sprintf("%q (%.1e)", e.Graph, e.StandardError))
			}
			console.Notice("the traces of these graphs are estimates, with these standard errors a node (--exact forbids that): " + strings.Join(graphs, ", "))
		}
		return nil
	}
	return command
}
