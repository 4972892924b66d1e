package features_test

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func manyGraphs(count int) []*graph.Graph {
	rng, graphs := rand.New(rand.NewPCG(5, 6)), make([]*graph.Graph, count)
	for i := range graphs {
		graphs[i] = graphtest.Shape{Nodes: 1 + rng.IntN(60), MeanDegree: 2.5}.Random(rng)
	}
	return graphs
}

func TestStreamYieldsEachGraphsOwnRowInOrder(t *testing.T) {
	graphs, yielded, done := manyGraphs(1500), 0, 0
	extractor := features.Extractor{Progress: func(now, total int) {
		if done++; now != done || total != len(graphs) {
			t.Errorf("progress %d of %d after %d graphs", now, total, done)
		}
	}}
	err := extractor.Stream(t.Context(), graphs, func(i int, row features.Row) error {
		if i != yielded || !slices.Equal(row.Values, rowOf(t, graphs[i])) {
			t.Fatalf("row %d came in place %d, or is not that of its graph alone", i, yielded)
		}
		yielded++
		return nil
	})
	if err != nil || yielded != len(graphs) || done != yielded {
		t.Errorf("%d rows, %d reports, error %v", yielded, done, err)
	}
}

func TestStreamStopsAtAnError(t *testing.T) {
	graphs, full, calls := manyGraphs(1500), errors.New("the disk is full"), 0
	err := features.Extractor{}.Stream(t.Context(), graphs, func(int, features.Row) error { calls++; return full })
	if !errors.Is(err, full) || calls != 1 {
		t.Errorf("got %v after %d calls", err, calls)
	}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	err = features.Extractor{Progress: func(int, int) { cancel() }}.Stream(ctx, graphs, func(int, features.Row) error { return nil })
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func TestLiftRestoresTheSpectrumOfMergedLeaves(t *testing.T) {
	star := graphtest.Edges(4, 0, 1, 0, 2, 0, 3)
	summary := graphtest.Must(star.Contract(graph.Partition{0, 1, 1, 1}))
	rows, err := features.Extractor{Lift: true}.Rows(t.Context(), []*graph.Graph{summary})
	if want := rowOf(t, star); err != nil || !floats.EqualApprox(rows[0].Values, want, 1e-14) {
		t.Errorf("got %v, %v, want %v", rows, err, want)
	}
}

func TestExtractorSurvivesJSON(t *testing.T) {
	before := features.Extractor{Lift: true, Tolerance: 1e-3, Seed: math.MaxUint64, Descriptors: features.Descriptors{
		features.Heat{Times: features.Times{Min: 1.0 / 3, Max: math.Pi, Count: 7}, Normalization: features.ByComplete},
		features.Wave{}, features.Moments{Order: 3}, features.Density{Bins: 4}, features.Eigenvalues{Count: 2}, features.Entropy{},
	}}
	var after features.Extractor
	text, err := json.Marshal(before)
	if err := errors.Join(err, json.Unmarshal(text, &after)); err != nil || !reflect.DeepEqual(before, after) {
		t.Errorf("%s read back as %+v: %v", text, after, err)
	}
	if err := json.Unmarshal([]byte(`{"descriptors":[{"name":"hot","parameters":{}}]}`), &after); err == nil {
		t.Error("an unknown descriptor was read")
	}
}

func TestBadSettingsAreRefused(t *testing.T) {
	for _, text := range []string{"", "1:2", "1:2:3:4", "a:2:3", "2:1:3", "-1:2:3", "1:2:0", "1:2:1", "1:1:2", "1:inf:3", "nan:2:3", "1:2:10001"} {
		if err := new(features.Times).UnmarshalText([]byte(text)); err == nil {
			t.Errorf("times %q were accepted", text)
		}
	}
	for _, descriptors := range []features.Descriptors{
		{features.Heat{Times: features.Times{Max: 1, Count: 5}}},
		{features.Heat{Normalization: "edges"}},
		{features.Wave{Normalization: features.ByComplete}},
		{features.Wave{Times: features.Times{Max: 1e7, Count: 5}}},
		{features.Moments{Order: -1}},
		{features.Density{Bins: features.MaxColumns + 1}},
		{features.Heat{}, features.Heat{}},
	} {
		if _, err := (features.Extractor{Descriptors: descriptors}).Columns(); err == nil {
			t.Errorf("%#v were accepted", descriptors)
		}
	}
	if _, err := (features.Extractor{Tolerance: -1}).Columns(); err == nil {
		t.Error("a negative tolerance was accepted")
	}
}
