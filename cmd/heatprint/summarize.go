package main

import (
	"time"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

func summarizeCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	var drawing drawFlags
	command := &cobra.Command{
		Use:   "summarize DATA",
		Short: "Shrink every graph, and measure how far its spectrum moves",
		Long: `Merges each graph's nodes into groups, and reports the losses. With -o it writes
the summaries, as weighted graphs that every command reads, and groups.csv, which
gives each node's group.

` + dataHelp,
		Example: `  heatprint summarize demo --draw first.svg
  heatprint summarize PROTEINS.zip --method refine --ratio 0.3 -o small
  heatprint summarize huge.edges --no-loss -o small`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	drawing.register(command)
	output := command.Flags().StringP("output", "o", "", "write the summaries to the folder or zip `DIR`")
	noLoss := command.Flags().Bool("no-loss", false, "skip the losses, and the spectra that they need")
	reconstruct := command.Flags().Bool("reconstruct", false, "write each summary's degree-preserving reconstruction, which has the original nodes")
	settings := addSettings(command, experiment.Summarizing|experiment.Estimating)
	settings.setDefault("method", experiment.PaperMethod)
	console.OfferJSON(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		p, err := settings.pipeline()
		switch {
		case err != nil:
			return err
		case !p.Summarizer.Shrinks():
			return cli.Usagef("summarize needs a method")
		case *reconstruct && *output == "":
			return cli.Usagef("--reconstruct needs -o")
		}
		if err := input.protect(args[0], *output); err != nil {
			return err
		}
		data, err := input.load(ctx, console, args[0])
		if err != nil {
			return err
		}
		if err := drawing.choose(data); err != nil {
			return err
		}
		result, err := experiment.Summarize(ctx, data, p.Summarizer, experiment.SummarizeOptions{
			SkipLosses: *noLoss, Tolerance: p.Features.Tolerance, Exact: p.Features.Exact, Seed: p.Seed, Progress: console.Progress,
		})
		if err != nil {
			return err
		}
		result.Seconds.Add(experiment.StageLoad, input.spent)
		if *output != "" {
			start, write := time.Now(), result.Write
			if *reconstruct {
				write = result.WriteReconstructions
			}
			notices, err := write(ctx, *output)
			if err != nil {
				return err
			}
			console.Notice(notices...)
			result.Seconds.Add(experiment.StageWrite, time.Since(start))
		}
		if err := drawing.write(ctx, data, result); err != nil {
			return err
		}
		return console.Result(result, report.Summaries(result))
	}
	return command
}
