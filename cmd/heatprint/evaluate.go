package main

import (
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

` + dataHelp,
		Example: `  heatprint evaluate demo
  heatprint evaluate PROTEINS.zip --method sdsumm --ratio 0.3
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
		data, err := input.load(ctx, console, args[0])
		if err != nil {
			return err
		}
		plan, err := settings.Plan(ctx, data.IDs)
		if err != nil {
			return err
		}
		result, err := experiment.Evaluate(ctx, data, pipeline, plan, console.Progress)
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
