package spectrum

import (
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// spider returns a hub with legs of two edges, whose eigenvalues nearly all repeat.
func spider(legs int) *graph.Graph {
	var b graph.Builder
	for leg := range legs {
		b.AddEdge(0, 2*leg+1)
		b.AddEdge(2*leg+1, 2*leg+2)
	}
	return graphtest.Must(b.Build())
}

func TestSubspaceFindsTheLowestEigenvalues(t *testing.T) {
	ring, _ := torus(3, 150)
	square, _ := torus(20, 20)
	graphs := rapid.OneOf(
		rapid.SampledFrom([]*graph.Graph{ring, square, spider(200), preferential(400, 1), preferential(400, 5), preferential(400, 100)}),
		anyGraph(400))
	rapid.Check(t, func(t *rapid.T) {
		f, k := fold(graphs.Draw(t, "g")), rapid.IntRange(1, 20).Draw(t, "k")
		defer f.release()
		for _, b := range f.blocks {
			if b.size() < 16*(k+1) {
				continue
			}
			all, _ := b.eigenvalues(t.Context())
			if got, err := b.lowest(t.Context(), k); err != nil || !floats.EqualApprox(got, all[1:k+1], 1e-9) {
				t.Fatalf("got %v, %v, want %v", got, err, all[1:k+1])
			}
		}
	})
}

func TestLowestOfALargeGraphAreNotEstimates(t *testing.T) {
	if testing.Short() {
		t.Skip("a large graph")
	}
	g, values := torus(150, 130)
	s, err := Request{Needs: Needs{Lowest: 6}}.Compute(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	if got := s.Lift(s.Size() + 2).Lowest(6); s.complete || s.Estimated() || !floats.EqualApprox(got, values[1:7], 1e-10) {
		t.Errorf("got %v, want %v", got, values[1:7])
	}
	if beyond := s.Lowest(7); !slices.ContainsFunc(beyond, math.IsNaN) {
		t.Errorf("more than were needed gave %v", beyond)
	}
}

func TestThinGraphIsSolvedAsABand(t *testing.T) {
	g, want := torus(4, 300)
	if f := fold(g); f.blocks[0].band.positions == nil {
		t.Error("no band was found")
	}
	if got, err := Eigenvalues(t.Context(), g); err != nil || !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("error %v, or the eigenvalues are not the torus's", err)
	}
}

func TestTooLargeForEigenvalues(t *testing.T) {
	g := preferential(maxDenseNodes+1, 3)
	if _, err := Eigenvalues(t.Context(), g); err == nil {
		t.Error("Eigenvalues did not refuse")
	}
	if _, err := Decompose(t.Context(), g); err == nil {
		t.Error("Decompose did not refuse")
	}
}

func TestEntropyFromMoments(t *testing.T) {
	ring, _ := torus(3, 100)
	for _, g := range []*graph.Graph{ring, spider(100), preferential(300, 1), preferential(300, 4)} {
		s, err := by(t.Context(), g, Needs{Entropy: true}, func(j job) (p part, err error) {
			p.moments, err = j.byDeterminants(t.Context(), maxCost)
			return p, err
		})
		values, _ := Eigenvalues(t.Context(), g)
		floats.Scale(1/floats.Sum(values), values)
		if got, want := s.Entropy(), stat.Entropy(values); err != nil || !(math.Abs(got-want) < 1e-5) {
			t.Errorf("got %v, %v, want %v", got, err, want)
		}
	}
}
