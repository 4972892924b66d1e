package main

import (
	"context"
	"flag"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
)

const dataHelp = `DATA is a CSV of edges (graph, source, target); a file, folder or zip of graphs
in any common format; the name of a TU set, such as MUTAG, which is downloaded
once; "-" for standard input; or "demo", a built-in set of generated graphs.`

// inputFlags say how to read DATA.
type inputFlags struct {
	options dataset.Options

	// spent is the time that load took.
	spent time.Duration
}

func (f *inputFlags) register(command *cobra.Command) {
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	experiment.DeclareInput(flags, &f.options)
	command.Flags().AddGoFlagSet(flags)
	offer(command, "format", dataset.Formats()...)
}

// load reads a data set and shows its notices.
func (f *inputFlags) load(ctx context.Context, console *cli.Console, source string) (*dataset.Dataset, error) {
	start := time.Now()
	f.options.Progress = console.Bar("download")
	data, err := dataset.Load(ctx, source, f.options)
	if err != nil && features.IsTable(ctx, source, f.options) {
		return nil, fmt.Errorf("%w\nThis looks like a table of features, which only evaluate, train and predict take", err)
	} else if err != nil {
		return nil, err
	}
	f.spent = time.Since(start)
	console.Notice(data.Notices...)
	return data, nil
}

// loadTable reads source and shows its notices if it is a table of features, and else returns nil.
func (f *inputFlags) loadTable(ctx context.Context, console *cli.Console, source string) (*features.Table, error) {
	if !features.IsTable(ctx, source, f.options) {
		return nil, nil
	}
	start := time.Now()
	table, err := features.ReadTable(ctx, source, f.options)
	if err != nil {
		return nil, err
	}
	f.spent = time.Since(start)
	console.Notice(table.Notices...)
	return table, nil
}

// protect refuses to write over the input, or into it.
func (f *inputFlags) protect(source string, outputs ...string) error {
	for _, output := range outputs {
		if err := dataset.CheckOutput(context.Background(), source, f.options, output); err != nil {
			return cli.Usage(err)
		}
	}
	return nil
}

// choiceFlag adds a flag that takes one of some words, in any letter case.
func choiceFlag[T ~string](command *cobra.Command, value *T, name string, choices []T, usage string) {
	help, set := text.Choice(value, choices, usage)
	command.Flags().Func(name, help, set)
	offer(command, name, choices...)
}
