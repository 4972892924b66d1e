package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
)

// tester is what *testing.T, *testing.B and *rapid.T have in common.
type tester interface {
	Context() context.Context
	Fatal(...any)
	Helper()
}

func partitionOf(t tester, m Method, g *graph.Graph, size int) graph.Partition {
	t.Helper()
	partitions, err := m.Partitions(t.Context(), g, []int{size}, 0)
	if err != nil {
		t.Fatal(err)
	}
	return partitions[0]
}
