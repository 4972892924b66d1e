// Package graph holds the immutable, sparse, undirected graph that the rest of
// heatprint works on.
//
// Nodes are numbered from 0. Weights are positive, and a node's degree is its
// row sum in the symmetric adjacency matrix, so a self-loop counts once. A
// node may carry a name, labels and a vector of attributes.
//
// Methods that return a slice return a view of the graph's own memory, which
// callers must not change. A graph is safe for concurrent use.
package graph

import (
	"iter"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/text"
)

// A Graph is an undirected graph with positive weights. Make one with a
// [Builder], [FromEdges] or [FromGonum].
type Graph struct {
	// The adjacency matrix in compressed rows, each row in rising order.
	starts    []int32
	neighbors []int32
	weights   []float64 // nil when every weight is 1
	edges     int

	nodeData
}

// nodeData is what nodes carry besides their edges. Each part may be absent.
type nodeData struct {
	names       text.Packed // "" or absent for a node that goes by its number
	sizes       []int32
	labels      []LabelCount
	labelStarts []int32
	attributes  []float64
	dimensions  int
}

// A LabelCount says how many of the original nodes behind a node had a label.
// The count is 1 except in summaries.
type LabelCount struct {
	Label string
	Count int
}

// An Edge joins nodes U and V, which are equal in a self-loop.
type Edge struct {
	U, V   int
	Weight float64
}

// NumNodes returns the number of nodes.
func (g *Graph) NumNodes() int { return max(len(g.starts)-1, 0) }

// NumEdges returns the number of edges. A self-loop is one edge.
func (g *Graph) NumEdges() int { return g.edges }

// Weighted reports whether any weight differs from 1.
func (g *Graph) Weighted() bool { return g.weights != nil }

// Neighbors returns the nodes joined to v in rising order, with v itself among
// them if it has a self-loop.
func (g *Graph) Neighbors(v int) []int32 {
	return g.neighbors[g.starts[v]:g.starts[v+1]:g.starts[v+1]]
}

// Weights returns the weights of the edges to [Graph.Neighbors].
func (g *Graph) Weights(v int) Weights {
	if g.weights == nil {
		return nil
	}
	return g.weights[g.starts[v]:g.starts[v+1]:g.starts[v+1]]
}

// Weights lists the weights of one node's edges. It is nil in an unweighted
// graph, so read it through At.
type Weights []float64

// At returns the weight of the edge to the i-th neighbour.
func (w Weights) At(i int) float64 {
	if w == nil {
		return 1
	}
	return w[i]
}

// Weight returns the weight of the edge between u and v, or 0 if there is none.
func (g *Graph) Weight(u, v int) float64 {
	i, found := slices.BinarySearch(g.Neighbors(u), int32(v))
	if !found {
		return 0
	}
	return g.Weights(u).At(i)
}

// Degree returns the sum of the weights of v's edges.
func (g *Graph) Degree(v int) float64 {
	if g.weights == nil {
		return float64(g.starts[v+1] - g.starts[v])
	}
	sum := 0.0
	for _, w := range g.Weights(v) {
		sum += w
	}
	return sum
}

// Degrees returns every node's degree in a new slice.
func (g *Graph) Degrees() []float64 {
	degrees := make([]float64, g.NumNodes())
	for v := range degrees {
		degrees[v] = g.Degree(v)
	}
	return degrees
}

// Edges yields each edge once, with U <= V, in rising order.
func (g *Graph) Edges() iter.Seq[Edge] {
	return func(yield func(Edge) bool) {
		for u := range g.NumNodes() {
			weights := g.Weights(u)
			for i, v := range g.Neighbors(u) {
				if int(v) >= u && !yield(Edge{u, int(v), weights.At(i)}) {
					return
				}
			}
		}
	}
}

// Name returns the name that v was given, or else its number.
func (g *Graph) Name(v int) string {
	if v < g.names.Len() && g.names.At(v) != "" {
		return g.names.At(v)
	}
	return strconv.Itoa(v)
}

// Size returns the number of original nodes that v stands for: 1, except in a
// summary.
func (g *Graph) Size(v int) int {
	if g.sizes == nil {
		return 1
	}
	return int(g.sizes[v])
}

// OriginalNodes returns the sum of the nodes' sizes: the number of nodes that
// the graph had before it was summarized.
func (g *Graph) OriginalNodes() int {
	total := g.NumNodes()
	for _, size := range g.sizes {
		total += int(size) - 1
	}
	return total
}

// HasLabels reports whether any node has a label.
func (g *Graph) HasLabels() bool { return len(g.labels) > 0 }

// Labels returns the labels of v in the order of their text. A node has at
// most one, except in a summary.
func (g *Graph) Labels(v int) []LabelCount {
	if g.labelStarts == nil {
		return nil
	}
	return g.labels[g.labelStarts[v]:g.labelStarts[v+1]:g.labelStarts[v+1]]
}

// NumAttributes returns the length of each node's attribute vector.
func (g *Graph) NumAttributes() int { return g.dimensions }

// Attributes returns the attribute vector of v.
func (g *Graph) Attributes(v int) []float64 {
	end := (v + 1) * g.dimensions
	return g.attributes[v*g.dimensions : end : end]
}
