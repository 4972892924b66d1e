package experiment

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/spectrum"
)

const quickly = "folds = 2\nkernel = 'rbf'\ngamma = 100\nc = 10\n"

func sweep(t *testing.T, study, dir string) *Results {
	t.Helper()
	r, err := readStudy(t, study).Sweep(t.Context(), dir, SweepOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func rewrite(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
}

const variedStudy = "datasets = ['tiny.csv', 'other.csv']\n" + quickly + `method = ['none', 'sdsumm', 'refine']
ratio = [0.4, 0.7]
features = ['heat', 'dos', 'wl']
seed = [0, 1]
no-loss = [false, true]
`

func TestACellDoesNotDependOnItsCompany(t *testing.T) {
	study := graphtest.Study(t, variedStudy)
	together := sweep(t, study, t.TempDir())

	// Each cell alone, last first, on a worker that has seen nothing and has one core.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, err := readStudy(t, study).Sweep(t.Context(), t.TempDir(), SweepOptions{Delegate: func(ctx context.Context, job Job) (err error) {
		for i := job.Cells; i > 0; i-- {
			err = errors.Join(err, new(Worker).Run(ctx, job, Span{i - 1, i}))
		}
		return err
	}})
	if err != nil || together.Ran != 108 {
		t.Fatalf("ran %d cells: %v, %v", together.Ran, err, together.With(Failed))
	}
	for i, c := range together.Cells {
		if c.Outcome.Seconds, alone.Cells[i].Outcome.Seconds = nil, nil; !reflect.DeepEqual(c, alone.Cells[i]) {
			t.Errorf("%v differs:\n%+v\n%+v", c.Settings, c.Outcome, alone.Cells[i].Outcome)
		}
	}
}

func TestCellsAgreeWithSingleCommands(t *testing.T) {
	study := graphtest.Study(t, variedStudy)
	cells := readStudy(t, study).cells
	for i, c := range sweep(t, study, t.TempDir()).Cells {
		settings, _ := cells[i].choices.settings()
		p, _ := settings.Pipeline()
		data, _, _ := cells[i].source.load(t.Context())
		plan, _ := settings.Plan(t.Context(), data.IDs)
		e, err := Evaluate(t.Context(), data, p, plan, nil)
		if err != nil || !slices.Equal(e.Folds, c.Outcome.Scores.Folds) {
			t.Fatalf("%v: folds %v, but evaluate gives %+v, %v", c.Settings, c.Outcome.Scores.Folds, e, err)
		}
		got := c.Outcome.Shrinkage.Loss
		if !p.Summarizer.Shrinks() || settings.noLoss {
			if got != nil {
				t.Errorf("%v has a loss", c.Settings)
			}
			continue
		}
		s, err := Summarize(t.Context(), data, p.Summarizer, SummarizeOptions{Seed: p.Seed})
		if err != nil || math.Abs(*s.Loss.Eigenvalue-*got.Eigenvalue)+math.Abs(s.Loss.Heat-got.Heat) > 1e-12 {
			t.Fatalf("%v: loss %+v, but summarize gives %+v, %v", c.Settings, got, s.Loss, err)
		}
	}
}

func TestSpectraAreSharedBetweenSeedsUnlessEstimated(t *testing.T) {
	var b graph.Builder
	const nodes = 60_000
	for v, rng := 0, seed.Rand(1); v < nodes; v++ {
		b.AddEdge(v, (v+1)%nodes)
		b.AddEdge(v, rng.IntN(nodes))
	}
	graphs := &view{ids: []string{"small", "huge"}, graphs: []*graph.Graph{graphtest.Edges(3, 0, 1, 1, 2), graphtest.Must(b.Build())}}
	find := func(v *sharedView, seed uint64) *findings {
		f, err := v.find(t.Context(), v, classify.Labels{Of: []int{0, 1}, Classes: 2}, spectrum.Request{Tolerance: 0.01, Seed: seed}, false)
		if err != nil {
			t.Fatal(err)
		}
		return f
	}
	shared := newSharedView(graphs, StageSpectra)
	first, second, fresh := find(shared, 1), find(shared, 2), find(newSharedView(graphs, StageSpectra), 2)
	if len(first.estimated) != 1 || first.view.spectra[0] != second.view.spectra[0] || find(shared, 2) != second {
		t.Errorf("work was not shared; estimated: %v", first.estimated)
	}
	if !reflect.DeepEqual(second.curves, fresh.curves) || reflect.DeepEqual(first.curves, second.curves) {
		t.Error("an estimate came from another seed")
	}
	// The path of three nodes has the eigenvalues 0, 1 and 2.
	if got, want := first.curves.Traces[0][12], (1+math.Exp(-1)+math.Exp(-2))/3; first.curves.Times[12] != 1 || math.Abs(got-want) > 1e-9 {
		t.Errorf("the curve at time 1 is %v, want %v", got, want)
	}
}

