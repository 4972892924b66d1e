package features

import (
	"context"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// MaxSteps is the most steps along edges that triangles, egonets or shortest
// paths may take in one graph: about half a minute's work. A graph that needs
// more is refused before the work starts.
const MaxSteps = 10_000_000_000

func checkSteps(what string, steps float64) error {
	if steps > MaxSteps {
		return fmt.Errorf("%s would take %.2g steps, and the limit is %.0g; summarize the graph, or choose other features", what, steps, float64(MaxSteps))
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

// triangles holds how many triangles each edge and each node is in.
type triangles struct {
	skeleton
	upward skeleton // one arc for each edge, towards the end of higher degree
	onEdge []int32  // by arc of upward
	atNode []float64
}

// triangles follows arcs only towards higher degrees, so that hubs cost nothing
// extra and the time is at worst edges^1.5.
func (s skeleton) triangles(ctx context.Context) (triangles, error) {
	up := s.keep(func(v, u int32) bool { return s.degree(v) < s.degree(u) || s.degree(v) == s.degree(u) && v < u })
	steps := 0.0
	for _, u := range up.to {
		steps += float64(up.degree(u))
	}
	if err := checkSteps("counting triangles", steps); err != nil {
		return triangles{}, err
	}
	t := triangles{s, up, make([]int32, len(up.to)), make([]float64, s.nodes())}
	arcTo := slices.Repeat([]int32{-1}, int(s.nodes())) // from the latest node that had one
	for v := range s.nodes() {
		if (v%1024 == 0 || up.degree(v) > 64) && ctx.Err() != nil {
			return triangles{}, ctx.Err()
		}
		first := up.starts[v]
		for i, u := range up.neighbors(v) {
			arcTo[u] = first + int32(i)
		}
		for i, u := range up.neighbors(v) {
			found, onward := int32(0), t.onEdge[up.starts[u]:up.starts[u+1]]
			for j, w := range up.neighbors(u) {
				if closing := arcTo[w]; closing >= first {
					found++
					onward[j]++
					t.onEdge[closing]++
				}
			}
			t.onEdge[int(first)+i] += found
		}
	}
	t.eachEdge(func(v, u, common int32) {
		t.atNode[v] += float64(common) / 2
		t.atNode[u] += float64(common) / 2
	})
	return t, nil
}

// eachEdge visits each edge once, with the number of its ends' common neighbours.
func (t triangles) eachEdge(visit func(v, u, common int32)) {
	for v := range t.nodes() {
		for arc := t.upward.starts[v]; arc < t.upward.starts[v+1]; arc++ {
			visit(v, t.upward.to[arc], t.onEdge[arc])
		}
	}
}

// clustering returns, for each node, the share of its pairs of neighbours that are joined.
func (t triangles) clustering() []float64 {
	return t.perNode(func(v int32) float64 { return ratio(t.atNode[v], pairs(float64(t.degree(v)))) })
}

// jaccard returns, for each edge, the share of its ends' neighbours that are common to both.
func (t triangles) jaccard() []float64 {
	values := make([]float64, 0, len(t.onEdge))
	t.eachEdge(func(v, u, common int32) {
		values = append(values, float64(common)/float64(t.degree(v)+t.degree(u)-common))
	})
	return values
}

func pairs(n float64) float64 { return n * (n - 1) / 2 }

// ratio is a / b, or 0 if b is 0.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
