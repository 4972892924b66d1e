package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
)

// finish is the rule that all methods share for a partition that has stalled at
// the wrong number of groups. With too many, SDSumm merges the nodes of the
// summary so far. With too few, the last nodes that have company leave it.
func finish(ctx context.Context, g *graph.Graph, p graph.Partition, size int) (graph.Partition, error) {
	groups := renumber(p)
	if groups > size {
		summary, err := g.Contract(p)
		if err != nil {
			return nil, err
		}
		merges, err := wardMerges(ctx, summary, size)
		return compose(p, merges.cut(groups, size)), err
	}
	members := make([]int32, groups)
	for _, group := range p {
		members[group]++
	}
	for v := len(p) - 1; groups < size; v-- {
		if members[p[v]] > 1 {
			members[p[v]]--
			p[v] = int32(groups)
			groups++
		}
	}
	return p, nil
}
