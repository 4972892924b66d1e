package summarize

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
)

// exactGroups is the largest summary whose eigenvalues are cheap enough to be
// computed for every move that is tried.
const exactGroups = 64

// settle improves p by a few sweeps on the true eigenvalue loss, which four
// traces can only estimate.
func (a *annealer) settle(ctx context.Context, p graph.Partition) (graph.Partition, error) {
	a.draft, a.solver, a.tries = newDraft(a.level, p, a.traits), new(eigen.Symmetric), quick.tries
	for range 3 {
		before := slices.Clone(a.of)
		if err := a.sweep(ctx); err != nil {
			return nil, err
		}
		after := slices.Clone(a.of)
		renumber(before)
		if renumber(after); slices.Equal(before, after) {
			break
		}
	}
	return a.of, nil
}

// absoluteSum returns the sum of |μ| once groups p and q, which may be the same,
// are merged. Isolated nodes, which never move, are left out.
func (a *annealer) absoluteSum(p, q int32) float64 {
	var names [exactGroups + 1]int32
	var degrees [exactGroups + 1]float64
	count, place := 0, make([]int32, a.numNodes())
	for v, group := range a.of {
		if group == int32(v) && (group != q || p == q) {
			place[v], names[count], degrees[count] = int32(count), group, a.groups[v].degree
			count++
		}
	}
	if p != q {
		place[q] = place[p]
		degrees[place[p]] += a.groups[q].degree
	}
	for v, group := range a.of {
		place[v] = place[group]
	}
	a.solver.Reset(count)
	row := &a.own.row
	for i, group := range names[:count] {
		row.reset(a.numNodes())
		add := func(group int32) {
			for v := range a.members(group) {
				row.addGroups(a.row(v), place, 1/math.Sqrt(degrees[i]))
			}
		}
		if add(group); group == p && p != q {
			add(q)
		}
		for _, j := range row.held {
			a.solver.Set(i, int(j), row.value[j]/math.Sqrt(degrees[j]))
		}
	}
	values, err := a.solver.Values(context.Background())
	if err != nil {
		return math.Inf(-1) // which rules the move out
	}
	return floats.Norm(values, 1)
}
