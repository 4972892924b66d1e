package spectrum

import (
	"math"
	"math/bits"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// Two nodes are twins if a random walk steps from either to each other node with
// the same probability: the leaves of a hub, say, or members of a clique with
// the same ties outside it. Their difference is an eigenvector, and merging
// them keeps all the other eigenvalues.

// findTwins sets each node's leader: the first of its twins, or else itself.
// Candidates are found by hashing, once for twins that are not joined and once
// for those that are.
func (f *folding) findTwins(g *graph.Graph) {
	n := g.NumNodes()
	shift := 64 - bits.Len(uint(3*n))
	f.table = zeroed(f.table, 1<<(64-shift))
	f.leader = zeroed(f.leader, n)
	for v := range n {
		f.leader[v] = int32(v)
		if f.degrees[v] == 0 {
			continue
		}
		var ends, steps uint64
		weights := g.Weights(v)
		for i, x := range g.Neighbors(v) {
			if int(x) == v {
				continue
			}
			end := seed.Mix(uint64(x))
			ends += end
			if weights != nil {
				steps += end * uint64(math.Float32bits(float32(weights[i]/f.degrees[v])))
			}
		}
		for _, hash := range [2]uint64{ends + steps, ends + seed.Mix(uint64(v))} {
			slot := int(hash >> shift)
			for f.table[slot].taken != 0 && f.table[slot].hash != uint32(hash) {
				slot = (slot + 1) & (len(f.table) - 1)
			}
			if u := f.table[slot].taken - 1; u < 0 {
				f.table[slot] = twinSlot{uint32(hash), int32(v) + 1}
			} else if f.leader[u] == u && int(u) != v && f.areTwins(g, int(u), v) {
				f.leader[v] = u
				break
			}
		}
	}
}

// A twinSlot holds the first node that had a hash.
type twinSlot struct {
	hash  uint32
	taken int32 // the node plus 1
}

// maxTwinRatio bounds a twin's degree over its leader's, so that scaling the
// leader's weights up to those of all its twins cannot overflow.
const maxTwinRatio = 1e100

func (f *folding) areTwins(g *graph.Graph, u, v int) bool {
	if f.degrees[v]/f.degrees[u] > maxTwinRatio {
		return false
	}
	a, b := g.Neighbors(u), g.Neighbors(v)
	skip := func(list []int32, i int) int {
		for i < len(list) && (int(list[i]) == u || int(list[i]) == v) {
			i++
		}
		return i
	}
	for i, j := skip(a, 0), skip(b, 0); i < len(a) || j < len(b); i, j = skip(a, i+1), skip(b, j+1) {
		if i == len(a) || j == len(b) || a[i] != b[j] {
			return false
		}
		p, q := g.Weights(u).At(i)/f.degrees[u], g.Weights(v).At(j)/f.degrees[v]
		if math.Abs(p-q) > 0x1p-50*p {
			return false
		}
	}
	return true
}

// twinValue returns the eigenvalue that v and its leader give.
func (f *folding) twinValue(g *graph.Graph, v int) float64 {
	u := int(f.leader[v])
	return clamp(1 - g.Weight(v, v)/f.degrees[v] + g.Weight(v, u)/f.degrees[u])
}

// smallestPositive is the least that an eigenvalue is said to be, unless it is
// a component's 0.
const smallestPositive = 0x1p-1022

// clamp undoes rounding that took a positive eigenvalue out of its range.
func clamp(lambda float64) float64 { return min(max(lambda, smallestPositive), 2) }
