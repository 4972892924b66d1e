package summarize

import (
	"context"
	"strconv"
	"testing"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/spectrum"
)

// tester is what *testing.T, *testing.B and *rapid.T have in common.
type tester interface {
	Context() context.Context
	Fatal(...any)
	Helper()
}

// sized picks the size of an input by whether -short is set.
func sized(full, short int) int {
	if testing.Short() {
		return short
	}
	return full
}

func partitionOf(t tester, m Method, g *graph.Graph, size int) graph.Partition {
	t.Helper()
	partitions, err := m.Partitions(t.Context(), g, []int{size}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return partitions[0]
}

func spectrumOf(t tester, g *graph.Graph) *spectrum.Spectrum {
	t.Helper()
	s, err := spectrum.Request{Needs: LossNeeds()}.Compute(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func lossOf(t tester, g *graph.Graph, p graph.Partition) Loss {
	t.Helper()
	return Measure(spectrumOf(t, g), spectrumOf(t, graphtest.Must(g.Contract(p))))
}

// reweighted returns g with new weights.
func reweighted(g *graph.Graph, weight func() float64) *graph.Graph {
	b := nodesOf(g)
	for e := range g.Edges() {
		b.AddWeightedEdge(e.U, e.V, weight())
	}
	return graphtest.Must(b.Build())
}

// decorated returns g with whatever decorate adds to each node.
func decorated(g *graph.Graph, decorate func(b *graph.Builder, v int)) *graph.Graph {
	b := nodesOf(g)
	for e := range g.Edges() {
		b.AddWeightedEdge(e.U, e.V, e.Weight)
	}
	for v := range g.NumNodes() {
		decorate(b, v)
	}
	return graphtest.Must(b.Build())
}

// labelled gives node v the label v mod kinds.
func labelled(g *graph.Graph, kinds int) *graph.Graph {
	return decorated(g, func(b *graph.Builder, v int) { b.AddLabel(v, strconv.Itoa(v%kinds)) })
}
