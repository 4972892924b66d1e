package summarize

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func TestLossesCompareAGraphWithItsReconstruction(t *testing.T) {
	forAnySummary(t, func(t *rapid.T, g, summary, reconstructed *graph.Graph) {
		var moment, heat float64
		for order := 1; order <= 4; order++ {
			moment += math.Abs(powerTrace(g, order)-powerTrace(reconstructed, order)) / 4
		}
		before, after := denseMu(g), denseMu(reconstructed)
		for i := range 100 {
			time, difference := 0.025*math.Pow(100, float64(i)/99), 0.0
			for j := range before {
				difference += math.Exp(time*(before[j]-1)) - math.Exp(time*(after[j]-1))
			}
			heat += math.Abs(difference) / 100
		}
		eigenvalue := floats.Distance(before, after, 1) / float64(len(before))
		got := Measure(spectrumOf(t, g), spectrumOf(t, summary))
		if !near(*got.Eigenvalue, eigenvalue) || !near(got.Moment, moment) || !near(got.Heat, heat) {
			t.Fatalf("got %v, %v and %v, want %v, %v and %v", *got.Eigenvalue, got.Moment, got.Heat, eigenvalue, moment, heat)
		}
	})
}

func TestNoSummaryIsBelowTheFloor(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(20).Draw(t, "graph")
		size := rapid.IntRange(1, g.NumNodes()).Draw(t, "size")
		if loss := lossOf(t, g, partitionOf(t, Refine{Options{Objective: Eigenvalue}}, g, size)); *loss.Eigenvalue < *loss.Floor-1e-10 {
			t.Fatalf("the loss is %v, and the floor %v", *loss.Eigenvalue, *loss.Floor)
		}
	})
}

func TestFloor(t *testing.T) {
	path := []float64{0, 0.5, 1.5, 2}
	for size, want := range map[int]float64{4: 0, 3: 0.125, 2: 0.25, 1: 0.5} {
		if got := floor(path, size); got != want {
			t.Errorf("size %d: got %v, want %v", size, got, want)
		}
	}
}

func TestMeanIsOverTheGraphsThatGotSmaller(t *testing.T) {
	same := Loss{Eigenvalue: new(0.0), Floor: new(0.0)}
	small := Loss{Eigenvalue: new(0.5), Moment: 1, Heat: 2, Floor: new(0.25), Removed: 3}
	huge := Loss{Moment: 3, Heat: 6, Removed: 1000}
	if m := Mean([]Loss{same, small, small}); *m.Eigenvalue != 0.5 || m.Moment != 1 || m.Heat != 2 || *m.Floor != 0.25 || m.Removed != 6 {
		t.Errorf("got %+v", m)
	}
	if m := Mean([]Loss{small, huge, same}); m.Eigenvalue != nil || m.Floor != nil || m.Moment != 2 || m.Heat != 4 {
		t.Errorf("with a graph that has no eigenvalues, got %+v", m)
	}
	if m := Mean([]Loss{same}); *m.Eigenvalue != 0 || m.Moment != 0 || m.Heat != 0 {
		t.Errorf("with no smaller graph, got %+v", m)
	}
}
