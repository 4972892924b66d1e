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
	return serve(ctx, m, g, sizes, func(smallest int) (partitioner, error) {
		merges, err := wardMerges(ctx, g, smallest)
		return func(size int) (graph.Partition, error) { return merges.cut(g.NumNodes(), size), nil }, err
	})
}

func wardMerges(ctx context.Context, g *graph.Graph, size int) (history, error) {
	n := g.NumNodes()
	// Equal rows merge at no cost. Those of isolated nodes go last, since each
	// such merge loses an eigenvalue 0.
	merges := mergeTwins(g, nil)
	isolated := int32(-1)
	for v := range int32(n) {
		if len(g.Neighbors(int(v))) == 0 {
			if isolated >= 0 {
				merges = append(merges, [2]int32{isolated, v})
			}
			isolated = v
		}
	}
	if n-len(merges) <= size {
		return merges, nil
	}
	// Contracting twins leaves the distances between rows as they were.
	folded := merges.cut(n, 0)
	l := newLevel(g, folded)
	more, err := agglomerate(ctx, newWard(l), l.numNodes(), size)
	return merges.extend(folded, more), err
}
