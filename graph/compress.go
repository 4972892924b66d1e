package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// compress fills g's adjacency rows from the builder's list of edges.
//
// Two counting sorts put the edges in the order of the matrix's upper triangle,
// with repeats side by side, and a last pass mirrors that triangle. No pass
// waits for what it scatters, which is what keeps a huge graph quick.
func (b *Builder) compress(g *Graph) error {
	upper := b.sortEdges()
	g.starts = make([]int32, b.nodes+1)
	if err := b.dropRepeats(upper, g.starts[1:]); err != nil {
		return err
	}
	accumulate(g.starts)
	g.edges = int(upper.ends[b.nodes])
	g.neighbors = make([]int32, g.starts[b.nodes])
	if upper.listed != nil {
		g.weights = make([]float64, len(g.neighbors))
	}
	// When u's turn comes, all its lower neighbours are in its row already.
	next, neighbors, start := upper.spare[:b.nodes], g.neighbors, int32(0)
	copy(next, g.starts)
	for u := range int32(b.nodes) {
		row := upper.others[start:upper.ends[u]]
		own := next[u]
		copy(neighbors[own:], row)
		for i, v := range row {
			at := next[v] // for a self-loop, the place that it has just been given
			neighbors[at], next[v] = u, at+1
			if g.weights != nil {
				weight := b.weights[upper.listed[int(start)+i]]
				g.weights[at], g.weights[int(own)+i] = weight, weight
			}
		}
		start = upper.ends[u]
	}
	return checkVolume(g.weights)
}

// A triangle holds each edge in the row of its lower end.
type triangle struct {
	ends   []int32 // where each row ends, and then where the last does
	others []int32 // the higher ends, rising in each row
	listed []int32 // each edge's place in the builder; nil without weights
	spare  []int32 // one for each node
}

// sortEdges returns the edges with their repeats. Each of others is doubled,
// and odd if the edge was listed from its higher end.
func (b *Builder) sortEdges() triangle {
	n, m, lists := b.nodes, len(b.from), 2
	if len(b.weights) > 0 {
		lists = 4
	}
	b.scratch = slices.Grow(b.scratch[:0], 2*(n+1)+lists*m)
	rest := b.scratch[:cap(b.scratch)]
	take := func(length int) []int32 {
		part := rest[:length]
		rest = rest[length:]
		return part
	}
	clear(rest[:2*(n+1)])
	byLow, byHigh, lows, highs := take(n+1), take(n+1), take(m), take(m)
	var lowsListed, highsListed []int32
	if len(b.weights) > 0 {
		lowsListed, highsListed = take(m), take(m)
	}

	from, to := b.from, b.to[:m]
	for e, u := range from {
		byLow[min(u, to[e])+1]++
		byHigh[max(u, to[e])+1]++
	}
	accumulate(byLow)
	accumulate(byHigh)
	for e, u := range from {
		v := to[e]
		high := max(u, v)
		at := byHigh[high]
		lows[at], byHigh[high] = min(u, v)<<1|int32(uint32(v-u)>>31), at+1
		if lowsListed != nil {
			lowsListed[at] = int32(e)
		}
	}
	start := int32(0)
	for high, end := range byHigh[:n] {
		for i, low := range lows[start:end] {
			at := byLow[low>>1]
			highs[at], byLow[low>>1] = int32(high)<<1|low&1, at+1
			if highsListed != nil {
				highsListed[at] = lowsListed[int(start)+i]
			}
		}
		start = end
	}
	return triangle{byLow, highs, highsListed, byHigh}
}

// dropRepeats leaves each edge in t once, as its plain higher end, and counts
// each node's neighbours.
func (b *Builder) dropRepeats(t triangle, counts []int32) error {
	start, kept, repeats := int32(0), int32(0), 0
	for u, end := range t.ends[:b.nodes] {
		previous, directions, first := int32(-1), int32(0), kept
		for i := start; i < end; i++ {
			v, direction := t.others[i]>>1, 1+t.others[i]&1
			if v != previous {
				if t.listed != nil {
					t.listed[kept] = t.listed[i]
				}
				t.others[kept], previous, directions = v, v, direction
				kept++
				continue
			}
			if directions&direction != 0 {
				repeats++
			}
			directions |= direction
			if t.listed != nil && b.weights[t.listed[i]] != b.weights[t.listed[kept-1]] {
				return &EdgeError{int(t.listed[i]), fmt.Sprintf("the edge has weight %v here and %v earlier", b.weights[t.listed[i]], b.weights[t.listed[kept-1]])}
			}
		}
		if kept > first && int(t.others[first]) == u {
			first++ // a self-loop is counted below, as a higher end
		}
		counts[u], start, t.ends[u] = kept-first, end, kept
	}
	for _, v := range t.others[:kept] {
		counts[v]++
	}
	t.ends[b.nodes], b.repeats = kept, repeats
	return nil
}

// checkVolume makes sure that no degree overflows, in this graph or a summary.
func checkVolume(weights []float64) error {
	volume := 0.0
	for _, w := range weights {
		volume += w
	}
	if math.IsInf(volume, 0) {
		return errors.New("the weights are too large to add up")
	}
	return nil
}
