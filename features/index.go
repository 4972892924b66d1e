package features

import (
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// An Index compares any graph with a fixed list of others by a [Kernel]. It
// lists the graphs that have each pattern, so the work follows the patterns
// that are shared. It is safe for concurrent use.
type Index struct {
	overlap bool
	levels  []postings
	scales  []float64 // by graph: 1 / √k(g, g), or 0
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
	err := parallel.For(ctx, len(x.levels), func(level int) (err error) {
		x.levels[level], err = newPostings(ctx, graphs, level, x.overlap)
		return err
	})
	if err != nil {
		return nil, err
	}
	return x, nil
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
	dst = dst[:len(x.scales)]
	for level, bag := range patterns {
		p := &x.levels[level]
		for _, pattern := range bag {
			graphs, counts := p.find(pattern.Hash)
			if x.overlap {
				addLesser(dst, graphs, counts, pattern.Count)
			} else {
				addProducts(dst, graphs, counts, pattern.Count)
			}
		}
	}
	own := x.scale(patterns)
	for i, scale := range x.scales {
		dst[i] *= own * scale
	}
}

func addProducts(dst []float64, graphs []int32, counts []float64, own float64) {
	if len(counts) == len(dst) {
		vec.Axpy(own, counts, dst)
		return
	}
	for i, g := range graphs {
		dst[g] += own * counts[i]
	}
}

func addLesser(dst []float64, graphs []int32, counts []float64, own float64) {
	// Floats that are not negative order as their bits do, and integers compare without a branch.
	lesser := func(count float64) float64 {
		return math.Float64frombits(min(math.Float64bits(own), math.Float64bits(count)))
	}
	if len(counts) == len(dst) {
		for g, count := range counts {
			dst[g] += lesser(count)
		}
		return
	}
	for i, g := range graphs {
		dst[g] += lesser(counts[i])
	}
}
