package experiment_test

import (
	"io"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
)

func TestATableNeedsOnlyRowsAndLabels(t *testing.T) {
	table := &features.Table{Rows: mat.NewDense(6, 1, []float64{0, 1, 2, 10, 11, 12}), Labels: []string{"a", "a", "a", "b", "b", "b"}}
	trained, err := experiment.TrainTable(t.Context(), table, experiment.Classifier{}, cv.Plan{Folds: 3}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p, err := trained.Model.PredictTable(t.Context(), &features.Table{Rows: mat.NewDense(2, 1, []float64{11, 1})}, nil)
	if err != nil || !slices.Equal(p.Predicted, []string{"b", "a"}) || !slices.Equal(p.IDs, []string{"1", "2"}) {
		t.Fatalf("got %+v, %v", p, err)
	}

	for i, bad := range []*features.Table{
		nil, {}, {Rows: new(mat.Dense)},
		{Rows: table.Rows, Labels: table.Labels[1:]},
		{Rows: table.Rows, Labels: table.Labels, IDs: []string{"x"}},
		{Rows: table.Rows, Labels: table.Labels, Columns: []string{}},
	} {
		_, trainErr := experiment.TrainTable(t.Context(), bad, experiment.Classifier{}, cv.Plan{Folds: 3}, nil)
		_, scoreErr := experiment.EvaluateTable(t.Context(), bad, experiment.Classifier{}, cv.Plan{Folds: 3}, nil)
		_, predictErr := trained.Model.PredictTable(t.Context(), bad, nil)
		if errs := []error{trainErr, scoreErr, predictErr, bad.Write(t.Context(), io.Discard, features.CSV)}; slices.Contains(errs, nil) {
			t.Errorf("table %d: got %v", i, errs)
		}
	}
}

func TestAMalformedSetIsAnErrorEverywhere(t *testing.T) {
	ctx, demo := t.Context(), dataset.Demo()
	graphs, labels, p, plan := demo.Graphs[:30], demo.Labels[:30], experiment.Pipeline{}, cv.Plan{Folds: 2}
	trained, err := experiment.Train(ctx, &dataset.Dataset{Graphs: graphs, Labels: labels}, p, plan, nil)
	if err != nil {
		t.Fatal(err)
	}
	failure := func(_ any, err error) error { return err }
	for i, bad := range []*dataset.Dataset{
		nil, {},
		{Graphs: graphs, Labels: labels[1:]},
		{Graphs: graphs, Labels: labels, IDs: []string{"x"}},
		{Graphs: slices.Concat(graphs[1:], []*graph.Graph{nil}), Labels: labels},
		{Graphs: slices.Concat(graphs[1:], []*graph.Graph{{}}), Labels: labels},
	} {
		if errs := []error{
			failure(experiment.Train(ctx, bad, p, plan, nil)),
			failure(experiment.Evaluate(ctx, bad, p, plan, nil)),
			failure(experiment.Compare(ctx, bad, nil, p, plan, nil)),
			failure(experiment.Summarize(ctx, bad, p.Summarizer, experiment.SummarizeOptions{})),
			failure(experiment.ExportFeatures(ctx, io.Discard, features.CSV, bad, p, nil)),
			failure(trained.Model.Predict(ctx, bad, nil)),
			failure(p.Features.Table(ctx, bad)),
			failure(bad.Describe(ctx)),
			failure(dataset.Encode(ctx, io.Discard, bad, dataset.EdgeTable)),
		}; slices.Contains(errs, nil) {
			t.Errorf("set %d: got %v", i, errs)
		}
	}
}

func TestARatioWithoutAMethodMeansThePapers(t *testing.T) {
	ctx, demo, s := t.Context(), dataset.Demo(), experiment.Summarizer{Ratio: 0.3}
	demo = &dataset.Dataset{Graphs: demo.Graphs[:30], Labels: demo.Labels[:30]}
	e, err := experiment.Evaluate(ctx, demo, experiment.Pipeline{Summarizer: s}, cv.Plan{Folds: 2}, nil)
	if err != nil {
		t.Fatal(err)
	}
	summaries, err := experiment.Summarize(ctx, demo, s, experiment.SummarizeOptions{SkipLosses: true})
	if err != nil {
		t.Fatal(err)
	}
	if e.Method != experiment.PaperMethod || e.Ratio != s.Ratio || summaries.Summarizer != e.Summarizer {
		t.Errorf("got %+v and %+v", e.Summarizer, summaries.Summarizer)
	}
}
