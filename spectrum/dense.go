package spectrum

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
)

// maxDenseNodes is the most rows of a dense matrix that is solved.
const maxDenseNodes = 12_000

// Eigenvalues returns all eigenvalues of g's normalized Laplacian, in rising
// order. The first are exactly 0, one for each connected component.
//
// A component may have up to 12,000 nodes, where those with the same neighbours
// count as one. A long, thin one may have more.
func Eigenvalues(ctx context.Context, g *graph.Graph) ([]float64, error) {
	f := fold(g)
	defer f.release()
	for _, b := range f.blocks {
		if b.eigenvaluesCost() == impossible {
			return nil, fmt.Errorf("all eigenvalues can be had for components of at most %d nodes, and one has %d", maxDenseNodes, b.size())
		}
	}
	all, err := f.solve(ctx, func(i int) (p part, err error) {
		p.values, err = f.blocks[i].eigenvalues(ctx)
		return p, err
	})
	return all.values, err
}

var matrices = sync.Pool{New: func() any { return new(eigen.Symmetric) }}

// denseCost is the cost of the eigenvalues of a dense matrix.
func denseCost(rows int) cost {
	n := cost(rows)
	return n * (n*(n/24+10) + 150)
}

// eigenvaluesCost is the cost of the block's eigenvalues.
func (b *block) eigenvaluesCost() cost {
	work := denseCost(b.size())
	if b.band.positions != nil {
		work = b.band.cost()
	}
	if work > denseCost(maxDenseNodes) {
		return impossible
	}
	return work
}

// eachEntry calls set with the entries of N on and below the diagonal.
func (b *block) eachEntry(set func(i, j int, value float64)) {
	for i := range b.size() {
		columns, values := b.row(i)
		for k, j := range columns {
			if int(j) <= i {
				set(i, int(j), values[k])
			}
		}
	}
}

// dense returns the block's N, which the caller should put back in matrices.
func (b *block) dense() *eigen.Symmetric {
	m := matrices.Get().(*eigen.Symmetric)
	m.Reset(b.size())
	b.eachEntry(m.Set)
	return m
}

// eigenvalues returns those of the block's Laplacian, in rising order.
func (b *block) eigenvalues(ctx context.Context) (values []float64, err error) {
	if at := b.band.positions; at != nil {
		m := eigen.NewBand(b.size(), b.band.width)
		b.eachEntry(func(i, j int, value float64) { m.Set(int(at[i]), int(at[j]), value) })
		values, err = m.Values(ctx)
	} else {
		m := b.dense()
		values, err = m.Values(ctx)
		matrices.Put(m)
	}
	if err != nil {
		return nil, err
	}
	return toLaplacian(values), nil
}

// toLaplacian turns a block's rising μ into its rising λ, in place.
func toLaplacian(values []float64) []float64 {
	slices.Reverse(values)
	for i, mu := range values {
		values[i] = clamp(1 - mu)
	}
	values[0] = 0
	return values
}
