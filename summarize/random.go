package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// Random is a control that ignores the edges. In a random order of the nodes,
// the first ones found the groups, and each of the others joins a random node
// that came before it.
type Random struct{}

// Partitions implements [Method].
func (m Random) Partitions(ctx context.Context, g *graph.Graph, sizes []int, userSeed uint64) ([]graph.Partition, error) {
	return serveMerges(ctx, m, g, sizes, func(size int) (history, error) {
		rng := seed.Rand(userSeed)
		order := rng.Perm(g.NumNodes())
		var merges history
		for i := len(order) - 1; i >= size; i-- {
			merges = append(merges, [2]int32{int32(order[rng.IntN(i)]), int32(order[i])})
		}
		return merges, nil
	})
}
