package summarize

import (
	"math"
	"math/bits"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// mergeTwins returns the merges that join twins: nodes with the same neighbours,
// and weights in the same proportions. Such a merge removes an eigenvalue 1 and
// nothing else, so it is free by every loss. Isolated nodes are left alone.
// Each merge names the lowest of the twins first.
//
// If alike is not nil, only nodes with the same value of it are joined.
func mergeTwins(g *graph.Graph, alike func(v int) uint64) history {
	n := g.NumNodes()
	merges := make(history, 0, n)
	type slot struct {
		check uint32
		node  int32 // plus one, so that zero is an empty slot
	}
	table := make([]slot, 1<<bits.Len(uint(n+n/2)))
	mask := uint64(len(table) - 1)
	for v := range n {
		if len(g.Neighbors(v)) == 0 {
			continue
		}
		hash := hashRow(g, v)
		if alike != nil {
			hash = seed.Mix(hash + alike(v))
		}
		for at, check := hash&mask, uint32(hash>>32); ; at = (at + 1) & mask {
			s := &table[at]
			if s.node == 0 {
				*s = slot{check, int32(v) + 1}
				break
			}
			if u := int(s.node - 1); s.check == check && sameRow(g, u, v) && (alike == nil || alike(u) == alike(v)) {
				merges = append(merges, [2]int32{int32(u), int32(v)})
				break
			}
		}
	}
	return merges
}

func hashRow(g *graph.Graph, v int) uint64 {
	hash := uint64(0)
	for _, u := range g.Neighbors(v) {
		hash = (bits.RotateLeft64(hash, 23) + uint64(u) + 1) * 0x9e3779b97f4a7c15
	}
	weights := g.Weights(v)
	unit := heaviest(weights)
	for _, w := range weights {
		hash = seed.Mix(hash + math.Float64bits(w/unit))
	}
	return seed.Mix(hash)
}

func sameRow(g *graph.Graph, u, v int) bool {
	x, y := g.Weights(u), g.Weights(v)
	unitX, unitY := heaviest(x), heaviest(y)
	return slices.Equal(g.Neighbors(u), g.Neighbors(v)) &&
		slices.EqualFunc(x, y, func(a, b float64) bool { return a/unitX == b/unitY })
}

// heaviest returns the unit in which no weight of a row can overflow.
func heaviest(weights graph.Weights) (most float64) {
	for _, w := range weights {
		most = max(most, w)
	}
	return most
}

// afterTwins serves a method that merges by the distance between rows. Equal
// rows go first, and contracting them leaves the other distances as they were.
// If that is not enough, rest goes on from there.
func afterTwins(g *graph.Graph, size int, rest func(*level) (history, error)) (history, error) {
	n := g.NumNodes()
	merges := mergeTwins(g, nil)
	// Empty rows are equal too, but each such merge loses an eigenvalue 0.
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
	folded := merges.cut(n, 0)
	more, err := rest(newLevel(g, folded))
	return merges.extend(folded, more), err
}
