package graph

import (
	"cmp"
	"slices"
	"strconv"

	gonum "gonum.org/v1/gonum/graph"
	"gonum.org/v1/gonum/graph/multi"
)

// FromGonum copies a gonum graph. Nodes are numbered in the order of their IDs
// and named by them. Weights are kept, and directions are ignored.
func FromGonum(source gonum.Graph) (*Graph, error) {
	nodes := gonum.NodesOf(source.Nodes())
	slices.SortFunc(nodes, func(a, b gonum.Node) int { return cmp.Compare(a.ID(), b.ID()) })
	var b Builder
	number := make(map[int64]int, len(nodes))
	for v, node := range nodes {
		number[node.ID()] = v
		b.SetName(v, strconv.FormatInt(node.ID(), 10))
	}
	for u, node := range nodes {
		for to := source.From(node.ID()); to.Next(); {
			id, weight := to.Node().ID(), 1.0
			if edge, ok := source.Edge(node.ID(), id).(gonum.WeightedEdge); ok {
				weight = edge.Weight()
			}
			b.AddWeightedEdge(u, number[id], weight)
		}
	}
	return b.Build()
}

// Gonum returns a copy of g's nodes and edges for gonum's algorithms, with the
// node numbers as IDs.
func (g *Graph) Gonum() *multi.WeightedUndirectedGraph {
	out := multi.NewWeightedUndirectedGraph() // gonum's simple graphs refuse self-loops
	for v := range g.NumNodes() {
		out.AddNode(multi.Node(v))
	}
	for e := range g.Edges() {
		out.SetWeightedLine(out.NewWeightedLine(multi.Node(e.U), multi.Node(e.V), e.Weight))
	}
	return out
}
