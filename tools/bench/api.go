package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/report"
)

// children are the jobs that the program runs in a process of their own.
var children = map[string]func(args []string) error{"make": makeInput, "spell": spellInput, "call": callLibrary}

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

// A call is a command line, whose flags are spelt --name=value.
type call struct {
	command  string
	operands []string
	settings *experiment.Settings
	output   string
	graphs   int
	noLoss   bool
}

// callLibrary does through the library what a command line does, and prints the
// seconds that took. They leave out loading graphs, unless that is the work.
func callLibrary(args []string) (err error) {
	c := call{command: args[0], settings: experiment.NewSettings()}
	for _, arg := range args[1:] {
		switch name, value, _ := strings.Cut(arg, "="); {
		case name == "--output":
			c.output = "api-" + value // apart from the command's, which a sweep would resume
		case name == "--graphs":
			c.graphs, err = strconv.Atoi(value)
		case name == "--no-loss":
			c.noLoss = true
		case strings.HasPrefix(name, "--"):
			err = c.settings.Set(name[2:], value)
		default:
			c.operands = append(c.operands, arg)
		}
		if err != nil {
			return err
		}
	}
	ctx, start := context.Background(), time.Now()
	switch source := c.operands[len(c.operands)-1]; c.command {
	case "generate":
		err = c.generate(ctx)
	case "sweep":
		err = c.sweep(ctx, source)
	case "report":
		err = drawSweep(ctx, source)
	default:
		var data *dataset.Dataset
		if data, err = dataset.Load(ctx, source, dataset.Options{}); err == nil && c.command != "info" {
			start = time.Now()
			err = c.onGraphs(ctx, data)
		}
	}
	fmt.Print(time.Since(start).Seconds())
	return err
}

func (c call) onGraphs(ctx context.Context, data *dataset.Dataset) error {
	p, err := c.settings.Pipeline()
	var plan cv.Plan
	if err == nil {
		plan, err = c.settings.Plan(ctx, data.IDs)
	}
	if err != nil {
		return err
	}
	switch c.command {
	case "convert":
		_, err = dataset.Write(ctx, c.output, data, dataset.WriteOptions{})
	case "summarize":
		_, err = experiment.Summarize(ctx, data, p.Summarizer, experiment.SummarizeOptions{SkipLosses: c.noLoss})
	case "features":
		format, _ := features.FormatOf(c.output)
		_, err = experiment.ExportFeatures(ctx, io.Discard, format, data, p, nil)
	case "evaluate":
		_, err = experiment.Evaluate(ctx, data, p, plan, nil)
	case "compare":
		_, err = experiment.Compare(ctx, data, nil, p, plan, nil)
	case "train":
		_, err = experiment.Train(ctx, data, p, plan, nil)
	case "predict":
		var model *experiment.Model
		if model, err = experiment.LoadModel(ctx, c.operands[0]); err == nil {
			_, err = model.Predict(ctx, data, nil)
		}
	default:
		err = fmt.Errorf("%s has no call here", c.command)
	}
	return err
}

// generate makes what the command makes of the model er.
func (c call) generate(ctx context.Context) error {
	data, err := dataset.Generate(ctx, dataset.Generator{Models: []dataset.Model{dataset.ErdosRenyi{Degree: 4}}, Graphs: c.graphs, MinNodes: 100})
	if err == nil {
		_, err = dataset.Write(ctx, c.output, data, dataset.WriteOptions{})
	}
	return err
}

func (c call) sweep(ctx context.Context, path string) error {
	study, err := experiment.ReadStudy(ctx, path)
	if err == nil {
		_, err = study.Sweep(ctx, c.output, experiment.SweepOptions{})
	}
	return err
}

func drawSweep(ctx context.Context, dir string) error {
	results, err := experiment.ReadResults(ctx, dir)
	if err != nil {
		return err
	}
	page := report.NewPage(dir, results)
	if err := page.WriteHTML(io.Discard); err != nil {
		return err
	}
	return page.WriteFiles(ctx, "api-figures")
}
