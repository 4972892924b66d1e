package main

import (
	"cmp"
	"io"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/report"
)

func trainCommand(console *cli.Console) *cobra.Command {
	var input inputFlags
	command := &cobra.Command{
		Use:   "train DATA -o MODEL",
		Short: "Fit a classifier on labelled graphs, and save it",
		Long: `Chooses a classifier's setting by cross-validation, fits it on all graphs, and saves
the whole pipeline in one file, for heatprint predict. DATA may also be a table of features.

` + dataHelp,
		Example: `  heatprint train demo -o demo.model
  heatprint train edges.csv --labels classes.csv --class-weight balanced -o my.model
  heatprint train MUTAG --features heat -o heat.model --libsvm heat.svm-model`,
		Args: cli.Arguments("DATA"),
	}
	input.register(command)
	path := command.Flags().StringP("output", "o", "", "save the model as `MODEL`")
	libsvm := sideFileFlag(command, "libsvm", "also save the SVM as a LIBSVM model in `FILE`")
	settings := addSettings(command, experiment.AllTopics&^experiment.Scoring)
	settings.setDefault("features", "auto")
	console.OfferJSON(command)

	command.RunE = func(command *cobra.Command, args []string) error {
		ctx := command.Context()
		if !isFile(*path) {
			return cli.Usagef("name the file to save the model in, with -o MODEL")
		}
		if sameFile(*path, *libsvm) {
			return cli.Usagef("the model and the LIBSVM model need a file each")
		}
		table, err := input.loadTable(ctx, console, args[0])
		if err != nil {
			return err
		}
		if table != nil {
			if err := settings.refuseForTable(args[0]); err != nil {
				return err
			}
			settings.setDefault("features", "heat") // which leaves the classifier to its own flags
		}
		pipeline, err := settings.pipeline()
		if err == nil && *libsvm != "" {
			err = cli.Usage(pipeline.CheckLIBSVM())
		}
		if err = cmp.Or(err, input.protect(args[0], *path, *libsvm)); err != nil {
			return err
		}
		var data *dataset.Dataset
		var plan cv.Plan
		if table != nil {
			plan, err = settings.Plan(ctx, table.IDs)
		} else if data, err = input.load(ctx, console, args[0]); err == nil {
			plan, err = settings.Plan(ctx, data.IDs)
		}
		if err != nil {
			return err
		}

		// The files are opened first, so that a bad path does not cost a training.
		var result *experiment.Training
		train := func(w io.Writer) (err error) {
			if table != nil {
				result, err = experiment.TrainTable(ctx, table, pipeline.Classifier, plan, console.Progress)
			} else {
				result, err = experiment.Train(ctx, data, pipeline, plan, console.Progress)
			}
			if err != nil {
				return err
			}
			return result.Model.Write(w)
		}
		if *libsvm == "" {
			err = atomicfile.Write(*path, train)
		} else {
			err = writeFile(*libsvm, func(w io.Writer) error {
				if err := atomicfile.Write(*path, train); err != nil {
					return err
				}
				return result.Model.WriteLIBSVM(w)
			})
		}
		if err != nil {
			return err
		}
		result.Seconds.Add(experiment.StageLoad, input.spent)
		console.Notice(result.Notices...)
		if *libsvm != "" {
			if legend := (&features.Table{Labels: result.Classes}).Legend(features.LIBSVM); legend != "" {
				console.Notice(legend)
			}
		}
		return console.Result(result, report.Training(result))
	}
	return command
}
