package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

// maxShownClasses is the widest confusion matrix that fits a terminal.
const maxShownClasses = 12

func evaluateCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	var pictures reportFlags
	command := &cobra.Command{
		Use:   "evaluate DATA",
		Short: "Cross-validate one way of classifying graphs",
		Long: `Cross-validates one pipeline: a summarizer if --method names one, features, and a
classifier whose settings a grid search chooses.

` + dataHelp + `
DATA may also be a table of features, with a column of classes or with --labels.`,
		Example: `  heatprint evaluate demo
  heatprint evaluate PROTEINS.zip --method sdsumm --ratio 0.3
  heatprint evaluate features.csv --classifier forest
  heatprint evaluate PROTEINS.zip --protocol flat --splits folds.json --json`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	pictures.register(command)
	settings := addSettings(command, experiment.AllTopics)
	console.OfferJSON(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		pipeline, err := settings.pipeline()
		if err != nil {
			return err
		}
		result, err := evaluate(ctx, console, &input, args[0], settings, pipeline)
		if err != nil {
			return err
		}
		result.Seconds.Add(experiment.StageLoad, input.spent)
		console.Notice(result.Notices...)
		tables := []report.Table{report.Evaluation(result)}
		if len(result.Classes) <= maxShownClasses {
			tables = append(tables, report.Confusion(result))
		}
		if err := console.Result(result, tables...); err != nil {
			return err
		}
		return pictures.write(command, result.Dataset, result.Results)
	}
	return command
}

// evaluate scores the graphs, or the table of features, at source.
func evaluate(ctx context.Context, console *cli.Console, input *inputFlags, source string, settings settingFlags, p experiment.Pipeline) (*experiment.Evaluation, error) {
	table, err := input.loadTable(ctx, console, source)
	if err != nil {
		return nil, err
	}
	if table != nil {
		if err := settings.refuseForTable(source); err != nil {
			return nil, err
		}
		plan, err := settings.Plan(ctx, table.IDs)
		if err != nil {
			return nil, err
		}
		return experiment.EvaluateTable(ctx, table, p.Classifier, plan, console.Progress)
	}
	data, err := input.load(ctx, console, source)
	if err != nil {
		return nil, err
	}
	plan, err := settings.Plan(ctx, data.IDs)
	if err != nil {
		return nil, err
	}
	return experiment.Evaluate(ctx, data, p, plan, console.Progress)
}
