package summarize

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// denseWard is Ward's linkage by its definition.
type denseWard struct {
	sums  [][]float64
	sizes []float64
	of    graph.Partition
}

func newDenseWard(g *graph.Graph) *denseWard {
	n, degrees := g.NumNodes(), g.Degrees()
	w := &denseWard{sizes: slices.Repeat([]float64{1}, n), of: identity(n)}
	for u := range n {
		row := make([]float64, n)
		for _, v := range g.Neighbors(u) {
			row[v] = g.Weight(u, int(v)) / degrees[u] / math.Sqrt(degrees[v])
		}
		w.sums = append(w.sums, row)
	}
	return w
}

func (w *denseWard) cost(a, b int32) float64 {
	distance := 0.0
	for j, x := range w.sums[a] {
		d := x/w.sizes[a] - w.sums[b][j]/w.sizes[b]
		distance += d * d
	}
	return distance * w.sizes[a] * w.sizes[b] / (w.sizes[a] + w.sizes[b])
}

func (w *denseWard) cheapest() offer {
	best := offer{cost: math.Inf(1)}
	for a := range int32(len(w.sizes)) {
		for b := range a {
			if w.sizes[a] > 0 && w.sizes[b] > 0 && w.cost(a, b) < best.cost {
				best = offer{cost: w.cost(a, b), a: a, b: b}
			}
		}
	}
	return best
}

func (w *denseWard) merge(a, b int32) {
	floats.Add(w.sums[a], w.sums[b])
	w.sizes[a], w.sizes[b] = w.sizes[a]+w.sizes[b], 0
	for v, group := range w.of {
		if group == b {
			w.of[v] = a
		}
	}
}

func TestSDSummEqualsNaiveWardWithoutTies(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for trial := range 12 {
		g := graphtest.Shape{Nodes: 20 + 3*trial, MeanDegree: 9, Weighted: true, Loops: trial%2 == 0}.Random(rng)
		naive := newDenseWard(g)
		for size := g.NumNodes() - 1; size > 0; size-- {
			o := naive.cheapest()
			naive.merge(o.a, o.b)
			want := slices.Clone(naive.of)
			renumber(want)
			if got := partitionOf(t, SDSumm{}, g, size); !slices.Equal(got, want) {
				t.Fatalf("trial %d, %d groups: got %v, want %v", trial, size, got, want)
			}
		}
	}
}

// checkEveryMergeIsCheapest follows Ward's linkage down to one group.
func checkEveryMergeIsCheapest(t tester, g *graph.Graph) {
	t.Helper()
	merges, err := wardMerges(t.Context(), g, 1)
	if err != nil || len(merges) != g.NumNodes()-1 {
		t.Fatal(len(merges), " merges of ", g.NumNodes(), " nodes: ", err)
	}
	naive := newDenseWard(g)
	for step, merge := range merges {
		a, b := naive.of[merge[0]], naive.of[merge[1]]
		if got, least := naive.cost(a, b), naive.cheapest().cost; a == b || got > least+1e-11 {
			t.Fatal("merge ", step, " costs ", got, ", and the cheapest ", least)
		}
		naive.merge(a, b)
	}
}

func TestEveryWardMergeIsACheapestOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) { checkEveryMergeIsCheapest(t, graphtest.Any(40).Draw(t, "graph")) })
}

func TestWardStaysExactAmongBusyClusters(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	checkEveryMergeIsCheapest(t, graphtest.Shape{Nodes: 90, MeanDegree: 60, Weighted: true}.Random(rng))
	checkEveryMergeIsCheapest(t, reweighted(loopedStar(sized(150, 100)), func() float64 { return 1 + rng.Float64()/100 }))
}

// loopedStar returns a hub whose leaves are all nearer to it than to each other.
func loopedStar(leaves int) *graph.Graph {
	return grown(leaves, func(b *graph.Builder, v int) {
		b.AddEdge(v, leaves)
		b.AddWeightedEdge(v, v, 2)
	})
}

// counted is a linkage that counts its searches.
type counted struct {
	linkage
	searches atomic.Int64
}

func (c *counted) nearest(s *search, a int32) candidate {
	c.searches.Add(1)
	return c.linkage.nearest(s, a)
}

func TestAHubsLeavesAreNotSearchedAfterEveryMerge(t *testing.T) {
	const leaves = 600
	l := newLevel(loopedStar(leaves), identity(leaves+1))
	rule := &counted{linkage: newWard(l)}
	if _, err := agglomerate(t.Context(), rule, l, 1); err != nil {
		t.Fatal(err)
	}
	if searches := rule.searches.Load(); searches > 5*leaves {
		t.Errorf("%d searches for %d leaves", searches, leaves)
	}
}
