package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
)

func predictCommand(console *cli.Console) *cobra.Command {
	p := prediction{console: console}
	command := &cobra.Command{
		Use:   "predict MODEL DATA",
		Short: "Classify new graphs with a saved model",
		Long: `Writes CSV with the columns graph and predicted, and label if DATA has labels.

MODEL is a file from heatprint train, or a LIBSVM model. The flags for features and
summaries are for a LIBSVM model alone, which does not record them. DATA may also be a
table of features.

` + dataHelp,
		Example: `  heatprint predict demo.model demo
  heatprint predict my.model new-edges.csv --probabilities -o predictions.csv
  heatprint predict heat.svm-model MUTAG --features heat`,
		Args: cli.Arguments("MODEL", "DATA"),
	}
	p.input.register(command)
	path := command.Flags().StringP("output", "o", "", "write to `FILE`")
	probabilities := command.Flags().Bool("probabilities", false, "add each class's calibrated probability")
	p.settings = addSettings(command, graphTopics|experiment.Estimating)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		if err := cmp.Or(p.input.protect(args[0], *path), p.input.protect(args[1], *path)); err != nil {
			return err
		}
		if format, known := features.FormatOf(*path); known && format != features.CSV {
			return cli.Usagef("predictions are written as CSV, so end the file's name in .csv")
		}
		model, err := experiment.LoadModel(ctx, args[0])
		switch {
		case err == nil:
			err = p.settings.refuse(graphTopics|experiment.Estimating, "does nothing, since the model holds its own settings")
		case errors.Is(err, experiment.ErrLIBSVM) && *probabilities:
			err = cli.Usagef("--probabilities needs a model from heatprint train, and %s is a LIBSVM model", args[0])
		case errors.Is(err, experiment.ErrLIBSVM):
			err = nil
		}
		if err != nil {
			return err
		}
		result, err := p.run(ctx, model, args[0], args[1])
		if err != nil {
			return err
		}
		if err := writeOutput(console, *path, func(w io.Writer) error { return result.WriteCSV(w, *probabilities) }); err != nil {
			return err
		}
		console.Notice(result.Notices...)
		if right, labelled := result.Agreement(); labelled > 0 {
			console.Notice(fmt.Sprintf("%d of %s (%.1f%%) got their own label", right, text.Count(labelled, "labelled graph"), 100*float64(right)/float64(labelled)))
		}
		return nil
	}
	return command
}

type prediction struct {
	console  *cli.Console
	input    inputFlags
	settings settingFlags
}

// run classifies the graphs or rows in source. Without a model, it reads a LIBSVM one from path.
func (p *prediction) run(ctx context.Context, model *experiment.Model, path, source string) (*experiment.Predictions, error) {
	table, err := p.input.loadTable(ctx, p.console, source)
	if err != nil {
		return nil, err
	}
	if table != nil {
		if err = p.settings.refuseForTable(source); err == nil && model == nil {
			model, err = experiment.LoadLIBSVMColumns(ctx, path, table.Columns)
		}
		if err != nil {
			return nil, err
		}
		return model.PredictTable(ctx, table, p.console.Progress)
	}
	pipeline, err := p.settings.pipeline()
	if err != nil {
		return nil, err
	}
	if model == nil && !p.settings.command.Flags().Changed("features") {
		return nil, cli.Usagef("%s is a LIBSVM model, which does not record its features: name them, as in --features heat", path)
	}
	data, err := p.input.load(ctx, p.console, source)
	if err == nil && model == nil {
		model, err = experiment.LoadLIBSVM(ctx, path, pipeline, data)
	}
	if err != nil {
		return nil, err
	}
	return model.Predict(ctx, data, p.console.Progress)
}
