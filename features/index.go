package features

import (
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/internal/parallel"
)

// An Index compares any graph with a fixed list of others by a [Kernel]. It
// lists the graphs that have each pattern, so the work follows the patterns
// that are shared. It is safe for concurrent use.
type Index struct {
	overlap bool
	levels  []postings
	scales  []float64 // by graph: 1 / √k(g, g), or 0
}

// postings lists, for each pattern of one level, the graphs that have it.
type postings struct {
	listOf map[uint64]int32
	starts []int
	graphs []int32
	counts []float64
}

// Index returns the index of the graphs with these patterns, which k counted.
func (k Kernel) Index(ctx context.Context, graphs []Patterns) (*Index, error) {
	if err := k.Check(); err != nil {
		return nil, err
	}
	x := &Index{kernels[k.Name].overlap, make([]postings, k.Levels()), make([]float64, len(graphs))}
	for i, patterns := range graphs {
		if len(patterns) != len(x.levels) {
			return nil, fmt.Errorf("graph %d has %d levels of patterns, and the kernel has %d", i+1, len(patterns), len(x.levels))
		}
		x.scales[i] = x.scale(patterns)
	}
	return x, parallel.For(ctx, len(x.levels), func(level int) (err error) {
		x.levels[level], err = newPostings(ctx, graphs, level)
		return err
	})
}

func newPostings(ctx context.Context, graphs []Patterns, level int) (postings, error) {
	p := postings{listOf: map[uint64]int32{}}
	total := 0
	for _, patterns := range graphs {
		total += len(patterns[level])
	}
	lists := make([]int32, 0, total) // of every pattern in turn
	for _, patterns := range graphs {
		if err := ctx.Err(); err != nil {
			return p, err
		}
		for _, pattern := range patterns[level] {
			list, known := p.listOf[pattern.Hash]
			if !known {
				list = int32(len(p.listOf))
				p.listOf[pattern.Hash] = list
			}
			lists = append(lists, list)
		}
	}
	// Each start begins at its list's end, and falls as the list is filled from the back.
	p.starts = make([]int, len(p.listOf)+1)
	for _, list := range lists {
		p.starts[list]++
	}
	for list := 1; list < len(p.starts); list++ {
		p.starts[list] += p.starts[list-1]
	}
	p.graphs, p.counts = make([]int32, len(lists)), make([]float64, len(lists))
	for i := len(graphs) - 1; i >= 0; i-- {
		bag := graphs[i][level]
		for j, list := range lists[len(lists)-len(bag):] {
			p.starts[list]--
			p.graphs[p.starts[list]], p.counts[p.starts[list]] = int32(i), bag[j].Count
		}
		lists = lists[:len(lists)-len(bag)]
	}
	return p, nil
}

func (x *Index) scale(patterns Patterns) float64 {
	self := 0.0
	for _, bag := range patterns {
		for _, p := range bag {
			if x.overlap {
				self += p.Count
			} else {
				self += p.Count * p.Count
			}
		}
	}
	return ratio(1, math.Sqrt(self))
}

// Compare sets dst[i] to the kernel's value between a graph with these patterns
// and graph i of the index; levels beyond the kernel's depth are ignored. The value
// is normalized, k(g, h) / √(k(g, g) k(h, h)), or 0 if either has no pattern.
func (x *Index) Compare(dst []float64, patterns Patterns) {
	patterns = patterns[:min(len(patterns), len(x.levels))]
	clear(dst)
	for level, bag := range patterns {
		p := &x.levels[level]
		for _, pattern := range bag {
			list, known := p.listOf[pattern.Hash]
			if !known {
				continue
			}
			start, end := p.starts[list], p.starts[list+1]
			graphs, counts := p.graphs[start:end], p.counts[start:end]
			if x.overlap {
				// Positive floats order as their bits do, and integers compare without a branch.
				own := math.Float64bits(pattern.Count)
				for i, other := range graphs {
					dst[other] += math.Float64frombits(min(own, math.Float64bits(counts[i])))
				}
			} else {
				for i, other := range graphs {
					dst[other] += pattern.Count * counts[i]
				}
			}
		}
	}
	own := x.scale(patterns)
	for i, scale := range x.scales {
		dst[i] *= own * scale
	}
}
