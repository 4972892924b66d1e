package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
	"github.com/heatprint/heatprint/summarize"
)

func compareCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	var pictures reportFlags
	command := &cobra.Command{
		Use:   "compare DATA",
		Short: "Measure what shrinking every graph costs in accuracy",
		Long: `Cross-validates a classifier on the original graphs and, on the same folds, on
their summaries. --method and --ratio take lists, and --method all tries every method.

` + dataHelp,
		Example: `  heatprint compare demo
  heatprint compare PROTEINS.zip --method all
  heatprint compare PROTEINS.zip --ratio 0.1,0.3,0.5 --repeats 5 --json`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	pictures.register(command)
	methods := command.Flags().StringSlice("method", []string{experiment.PaperMethod},
		"shrink graphs by each in this `LIST`: "+strings.Join(summarize.Names(), ", ")+"; or all")
	ratios := command.Flags().StringSlice("ratio", []string{fmt.Sprint(summarize.DefaultRatio)}, "keep each share in this `LIST` of each graph's nodes")
	settings := addSettings(command, experiment.AllTopics)
	console.OfferJSON(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		summarizers, err := settings.Summarizers(*methods, *ratios)
		if err != nil {
			return cli.Usage(err)
		}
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
		result, err := experiment.Compare(ctx, data, summarizers, pipeline, plan, console.Progress)
		if err != nil {
			return err
		}
		result.Seconds.Add(experiment.StageLoad, input.spent)
		console.Notice(result.Notices...)
		if err := console.Result(result, report.Comparison(result)); err != nil {
			return err
		}
		return pictures.write(command, result.Dataset, result.Results)
	}
	return command
}
