package cli

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/report"
)

// SweepCommand returns the command that runs a study. delegate is as in
// [experiment.SweepOptions].
func SweepCommand(console *Console, delegate func(context.Context, experiment.Job) error) *cobra.Command {
	command := &cobra.Command{
		Use:   "sweep FILE.toml -o DIR",
		Short: "Run or resume every combination of some data sets and settings",
		Long: `Cross-validates each combination that a TOML file lists, and writes DIR/results.csv.
The keys are the names of evaluate's flags, and a list is an axis:

  datasets = ["demo", "data/MUTAG.zip"]   # paths are relative to this file
  method   = ["none", "sdsumm", "refine"]
  ratio    = [0.3, 0.5]
  features = ["heat", "moments"]
  seed     = [0, 1]

Each cell is kept as soon as it is finished, so the same command resumes after any
interruption, and adding a value runs only the new cells.`,
		Args: Arguments("FILE.toml"),
	}
	dir := command.Flags().StringP("output", "o", "", "keep the results in the folder `DIR`")
	dryRun := command.Flags().Bool("dry-run", false, "list the cells, and run none")
	console.OfferJSON(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		if *dir == "" && !*dryRun {
			return Usagef("-o DIR is missing: a sweep needs a folder for its results")
		}
		ctx := command.Context()
		study, err := experiment.ReadStudy(ctx, args[0])
		if err != nil {
			return err
		}
		var results *experiment.Results
		var table report.Table
		if *dryRun {
			if results, err = study.Preview(ctx, *dir, console.Notice); err != nil {
				return err
			}
			table = report.Cells(results)
		} else {
			options := experiment.SweepOptions{Delegate: delegate, Progress: console.Bar("cells"), Notice: console.Notice}
			if results, err = study.Sweep(ctx, *dir, options); err != nil {
				return err
			}
			console.Notice(report.Notices(results)...)
			table = report.Sweep(results)
			table.Notes = append(table.Notes, "Every cell is in "+filepath.Join(*dir, "results.csv")+".")
		}
		if err := console.Result(results, table); err != nil {
			return err
		}
		if failures := report.Failures(results); failures != nil {
			return fmt.Errorf("%s failed:\n  %s", text.Count(len(results.With(experiment.Failed)), "cell"), strings.Join(failures, "\n  "))
		}
		return nil
	}
	return command
}
