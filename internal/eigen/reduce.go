package eigen

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// negligible is a sum of squares that is lost in rounding beside the largest
// entry of a normalized matrix.
const negligible = 1e-40

// reduce makes the matrix tridiagonal, from the last row up. The reflection
// I - u uᵀ that clears row i has len(u) = i; keep, if not nil, is shown each u.
//
// A reflection subtracts u wᵀ + w uᵀ from the matrix, for a w that depends on
// the matrix times u. That update is put off and done in the same pass as the
// next product, so that each step goes through memory once.
func (m *Symmetric) reduce(ctx context.Context, keep func(u []float64)) (tridiagonal, error) {
	scale, err := m.normalize()
	if err != nil {
		return tridiagonal{}, err
	}
	size := tile * tilesFor(m.n)
	m.work = zeroed(m.work, 5*size)
	part := func(k int) []float64 { return m.work[k*size:][:size] }
	v, w, u, p := part(0), part(1), part(2), part(3)
	t := tridiagonal{diagonal: make([]float64, m.n), beside: part(4)[:m.n], scale: scale}

	for i := m.n - 1; i >= 0; i-- {
		row := m.tileRow(i)
		for k := range row {
			*(*[tile]float64)(u[k*tile:]) = row[k][i%tile]
		}
		vec.Axpy(-v[i], w[:i+1], u)
		vec.Axpy(-w[i], v[:i+1], u)
		t.diagonal[i] = u[i]
		if i == 0 {
			break
		}
		end := tile * tilesFor(i)
		t.beside[i-1] = reflector(u[:i], i-1)
		clear(u[i:end])
		if keep != nil {
			keep(u[:i])
		}
		clear(p[:end])
		if err := m.updateMultiply(ctx, i, v, w, u, p[:end]); err != nil {
			return tridiagonal{}, err
		}
		vec.Axpy(-vec.Dot(u[:i], p)/2, u[:i], p)
		v, w, u, p = u, p, v, w
	}
	return t, nil
}

// reflector overwrites x with the u for which (I - u uᵀ) x is zero except at
// the pivot, and returns the value there.
func reflector(x []float64, pivot int) float64 {
	alpha := x[pivot]
	x[pivot] = 0
	rest := vec.Dot(x, x)
	if rest < negligible {
		clear(x)
		return alpha
	}
	beta := -math.Copysign(math.Sqrt(alpha*alpha+rest), alpha)
	x[pivot] = alpha - beta
	vec.Scale(1/math.Sqrt(beta*(beta-alpha)), x)
	return beta
}

// A pass over at least sharedRows rows is cut into a fixed number of shares,
// whose sums do not depend on how many processors take them.
const (
	sharedRows = 1200
	shares     = 8
)

// updateMultiply is [vec.UpdateMultiply] on the first rows of the matrix.
func (m *Symmetric) updateMultiply(ctx context.Context, rows int, v, w, u, p []float64) error {
	end := tilesFor(rows)
	if rows < sharedRows {
		vec.UpdateMultiply(m.tiles, 0, end, v, w, u, p)
		if rows%64 == 0 {
			return ctx.Err()
		}
		return nil
	}
	m.shares = zeroed(m.shares, shares*len(p))
	sums := slices.Collect(slices.Chunk(m.shares, len(p)))
	cut := func(share int) int { return int(float64(end) * math.Sqrt(float64(share)/shares)) }
	err := parallel.For(ctx, shares, func(share int) error {
		if rows%2 == 1 { // start with the part that is still in the cache
			share = shares - 1 - share
		}
		vec.UpdateMultiply(m.tiles, cut(share), cut(share+1), v, w, u, sums[share])
		return nil
	})
	for _, sum := range sums {
		vec.Axpy(1, sum, p)
	}
	return err
}
