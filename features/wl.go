package features

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// combine hashes an ordered pair. The constant keeps a from trading places with
// a term of b, where b is a sum of hashes. Like hashText, it must never change.
func combine(a, b uint64) uint64 { return seed.Mix(seed.Mix(a^0xa0761d6478bd642f) + b) }

// eachLabel visits the hash and count of each of v's labels. Members without
// one share a label of their own.
func (k Kernel) eachLabel(g *graph.Graph, v int, visit func(hash uint64, count int)) {
	unlabelled := g.Size(v)
	if !k.Unlabelled {
		for _, label := range g.Labels(v) {
			visit(hashText(label.Label), label.Count)
			unlabelled -= label.Count
		}
	}
	if unlabelled > 0 {
		visit(0, unlabelled)
	}
}

// firstColours hashes each node's set of labels.
func (k Kernel) firstColours(g *graph.Graph) []uint64 {
	colours := make([]uint64, g.NumNodes())
	for v := range colours {
		k.eachLabel(g, v, func(hash uint64, _ int) { colours[v] += seed.Mix(hash) })
	}
	return colours
}

// subtrees counts the labels at level 0, and at each further level the colours
// of one more round of refinement: a node's new colour stands for its old one
// and the multiset of its neighbours', each with the edge's weight rounded to a
// power of two. A summary's node counts once for each member.
func (k Kernel) subtrees(ctx context.Context, g *graph.Graph) (Patterns, error) {
	bag := make(Bag, 0, g.NumNodes())
	for v := range g.NumNodes() {
		k.eachLabel(g, v, func(hash uint64, count int) { bag = append(bag, Pattern{hash, float64(count)}) })
	}
	patterns := Patterns{slices.Clone(bag.tally())}

	colours, next := k.firstColours(g), make([]uint64, g.NumNodes())
	for range k.Depth {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		bag = bag[:0]
		for v := range colours {
			weights, around := k.weights(g, v), uint64(0)
			for i, u := range g.Neighbors(v) {
				_, octave := math.Frexp(weights.At(i) * math.Sqrt2)
				around += seed.Mix(colours[u] + uint64(octave)) // a sum, since order must not matter
			}
			next[v] = combine(colours[v], around)
			bag = append(bag, Pattern{next[v], float64(g.Size(v))})
		}
		colours, next = next, colours
		patterns = append(patterns, slices.Clone(bag.tally()))
	}
	return patterns, nil
}
