package summarize

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/graph"
)

const maxReconstructedEdges = 20_000_000

// Reconstruct returns the degree-preserving reconstruction Q Aₛ Qᵀ of g's
// summary under p. The weight between two groups is shared out among their
// members in proportion to their degrees, so every node keeps its degree. It
// keeps its name, labels and attributes too.
//
// If g has no isolated node, the spectrum of the result is the summary's lifted
// spectrum.
//
// An edge of the summary becomes one for each pair of members, so the result can
// be dense. One of more than 20 million edges is refused.
func Reconstruct(g *graph.Graph, p graph.Partition) (*graph.Graph, error) {
	summary, err := g.Contract(p)
	if err != nil {
		return nil, err
	}
	degrees, groupDegrees := g.Degrees(), summary.Degrees()
	members := p.Members()
	for a := range members {
		members[a] = slices.DeleteFunc(members[a], func(v int32) bool { return degrees[v] == 0 })
	}
	var edges int64
	for e := range summary.Edges() {
		x, y := int64(len(members[e.U])), int64(len(members[e.V]))
		if e.U == e.V {
			edges += x * (x + 1) / 2
		} else {
			edges += x * y
		}
	}
	if edges > maxReconstructedEdges {
		return nil, fmt.Errorf("the reconstruction would have %d edges, and the limit is %d", edges, maxReconstructedEdges)
	}

	b := nodesOf(g)
	for e := range summary.Edges() {
		for _, u := range members[e.U] {
			for _, v := range members[e.V] {
				weight := e.Weight * (degrees[u] / groupDegrees[e.U]) * (degrees[v] / groupDegrees[e.V])
				if weight > 0 && (e.U != e.V || u <= v) {
					b.AddWeightedEdge(int(u), int(v), weight)
				}
			}
		}
	}
	return b.Build()
}

// nodesOf returns a builder that holds g without its edges.
func nodesOf(g *graph.Graph) *graph.Builder {
	var b graph.Builder
	b.Grow(g.NumNodes())
	for v := range g.NumNodes() {
		if name := g.Name(v); name != strconv.Itoa(v) {
			b.SetName(v, name)
		}
		if g.Size(v) > 1 {
			b.SetSize(v, g.Size(v))
		}
		for _, label := range g.Labels(v) {
			b.AddLabelCount(v, label)
		}
		b.SetAttributes(v, g.Attributes(v))
	}
	return &b
}
