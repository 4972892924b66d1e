package summarize

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// The theorems of the paper hold for graphs with no isolated node. They are
// checked here with gonum's dense matrices alone.

// withoutIsolated gives each isolated node a self-loop.
func withoutIsolated(g *graph.Graph) *graph.Graph {
	return decorated(g, func(b *graph.Builder, v int) {
		if g.Degree(v) == 0 {
			b.AddEdge(v, v)
		}
	})
}

func normalized(g *graph.Graph) *mat.SymDense {
	a := graphtest.Adjacency(g)
	for e := range g.Edges() {
		a.SetSym(e.U, e.V, e.Weight/math.Sqrt(g.Degree(e.U)*g.Degree(e.V)))
	}
	return a
}

func powerTrace(g *graph.Graph, order int) float64 {
	var power mat.Dense
	power.Pow(normalized(g), order)
	return power.Trace()
}

// denseMu returns the eigenvalues of N in rising order.
func denseMu(g *graph.Graph) []float64 {
	var e mat.EigenSym
	if !e.Factorize(normalized(g), false) {
		panic("no convergence")
	}
	return e.Values(nil)
}

func denseHeat(g *graph.Graph, time float64) (sum float64) {
	for _, mu := range denseMu(g) {
		sum += math.Exp(-time * (1 - mu))
	}
	return sum
}

func frobeniusDistance(g, h *graph.Graph) float64 {
	var difference mat.Dense
	difference.Sub(normalized(g), normalized(h))
	return difference.Norm(2)
}

func near(x, y float64) bool { return math.Abs(x-y) < 1e-10 }

func randomPartition(t *rapid.T, g *graph.Graph) graph.Partition {
	size := rapid.IntRange(1, g.NumNodes()).Draw(t, "size")
	_, p, err := Graph(t.Context(), Random{}, g, size, rapid.Uint64().Draw(t, "seed"))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func forAnySummary(t *testing.T, check func(t *rapid.T, g, summary, reconstructed *graph.Graph)) {
	rapid.Check(t, func(t *rapid.T) {
		g := withoutIsolated(graphtest.Any(20).Draw(t, "graph"))
		p := randomPartition(t, g)
		check(t, g, graphtest.Must(g.Contract(p)), graphtest.Must(Reconstruct(g, p)))
	})
}

func TestTheorem41SummaryAndReconstructionHaveEqualPowerTraces(t *testing.T) {
	forAnySummary(t, func(t *rapid.T, _, summary, reconstructed *graph.Graph) {
		for order := 1; order <= 6; order++ {
			if x, y := powerTrace(summary, order), powerTrace(reconstructed, order); !near(x, y) {
				t.Fatalf("order %d: %v and %v", order, x, y)
			}
		}
	})
}

func TestTheorem42HeatTracesDifferByTheRemovedNodes(t *testing.T) {
	forAnySummary(t, func(t *rapid.T, g, summary, reconstructed *graph.Graph) {
		time := rapid.Float64Range(0, 20).Draw(t, "time")
		removed := float64(g.NumNodes() - summary.NumNodes())
		if x, y := denseHeat(summary, time), denseHeat(reconstructed, time)-math.Exp(-time)*removed; !near(x, y) {
			t.Fatalf("%v and %v", x, y)
		}
	})
}

func TestTheorem43FrobeniusDistanceBoundsWassersteinDistance(t *testing.T) {
	forAnySummary(t, func(t *rapid.T, g, _, reconstructed *graph.Graph) {
		wasserstein := floats.Distance(denseMu(g), denseMu(reconstructed), 1) / float64(g.NumNodes())
		if bound := frobeniusDistance(g, reconstructed); wasserstein > bound+1e-10 {
			t.Fatalf("%v is above %v", wasserstein, bound)
		}
	})
}

func TestLemma41SquaredDistanceIsTheFallInSquaredNorm(t *testing.T) {
	forAnySummary(t, func(t *rapid.T, g, _, reconstructed *graph.Graph) {
		if x, y := math.Pow(frobeniusDistance(g, reconstructed), 2), squaredNorm(g)-squaredNorm(reconstructed); !near(x, y) {
			t.Fatalf("%v and %v", x, y)
		}
	})
}

func TestTheorem44RowDistanceBoundsTheLossOfOneMerge(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := withoutIsolated(graphtest.Any(20).Filter(func(g *graph.Graph) bool { return g.NumNodes() > 1 }).Draw(t, "graph"))
		n := g.NumNodes()
		a := rapid.IntRange(0, n-1).Draw(t, "a")
		b := (a + rapid.IntRange(1, n-1).Draw(t, "offset")) % n
		reconstructed := graphtest.Must(Reconstruct(g, history{{int32(a), int32(b)}}.cut(n, n-1)))
		rows := newDenseWard(g).sums
		bound := 2 / (1/g.Degree(a) + 1/g.Degree(b)) * math.Pow(floats.Distance(rows[a], rows[b], 2), 2)
		if loss := squaredNorm(g) - squaredNorm(reconstructed); loss > bound+1e-10 {
			t.Fatalf("%v is above %v", loss, bound)
		}
	})
}

func TestReconstructionKeepsDegreesAndNodeData(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := decorated(labelled(graphtest.Any(20).Draw(t, "graph"), 3), func(b *graph.Builder, v int) {
			b.SetName(v, strings.Repeat("n", v+1))
			b.SetAttributes(v, []float64{float64(v)})
		})
		r := graphtest.Must(Reconstruct(g, randomPartition(t, g)))
		for v := range g.NumNodes() {
			if !near(r.Degree(v), g.Degree(v)) || r.Name(v) != g.Name(v) ||
				!slices.Equal(r.Labels(v), g.Labels(v)) || !slices.Equal(r.Attributes(v), g.Attributes(v)) {
				t.Fatalf("node %d has changed", v)
			}
		}
	})
}

func TestReconstructionRefusesToBeHuge(t *testing.T) {
	g := graphtest.Shape{Nodes: 10_000, MeanDegree: 6}.Random(rand.New(rand.NewPCG(1, 1)))
	if _, err := Reconstruct(g, make(graph.Partition, g.NumNodes())); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got the error %v", err)
	}
}