func TestOnlyWhatChangedRunsAgain(t *testing.T) {
	const base = "kernel = 'linear'\nc = 1\nsplits = 'folds.json'\n[[datasets]]\npath = 'other.csv'\n[[datasets]]\npath = 'tiny.csv'\nlabels = 'labels.csv'\n"
	study, dir := graphtest.Study(t, "seed = [0, 1]\n"+base), t.TempDir()
	beside := func(name string) string { return filepath.Join(filepath.Dir(study), name) }
	labels := func(period int) string {
		table := "graph,class\n"
		for g := range 12 {
			table += fmt.Sprintf("g%d,%d\n", g, g/period%2)
		}
		return table
	}
	rewrite(t, beside("labels.csv"), labels(1))
	rewrite(t, beside("folds.json"), `[{"test": [0, 1]}, {"test": [2, 3]}]`)
	first := sweep(t, study, dir)
	cell := filepath.Join(dir, cellsFolder, first.Cells[0].Key+doneSuffix)
	stored := graphtest.Read(t, cell)

	for _, step := range []struct {
		what, path, content string
		ran                 int
	}{
		{"nothing", study, "seed = [0, 1]\n" + base, 0},
		{"a new value", study, "seed = [2, 0, 1]\n" + base, 2},
		{"a default spelt out", study, "seed = [2, 0, 1]\nfolds = 10\nmethod = 'none'\nratio = 0.2\n" + base, 0},
		{"a cut cell", cell, stored[:len(stored)/2], 1},
		{"an empty cell", cell, "{}", 1},
		{"a cell from other defaults", cell, strings.Replace(stored, `"folds":"10"`, `"folds":"5"`, 1), 1},
		{"line ends", beside("other.csv"), strings.ReplaceAll(graphtest.TinySet(1), "\n", "\r\n"), 0},
		{"an edge", beside("other.csv"), graphtest.TinySet(1) + "g0,0,11,few\n", 3},
		{"the labels", beside("labels.csv"), labels(2), 3},
		{"the folds", beside("folds.json"), `[{"test": [0, 1]}, {"test": [2, 4]}]`, 6},
	} {
		rewrite(t, step.path, step.content)
		if r := sweep(t, study, dir); r.Ran != step.ran || len(r.With(Done)) != len(r.Cells) {
			t.Errorf("after %s: %d cells ran, want %d; failed: %v", step.what, r.Ran, step.ran, r.With(Failed))
		}
	}
}

func TestFailedCellsStopNothingAndAreTriedAgain(t *testing.T) {
	study, dir := graphtest.Study(t, "datasets = ['other.csv', 'tiny.csv']\nfolds = [50, 2]\nc = 1"), t.TempDir()
	other := filepath.Join(filepath.Dir(study), "other.csv")
	rewrite(t, other, "graph,source,target,weight\na,1,2,-1\n")
	r := sweep(t, study, dir)
	for i, want := range []string{"other.csv:2", "other.csv:2", "more folds (50)", ""} {
		if c := r.Cells[i]; !strings.Contains(c.Failure, want) || (c.Status() == Done) != (want == "") {
			t.Errorf("cell %d is %s: %q", i, c.Status(), c.Failure)
		}
	}
	if read, err := ReadResults(t.Context(), dir); err != nil || !reflect.DeepEqual(read.Cells, r.Cells) {
		t.Errorf("the folder holds %+v, %v", read, err)
	}
	rewrite(t, other, graphtest.TinySet(1))
	if r := sweep(t, study, dir); r.Ran != 1 || strings.Count(graphtest.Read(t, dir, resultsFile), ",failed,") != 2 {
		t.Errorf("%d cells ran:\n%s", r.Ran, graphtest.Read(t, dir, resultsFile))
	}
}

