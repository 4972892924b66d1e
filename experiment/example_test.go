package experiment_test

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
)

func ExampleCompare() {
	summarizers := []experiment.Summarizer{{Method: "sdsumm", Ratio: 0.1}}
	result, err := experiment.Compare(context.Background(), dataset.Demo(), summarizers, experiment.Pipeline{}, cv.Plan{Folds: 5}, nil)
	if err != nil {
		log.Fatal(err)
	}
	summary := result.Summaries[0]
	fmt.Printf("kept %d%% of the nodes\n", 100*summary.Nodes.After/summary.Nodes.Before)
	fmt.Println("accuracy fell beyond doubt:", summary.Difference.High < 0)
	// Output:
	// kept 13% of the nodes
	// accuracy fell beyond doubt: true
}

func ExampleTrain() {
	ctx, demo := context.Background(), dataset.Demo()
	known := &dataset.Dataset{Graphs: demo.Graphs[3:90], Labels: demo.Labels[3:90]}
	training, err := experiment.Train(ctx, known, experiment.Pipeline{Auto: true}, cv.Plan{Folds: 3}, nil)
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := training.Model.Predict(ctx, &dataset.Dataset{Graphs: demo.Graphs[:3]}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(predictions.Predicted)
	// Output: [communities hubs ring]
}

func ExampleEvaluate() {
	pipeline := experiment.Pipeline{Kernels: []string{"wl-oa"}, Depths: []int{2}}
	result, err := experiment.Evaluate(context.Background(), dataset.Demo(), pipeline, cv.Plan{Folds: 3}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(result.Folds), "folds of", result.Classes)
	fmt.Println("better than guessing:", result.Accuracy > result.Majority)
	// Output:
	// 3 folds of [communities hubs ring]
	// better than guessing: true
}

func ExampleSummarize() {
	data := dataset.Demo()
	summaries, err := experiment.Summarize(context.Background(), data, experiment.Summarizer{Method: "sdsumm", Ratio: 0.5}, experiment.SummarizeOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("the first graph went from", data.Graphs[0].NumNodes(), "nodes to", summaries.Data.Graphs[0].NumNodes())
	fmt.Printf("heat loss %.1f\n", summaries.Loss.Heat)
	// Output:
	// the first graph went from 54 nodes to 27
	// heat loss 0.2
}

func ExampleExportFeatures() {
	demo := dataset.Demo()
	data := &dataset.Dataset{Graphs: demo.Graphs[:2], Labels: demo.Labels[:2]}
	pipeline := experiment.Pipeline{Features: features.Extractor{Descriptors: features.Descriptors{features.Moments{Order: 2}}}}
	var table strings.Builder
	if _, err := experiment.ExportFeatures(context.Background(), &table, features.CSV, data, pipeline, nil); err != nil {
		log.Fatal(err)
	}
	header, rows, _ := strings.Cut(table.String(), "\n")
	fmt.Println(header, "and", strings.Count(rows, "\n"), "rows")
	// Output: graph,moment_1,moment_2,label and 2 rows
}

func ExampleStudy_Sweep() {
	ctx := context.Background()
	dir, err := os.MkdirTemp("", "sweep")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "study.toml")
	if err := os.WriteFile(path, []byte("datasets = 'demo'\nfolds = 2\nmethod = ['none', 'sdsumm']\nratio = [0.3, 0.5]"), 0o666); err != nil {
		log.Fatal(err)
	}
	study, err := experiment.ReadStudy(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	for range 2 {
		results, err := study.Sweep(ctx, dir, experiment.SweepOptions{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(results.Ran, "of", len(results.Cells), "cells ran")
	}
	// Output:
	// 3 of 3 cells ran
	// 0 of 3 cells ran
}

// A program can take the settings of heatprint's commands as flags of its own.
func ExampleSettings() {
	settings, flags := experiment.NewSettings(), flag.NewFlagSet("study", flag.ExitOnError)
	for _, f := range settings.Flags(experiment.Summarizing | experiment.Describing) {
		flags.Var(f.Value, f.Name, f.Usage)
	}
	flags.Parse([]string{"--method=refine", "--features=wl,sp"})
	pipeline, err := settings.Pipeline()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(pipeline.Summarizer.Method, pipeline.Summarizer.Ratio, pipeline.Kernels)
	// Output: refine 0.5 [wl sp]
}
