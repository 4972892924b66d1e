package summarize

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// MGC is the multilevel graph coarsening of Jin, Loukas and JaJa, "Graph
// Coarsening with Preserved Spectral Properties". It merges the two groups whose
// rows of the summary, each divided by its sum, are nearest in L1, and repeats.
// It does not use the seed.
type MGC struct{ dense }

// Partitions implements [Method].
func (m MGC) Partitions(ctx context.Context, g *graph.Graph, sizes []int, _ uint64) ([]graph.Partition, error) {
	return serveMerges(ctx, m, g, sizes, func(size int) (history, error) {
		return afterTwins(g, size, func(l *level) (history, error) {
			rule, err := newRowDistances(ctx, l)
			if err != nil {
				return nil, err
			}
			return agglomerate(ctx, rule, l, size)
		})
	})
}

// rowDistances is the linkage of MGC. It keeps the distance between every two
// groups, and after a merge mends the few that have changed.
type rowDistances struct {
	grouping
	degrees   []float64 // of groups
	distances []float64 // infinite for a group and itself, or one that is gone
	columns   [][]link  // for each group, the share that it has in each neighbour's degree; empty if out of date
	x, y      tally
	shares    []shares
}

// shares holds the parts of a group's degree that lead to two others.
type shares struct {
	group int32
	a, b  float64
}

func newRowDistances(ctx context.Context, l *level) (*rowDistances, error) {
	n := l.numNodes()
	r := &rowDistances{grouping: newGrouping(l), degrees: slices.Clone(l.degree), distances: make([]float64, n*n), columns: make([][]link, n)}
	for a := range int32(n) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		r.measure(a)
	}
	return r, nil
}

func (r *rowDistances) from(a int32) []float64 {
	n := r.numNodes()
	return r.distances[int(a)*n:][:n]
}

// measure fills in the distances from a, as |p - q| = p + q - 2 min(p, q).
func (r *rowDistances) measure(a int32) {
	sum := func(b int32) float64 { return float64(min(r.volume[b], 1)) }
	distances := r.from(a)
	for b, group := range r.of {
		if distances[b] = sum(a) + sum(group); group != int32(b) || group == a {
			distances[b] = math.Inf(1)
		}
	}
	r.sumRow(&r.x, a)
	for _, c := range r.x.held {
		share := r.x.value[c] / r.degrees[a]
		for _, e := range r.column(c) {
			distances[e.to] -= 2 * min(share, e.weight)
		}
	}
}

func (r *rowDistances) column(c int32) []link {
	if len(r.columns[c]) == 0 {
		r.sumRow(&r.y, c)
		column := slices.Grow(r.columns[c], len(r.y.held))
		for _, b := range r.y.held {
			column = append(column, link{to: b, weight: r.y.value[b] / r.degrees[b]})
		}
		r.columns[c] = column
	}
	return r.columns[c]
}

func (r *rowDistances) nearest(_ *search, a int32) candidate {
	best := candidate{-1, math.Inf(1)}
	for b, distance := range r.from(a) {
		if distance < best.cost {
			best = candidate{int32(b), distance}
		}
	}
	return best
}

func (r *rowDistances) fallback(float64) (offer, bool) { return offer{}, false }

func (r *rowDistances) merge(o offer) (int32, []int32) {
	a, b := o.a, o.b
	if r.volume[a] < r.volume[b] {
		a, b = b, a
	}
	// Two rows come closer if one has more of a and the other more of b.
	r.sumRow(&r.x, a)
	r.sumRow(&r.y, b)
	touched := slices.Clone(r.y.held)
	for _, u := range r.x.held {
		r.columns[u] = r.columns[u][:0]
		ua, ub := r.x.value[u]/r.degrees[u], r.y.value[u]/r.degrees[u]
		r.shares = append(r.shares, shares{u, ua, ub})
	}
	for _, v := range touched {
		r.columns[v] = r.columns[v][:0]
		va, vb := r.x.value[v]/r.degrees[v], r.y.value[v]/r.degrees[v]
		for _, u := range r.shares {
			if gain := min(u.a-va, vb-u.b); gain > 0 {
				r.from(v)[u.group] -= 2 * gain
				r.from(u.group)[v] -= 2 * gain
			}
		}
	}
	r.shares, r.columns[a], r.columns[b] = r.shares[:0], r.columns[a][:0], nil
	r.union(a, b)
	r.degrees[a] += r.degrees[b]
	r.measure(a)
	for c, distance := range r.from(a) {
		if r.of[c] == int32(c) {
			row := r.from(int32(c))
			row[a], row[b] = distance, math.Inf(1)
		}
	}
	return a, touched
}
