package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
)

// children are the jobs that the program runs in a process of their own.
var children = map[string]func(args []string) error{"make": makeInput, "spell": spellInput, "call": call}

func (b *bench) child(args ...string) (measure, error) {
	self, err := os.Executable()
	if err != nil {
		return measure{}, err
	}
	return b.run(self, args...)
}

// api returns the seconds that the library takes for the work of a command line.
func (b *bench) api(line string) (float64, error) {
	m, err := b.child(append([]string{"call"}, strings.Fields(line)...)...)
	if err != nil {
		return 0, err
	}
	return strconv.ParseFloat(string(m.output), 64)
}

// call does through the library what a command line does, and prints the seconds
// that took. They leave out loading, unless that is the work.
func call(args []string) error {
	ctx, command, settings, output := context.Background(), args[0], experiment.NewSettings(), ""
	for _, arg := range args[2:] {
		name, value, _ := strings.Cut(strings.TrimPrefix(arg, "--"), "=")
		if name == "output" {
			output = value
		} else if name != "no-loss" {
			if err := settings.Set(name, value); err != nil {
				return err
			}
		}
	}
	p, err := settings.Pipeline()
	if err != nil {
		return err
	}
	start := time.Now()
	data, err := dataset.Load(ctx, args[1], dataset.Options{})
	if err != nil {
		return err
	}
	plan, err := settings.Plan(ctx, data.IDs)
	if err != nil {
		return err
	}
	if command != "info" {
		start = time.Now()
	}
	switch command {
	case "info":
	case "convert":
		_, err = dataset.Write(ctx, output, data, dataset.WriteOptions{})
	case "summarize":
		_, err = experiment.Summarize(ctx, data, p.Summarizer, experiment.SummarizeOptions{SkipLosses: true})
	case "features":
		format, _ := features.FormatOf(output)
		_, err = experiment.ExportFeatures(ctx, io.Discard, format, data, p, nil)
	case "evaluate":
		_, err = experiment.Evaluate(ctx, data, p, plan, nil)
	case "compare":
		_, err = experiment.Compare(ctx, data, nil, p, plan, nil)
	case "train":
		_, err = experiment.Train(ctx, data, p, plan, nil)
	default:
		err = fmt.Errorf("%s has no call here", command)
	}
	fmt.Print(time.Since(start).Seconds())
	return err
}
