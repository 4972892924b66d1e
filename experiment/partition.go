package experiment

import (
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/summarize"
)

// partition returns, for each of some summarizers that share a run, each graph's groups.
func (v *view) partition(ctx context.Context, m monitor, summarizers []Summarizer, seed uint64) ([][]graph.Partition, error) {
	method, err := summarizers[0].method()
	if err != nil {
		return nil, err
	}
	groups := make([][]graph.Partition, len(summarizers))
	for s := range groups {
		groups[s] = make([]graph.Partition, len(v.graphs))
	}
	return groups, m.during(StageSummarize, func(progress func(done, total int)) error {
		return v.each(ctx, progress, func(i int, g *graph.Graph) error {
			sizes := make([]int, len(summarizers))
			for s, summarizer := range summarizers {
				sizes[s] = summarize.Size(g.NumNodes(), summarizer.Ratio, summarizer.MinSize)
			}
			// All graphs get one seed, so that a summary does not depend on its position.
			partitions, err := method.Partitions(ctx, g, sizes, seed)
			for s, p := range partitions {
				groups[s][i] = p
			}
			return err
		})
	})
}

// contract returns the view of the summaries.
func (v *view) contract(ctx context.Context, m monitor, groups []graph.Partition) (*view, error) {
	small := &view{ids: v.ids, graphs: make([]*graph.Graph, len(v.graphs))}
	return small, m.during(StageSummarize, func(func(done, total int)) error {
		return v.each(ctx, nil, func(i int, g *graph.Graph) (err error) {
			small.graphs[i], err = g.Contract(groups[i])
			return err
		})
	})
}

// summarize returns the view of s's summaries, and each graph's groups.
func (v *view) summarize(ctx context.Context, m monitor, s Summarizer, seed uint64) (*view, []graph.Partition, error) {
	if err := s.admit(ctx, v); err != nil {
		return nil, nil, err
	}
	groups, err := v.partition(ctx, m, []Summarizer{s}, seed)
	if err != nil {
		return nil, nil, err
	}
	small, err := v.contract(ctx, m, groups[0])
	return small, groups[0], err
}
