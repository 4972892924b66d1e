// Package graphtest makes graphs for tests, and dense twins to check them against.
package graphtest

import (
	"math/rand/v2"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
)

// Must returns g, and panics on an error.
func Must(g *graph.Graph, err error) *graph.Graph {
	if err != nil {
		panic(err)
	}
	return g
}

// Edges returns the unweighted graph whose edges join ends[0] and ends[1],
// ends[2] and ends[3], and so on.
func Edges(nodes int, ends ...int) *graph.Graph {
	var b graph.Builder
	b.Grow(nodes)
	for i := 0; i < len(ends); i += 2 {
		b.AddEdge(ends[i], ends[i+1])
	}
	return Must(b.Build())
}

// Shape describes a random graph.
type Shape struct {
	Nodes      int
	MeanDegree float64
	Weighted   bool
	Loops      bool
}

// Random returns a graph of this shape with edges placed uniformly. A low mean
// degree gives isolated nodes, many components and nodes with equal neighbours.
func (s Shape) Random(rng *rand.Rand) *graph.Graph {
	var b graph.Builder
	b.Grow(s.Nodes)
	seen := map[[2]int]bool{}
	for range int(s.MeanDegree * float64(s.Nodes) / 2) {
		u, v := rng.IntN(s.Nodes), rng.IntN(s.Nodes)
		pair := [2]int{min(u, v), max(u, v)}
		if seen[pair] || u == v && !s.Loops {
			continue
		}
		seen[pair] = true
		weight := 1.0
		if s.Weighted {
			weight = 0.1 + 3*rng.Float64()
		}
		b.AddWeightedEdge(u, v, weight)
	}
	return Must(b.Build())
}

// Any generates graphs of every shape, with 1 to maxNodes nodes.
func Any(maxNodes int) *rapid.Generator[*graph.Graph] {
	return rapid.Custom(func(t *rapid.T) *graph.Graph {
		return Shape{
			Nodes:      rapid.IntRange(1, maxNodes).Draw(t, "nodes"),
			MeanDegree: rapid.SampledFrom([]float64{2, 1, 3, 6, 40, 0}).Draw(t, "degree"),
			Weighted:   rapid.Bool().Draw(t, "weighted"),
			Loops:      rapid.Bool().Draw(t, "loops"),
		}.Random(rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0)))
	})
}

// Renumbered returns g with its nodes in a random order.
func Renumbered(g *graph.Graph, rng *rand.Rand) *graph.Graph {
	p := make(graph.Partition, g.NumNodes())
	for v, number := range rng.Perm(len(p)) {
		p[v] = int32(number)
	}
	return Must(g.Contract(p))
}

// Adjacency returns g's adjacency matrix.
func Adjacency(g *graph.Graph) *mat.SymDense {
	a := mat.NewSymDense(g.NumNodes(), nil)
	for e := range g.Edges() {
		a.SetSym(e.U, e.V, e.Weight)
	}
	return a
}
