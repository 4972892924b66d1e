package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
)

// SDSumm is the method of Zhou, Liu, Shen and Cheng, "Graph Summarization for
// Preserving Spectral Characteristics": Ward's linkage, with every node of
// weight 1, on the fixed rows of D⁻¹ A D^-1/2.
//
// It is exact up to 12,000 different rows. Beyond that a group is compared with
// a bounded number of others, and merges are made nearly in order of cost.
// Memory is linear in the edges. It does not use the seed.
type SDSumm struct{}

// Partitions implements [Method].
func (m SDSumm) Partitions(ctx context.Context, g *graph.Graph, sizes []int, _ uint64) ([]graph.Partition, error) {
	return serveMerges(ctx, m, g, sizes, func(size int) (history, error) { return wardMerges(ctx, g, size) })
}

func wardMerges(ctx context.Context, g *graph.Graph, size int) (history, error) {
	return afterTwins(g, size, func(l *level) (history, error) { return agglomerate(ctx, newWard(l), l, size) })
}
