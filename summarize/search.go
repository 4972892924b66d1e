package summarize

import (
	"context"
	"sync"

	"github.com/heatprint/heatprint/internal/parallel"
)

// A search is the scratch space for pricing the merges of one group.
type search struct {
	row, overlap, traits tally
	via                  []link // links from the group to its neighbours
	flows                []flow
	runs                 []run

	// Only large levels need the rest.
	near  hashedRow
	adder adder
	flat  []link
	nodes []int32 // those that are being fetched
	touch int32   // takes reads that serve only to fill the cache
}

// searchers runs searches that change nothing but their own scratch space.
type searchers struct {
	fetch func(s *search, batch []int32) // if not nil, it is told of each chunk first
	own   *search
	spare sync.Pool
}

// chunk is the number of searches in one parallel task.
const chunk = 128

// each calls do for each position in groups: on all processors, if there are
// more than two chunks of them.
func (p *searchers) each(ctx context.Context, groups []int32, do func(s *search, i int)) error {
	if len(groups) <= 2*chunk {
		return p.run(ctx, p.own, groups, 0, do)
	}
	return parallel.For(ctx, (len(groups)+chunk-1)/chunk, func(task int) error {
		s, _ := p.spare.Get().(*search)
		if s == nil {
			s = new(search)
		}
		defer p.spare.Put(s)
		return p.run(ctx, s, groups[:min((task+1)*chunk, len(groups))], task*chunk, do)
	})
}

func (p *searchers) run(ctx context.Context, s *search, groups []int32, first int, do func(s *search, i int)) error {
	if p.fetch != nil {
		p.fetch(s, groups[first:])
	}
	for i := first; i < len(groups) && ctx.Err() == nil; i++ {
		do(s, i)
	}
	return ctx.Err()
}
