package graph

import (
	"errors"
	"fmt"
	"math"
	"slices"
)

// compress fills g's adjacency rows from the builder's list of edges.
//
// It is two counting sorts. The first files each listed edge under both of its
// ends. The second walks those ends in rising order and appends each to the
// row of the other end, so rows come out sorted, with repeats side by side.
func (b *Builder) compress(g *Graph) error {
	n, halves := b.nodes, 2*len(b.from)
	b.scratch = slices.Grow(b.scratch[:0], 3*n+1+2*halves)
	rest := b.scratch[:cap(b.scratch)]
	take := func(length int) []int32 {
		part := rest[:length]
		rest = rest[length:]
		return part
	}
	clear(rest[:3*n+1])
	starts, ends, listedFrom := take(n+1), take(n), take(n)
	incident, rows := take(halves), take(halves)

	for e, u := range b.from {
		starts[u+1]++
		if v := b.to[e]; v != u {
			starts[v+1]++
		}
	}
	accumulate(starts)
	copy(ends, starts)
	for e, u := range b.from {
		incident[ends[u]] = int32(e)
		ends[u]++
		if v := b.to[e]; v != u {
			incident[ends[v]] = int32(e)
			ends[v]++
		}
	}

	var weights []float64
	if len(b.weights) > 0 {
		weights = make([]float64, starts[n])
	}
	copy(ends, starts)
	b.repeats = 0
	for u := range int32(n) {
		for _, e := range incident[starts[u]:starts[u+1]] {
			v := b.from[e]
			if v == u {
				v = b.to[e]
				if listedFrom[v] == u+1 {
					b.repeats++
				}
				listedFrom[v] = u + 1
			}
			end := ends[v]
			if end > starts[v] && rows[end-1] == u {
				if weights != nil && weights[end-1] != b.weights[e] {
					return &EdgeError{int(e), fmt.Sprintf("the edge has weight %v here and %v earlier", b.weights[e], weights[end-1])}
				}
				continue
			}
			rows[end] = u
			if weights != nil {
				weights[end] = b.weights[e]
			}
			ends[v]++
			if u <= v {
				g.edges++
			}
		}
	}

	g.starts = make([]int32, n+1)
	for v := range n {
		g.starts[v+1] = g.starts[v] + ends[v] - starts[v]
	}
	g.neighbors = packed(rows, starts, g.starts)
	if weights != nil {
		g.weights = packed(weights, starts, g.starts)
		return checkVolume(g.weights)
	}
	return nil
}

// packed copies rows that begin at loose into new memory, where they begin at tight.
func packed[T any](rows []T, loose, tight []int32) []T {
	out := make([]T, tight[len(tight)-1])
	for v, start := range tight[:len(tight)-1] {
		copy(out[start:tight[v+1]], rows[loose[v]:])
	}
	return out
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
