package features

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/bits"
	"slices"
)

// postings lists, for each pattern of one level, the graphs that have it. The
// lists are in the order of their hashes, as a bag is, so that looking up a bag
// runs through memory once where a map would jump about.
type postings struct {
	hashes  []uint64
	buckets buckets // of hashes

	// A list that is as long as there are graphs has them in order, and may have counts of 0.
	starts []int
	graphs []int32
	counts []float64
}

// A posting says that a graph has a pattern.
type posting struct {
	Pattern
	graph int32
}

// buckets say where each value of the leading bits starts in a rising list of hashes.
type buckets struct {
	shift  int
	starts []uint32
}

// newBuckets returns about as many buckets as there are hashes.
func newBuckets(count int, hashes iter.Seq[uint64]) buckets {
	width := bits.Len(uint(count / 2))
	b := buckets{64 - width, make([]uint32, 1<<width+1)}
	for hash := range hashes {
		b.starts[hash>>b.shift+1]++
	}
	for i := 1; i < len(b.starts); i++ {
		b.starts[i] += b.starts[i-1]
	}
	return b
}

// newPostings pads the lists that have so many of the graphs that a pass over
// all is quicker. That is sooner for products, which have a vector kernel.
func newPostings(ctx context.Context, graphs []Patterns, level int, overlap bool) (postings, error) {
	all, err := sortedPostings(ctx, graphs, level)
	if err != nil {
		return postings{}, err
	}
	padFrom := len(graphs) / 4
	if overlap {
		padFrom = 2 * len(graphs) / 3
	}
	lists, total := 0, 0
	for list := range eachList(all) {
		if lists, total = lists+1, total+len(list); len(list) > padFrom {
			total += len(graphs) - len(list)
		}
	}
	p := postings{hashes: make([]uint64, 0, lists), starts: make([]int, 1, lists+1), graphs: make([]int32, total), counts: make([]float64, total)}
	start := 0
	for list := range eachList(all) {
		if len(list) > padFrom {
			for _, entry := range list {
				p.counts[start+int(entry.graph)] += entry.Count
			}
			start += len(graphs)
		} else {
			for _, entry := range list {
				p.graphs[start], p.counts[start] = entry.graph, entry.Count
				start++
			}
		}
		p.hashes, p.starts = append(p.hashes, list[0].Hash), append(p.starts, start)
	}
	p.buckets = newBuckets(lists, slices.Values(p.hashes))
	return p, nil
}

// sortedPostings returns all postings of a level in the order of their hashes.
func sortedPostings(ctx context.Context, graphs []Patterns, level int) ([]posting, error) {
	total := 0
	for _, patterns := range graphs {
		total += len(patterns[level])
	}
	if uint64(total) > math.MaxUint32 {
		return nil, fmt.Errorf("the graphs have %d patterns at one depth, and the limit is %d", total, uint32(math.MaxUint32))
	}
	b := newBuckets(total, func(yield func(uint64) bool) {
		for _, patterns := range graphs {
			for _, pattern := range patterns[level] {
				if !yield(pattern.Hash) {
					return
				}
			}
		}
	})
	all := make([]posting, total)
	for i, patterns := range graphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, pattern := range patterns[level] {
			next := &b.starts[pattern.Hash>>b.shift]
			all[*next] = posting{pattern, int32(i)}
			*next++
		}
	}
	start := uint32(0)
	for _, end := range b.starts { // each has moved to its bucket's end
		if end-start > 1 {
			slices.SortFunc(all[start:end], func(p, q posting) int { return cmp.Compare(p.Hash, q.Hash) })
		}
		start = end
	}
	return all, nil
}

// eachList yields the runs of equal hashes.
func eachList(all []posting) iter.Seq[[]posting] {
	return func(yield func([]posting) bool) {
		for start, end := 0, 0; start < len(all); start = end {
			for end < len(all) && all[end].Hash == all[start].Hash {
				end++
			}
			if !yield(all[start:end]) {
				return
			}
		}
	}
}

// find returns the list of a pattern, which may be empty.
func (p *postings) find(hash uint64) (graphs []int32, counts []float64) {
	bucket := hash >> p.buckets.shift
	first := p.buckets.starts[bucket]
	i, found := slices.BinarySearch(p.hashes[first:p.buckets.starts[bucket+1]], hash)
	if !found {
		return nil, nil
	}
	start, end := p.starts[int(first)+i], p.starts[int(first)+i+1]
	return p.graphs[start:end], p.counts[start:end]
}
