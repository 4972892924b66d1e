package graph_test

import (
	"slices"
	"testing"

	"github.com/heatprint/heatprint/graph"
)

func TestAddEdgesMixesWithWeightedOnes(t *testing.T) {
	var b graph.Builder
	b.AddEdges([]int32{1, 0})
	b.AddWeightedEdge(1, 2, 3)
	b.AddEdges([]int32{3, 2, 3, 3})
	g, err := b.Build()
	if want := []graph.Edge{{0, 1, 1}, {1, 2, 3}, {2, 3, 1}, {3, 3, 1}}; err != nil || !slices.Equal(slices.Collect(g.Edges()), want) {
		t.Errorf("got %v, %v", g, err)
	}
	b.AddEdges([]int32{0, -1})
	if _, err := b.Build(); err == nil {
		t.Error("a negative node was accepted")
	}
}

func TestAddEdgesRefusesAnEndWithoutAPartner(t *testing.T) {
	var b graph.Builder
	b.AddEdges([]int32{0, 1, 2})
	if _, err := b.Build(); err == nil {
		t.Error("an end was dropped")
	}
}