func TestFailuresNameFilesWithoutTheirFolders(t *testing.T) {
	study := graphtest.Study(t, "datasets = ['other.csv', 'tiny.csv']\nsplits = 'folds.json'")
	folder := filepath.Dir(study)
	rewrite(t, filepath.Join(folder, "other.csv"), "graph,source,target,weight\na,1,2,-1\n")
	rewrite(t, filepath.Join(folder, "folds.json"), `[{"test": [99]}]`)
	r := sweep(t, study, t.TempDir())
	for i, want := range []string{"other.csv:2", "folds.json"} {
		if got := r.Cells[i].Failure; !strings.HasPrefix(got, want) || strings.Contains(got, folder) {
			t.Errorf("cell %d failed with %q", i, got)
		}
	}
}

func TestDataThatChangeMidwayAreNotStoredUnderTheOldKey(t *testing.T) {
	study := graphtest.Study(t, tinyData+quickly)
	r, err := readStudy(t, study).Sweep(t.Context(), t.TempDir(), SweepOptions{Delegate: func(ctx context.Context, job Job) error {
		rewrite(t, filepath.Join(filepath.Dir(study), "tiny.csv"), graphtest.TinySet(5))
		return new(Worker).Run(ctx, job, Span{0, 1})
	}})
	if err != nil || !strings.Contains(r.Cells[0].Failure, "changed") {
		t.Errorf("got %+v, %v", r, err)
	}
}

func TestAnInterruptedSweepKeepsItsCellsAndFailsNone(t *testing.T) {
	study, dir := graphtest.Study(t, tinyData+quickly+"seed = [0, 1, 2]"), t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	_, err := readStudy(t, study).Sweep(ctx, dir, SweepOptions{Delegate: func(ctx context.Context, job Job) error {
		if _, err := readStudy(t, study).Sweep(ctx, dir, SweepOptions{}); err == nil || !strings.Contains(err.Error(), "another sweep") {
			t.Errorf("a second sweep in the folder got %v", err)
		}
		var w Worker
		err := w.Run(ctx, job, Span{0, 1})
		cancel()
		return errors.Join(err, w.Run(ctx, job, Span{1, 3}))
	}})
	table := graphtest.Read(t, dir, resultsFile)
	if !errors.Is(err, context.Canceled) || strings.Count(table, ",done,") != 1 || strings.Count(table, ",pending,") != 2 {
		t.Errorf("got %v and\n%s", err, table)
	}
	if r := sweep(t, study, dir); r.Ran != 2 {
		t.Errorf("%d cells ran on resuming", r.Ran)
	}
}

func TestASweepLeavesOtherFoldersAlone(t *testing.T) {
	study := readStudy(t, graphtest.Study(t, tinyData+quickly))
	for _, c := range []struct{ name, content, want string }{
		{resultsFile, "mine", "no sweep wrote"},
		{manifestFile, `{"mine": 1}`, "not heatprint's"},
		{manifestFile, `{"heatprint_sweep_format": 2, "cells": 7}`, "newer release"},
	} {
		dir := t.TempDir()
		rewrite(t, filepath.Join(dir, c.name), c.content)
		_, err := study.Sweep(t.Context(), dir, SweepOptions{})
		if entries, _ := os.ReadDir(dir); err == nil || !strings.Contains(err.Error(), c.want) || len(entries) != 1 || graphtest.Read(t, dir, c.name) != c.content {
			t.Errorf("with %s: got %v, and the folder holds %v", c.content, err, entries)
		}
	}
}

// The fixture must never be rewritten: it stands for the folders that users have.
func TestFormat1Opens(t *testing.T) {
	const fixture = "testdata/sweep-format-1"
	stored, err := ReadResults(t.Context(), fixture)
	if err != nil {
		t.Fatal(err)
	}
	dir := t.TempDir()
	if err := sweepFolder(dir).writeTables(stored); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{resultsFile, foldsFile, timingsFile} {
		if got, want := graphtest.Read(t, dir, name), graphtest.Read(t, fixture, name); got != want {
			t.Errorf("%s is now\n%s", name, got)
		}
	}
	planned, err := readStudy(t, fixture+"/study.toml").Preview(t.Context(), fixture, nil)
	if err != nil {
		t.Fatal(err)
	}
	for i, c := range planned.Cells {
		if c.Key != stored.Cells[i].Key {
			t.Errorf("%v has a new key, so its finished cell is lost", c.Settings)
		}
	}
}
