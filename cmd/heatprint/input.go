package main

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/dataset"
)

const dataHelp = `DATA is a TU-format folder or zip, or "demo", a built-in set of generated graphs.`

// inputFlags say how to read DATA.
type inputFlags struct {
	options dataset.Options

	// spent is the time that load took.
	spent time.Duration
}

func (f *inputFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.options.Labels, "labels", "", "read classes from `FILE`, a table of graph ids and labels")
}

// load reads a data set and shows its notices.
func (f *inputFlags) load(ctx context.Context, console *cli.Console, source string) (*dataset.Dataset, error) {
	start := time.Now()
	f.options.Progress = console.Bar("download")
	data, err := dataset.Load(ctx, source, f.options)
	if err != nil {
		return nil, err
	}
	f.spent = time.Since(start)
	console.Notice(data.Notices...)
	return data, nil
}
