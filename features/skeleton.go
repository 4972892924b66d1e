package features

import (
	"fmt"

	"github.com/heatprint/heatprint/graph"
)

// maxSteps is the most steps along edges that triangles, egonets or shortest
// paths may take in one graph: about half a minute's work. A graph that needs
// more is refused before the work starts.
const maxSteps = 10_000_000_000

func checkSteps(what string, steps float64) error {
	if steps > maxSteps {
		return fmt.Errorf("%s would take %.2g steps, and the limit is %.0g; summarize the graph, or choose other features", what, steps, float64(maxSteps))
	}
	return nil
}

// A skeleton is a graph without its weights and self-loops. An arc is a
// position in to; each edge has two.
type skeleton struct {
	starts, to []int32
}

func skeletonOf(g *graph.Graph) skeleton {
	s := skeleton{make([]int32, 1, g.NumNodes()+1), make([]int32, 0, 2*g.NumEdges())}
	for v := range g.NumNodes() {
		for _, u := range g.Neighbors(v) {
			if int(u) != v {
				s.to = append(s.to, u)
			}
		}
		s.starts = append(s.starts, int32(len(s.to)))
	}
	return s
}

func (s skeleton) nodes() int32              { return int32(len(s.starts) - 1) }
func (s skeleton) degree(v int32) int32      { return s.starts[v+1] - s.starts[v] }
func (s skeleton) neighbors(v int32) []int32 { return s.to[s.starts[v]:s.starts[v+1]] }

// keep returns the skeleton with only some of its arcs, in the same order.
func (s skeleton) keep(wanted func(from, to int32) bool) skeleton {
	kept := skeleton{make([]int32, 1, len(s.starts)), make([]int32, 0, len(s.to)/2)}
	for v := range s.nodes() {
		for _, u := range s.neighbors(v) {
			if wanted(v, u) {
				kept.to = append(kept.to, u)
			}
		}
		kept.starts = append(kept.starts, int32(len(kept.to)))
	}
	return kept
}

// perNode returns a value for each node.
func (s skeleton) perNode(value func(v int32) float64) []float64 {
	values := make([]float64, s.nodes())
	for v := range s.nodes() {
		values[v] = value(v)
	}
	return values
}

func (s skeleton) degrees() []float64 {
	return s.perNode(func(v int32) float64 { return float64(s.degree(v)) })
}

// neighborMeans returns the mean of x over each node's neighbours, or 0 if it has none.
func (s skeleton) neighborMeans(x []float64) []float64 {
	return s.perNode(func(v int32) float64 {
		sum := 0.0
		for _, u := range s.neighbors(v) {
			sum += x[u]
		}
		return ratio(sum, float64(s.degree(v)))
	})
}

func pairs(n float64) float64 { return n * (n - 1) / 2 }

// ratio is a / b, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
