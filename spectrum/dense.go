package spectrum

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
)

// MaxDenseNodes is the most nodes that [Eigenvectors] accepts in a graph, and
// [Eigenvalues] in one connected component, where twins count as one node.
const MaxDenseNodes = 12_000

// Eigenvalues returns all eigenvalues of g's normalized Laplacian, in rising
// order. The first are exactly 0, one for each connected component.
func Eigenvalues(ctx context.Context, g *graph.Graph) ([]float64, error) {
	f := fold(g)
	defer f.release()
	if size := f.largestBlock(); size > MaxDenseNodes {
		return nil, fmt.Errorf("all eigenvalues can be had for components of at most %d nodes, and one has %d", MaxDenseNodes, size)
	}
	all, err := f.solve(ctx, func(i int) (p part, err error) {
		p.values, err = f.blocks[i].eigenvalues(ctx)
		return p, err
	})
	return all.values, err
}

var matrices = sync.Pool{New: func() any { return new(eigen.Symmetric) }}

// denseCost is the cost of a block's eigenvalues.
func (b *block) denseCost() cost {
	n := cost(b.size())
	return n * n * (n/20 + 14)
}

// dense returns the block's N, which the caller should put back in matrices.
func (b *block) dense() *eigen.Symmetric {
	m := matrices.Get().(*eigen.Symmetric)
	m.Reset(b.size())
	for i := range b.size() {
		columns, values := b.row(i)
		for k, j := range columns {
			if int(j) <= i {
				m.Set(i, int(j), values[k])
			}
		}
	}
	return m
}

// eigenvalues returns those of the block's Laplacian, in rising order.
func (b *block) eigenvalues(ctx context.Context) ([]float64, error) {
	m := b.dense()
	defer matrices.Put(m)
	values, err := m.Values(ctx)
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

// Eigenvectors returns the eigenvalues of g's normalized Laplacian in rising
// order, and orthonormal eigenvectors: vectors[i][v] is the entry at node v of
// the one for values[i]. Each is zero outside one connected component.
func Eigenvectors(ctx context.Context, g *graph.Graph) (values []float64, vectors [][]float64, err error) {
	n := g.NumNodes()
	if n > MaxDenseNodes {
		return nil, nil, fmt.Errorf("all eigenvectors can be had for at most %d nodes, and the graph has %d", MaxDenseNodes, n)
	}
	f := fold(g)
	defer f.release()

	type pair struct {
		value  float64
		vector []float64
	}
	pairs, all := make([]pair, 0, n), make([]float64, n*n)
	add := func(value float64) []float64 {
		vector := all[len(pairs)*n:][:n:n]
		pairs = append(pairs, pair{value, vector})
		return vector
	}
	// A merged node's entry is shared out among the twins by these factors.
	twins, shares := make([][]int32, n), make([]float64, n)
	for v, leader := range f.leader {
		twins[leader], shares[v] = append(twins[leader], int32(v)), 1
		if f.degrees[v] > 0 {
			shares[v] = math.Sqrt(f.degrees[v] / f.volumes[leader])
		}
	}
	inBlock := make([]bool, n)
	spread := func(value float64, leaders []int32, entries []float64) {
		vector := add(value)
		for i, leader := range leaders {
			inBlock[leader] = true
			for _, v := range twins[leader] {
				vector[v] = entries[i] * shares[v]
			}
		}
	}
	for _, b := range f.blocks {
		m := b.dense()
		mu, small, err := m.Vectors(ctx)
		matrices.Put(m)
		if err != nil {
			return nil, nil, err
		}
		for i, value := range toLaplacian(mu) {
			spread(value, b.nodes, small[len(small)-1-i])
		}
	}
	for leader, members := range twins {
		if len(members) > 0 && !inBlock[leader] {
			spread(0, members[:1], []float64{1})
		}
		// Helmert's contrasts: each twin against those before it.
		before := shares[leader]
		for k := 1; k < len(members); k++ {
			v := members[k]
			vector, with := add(f.twinValue(g, int(v))), math.Hypot(before, shares[v])
			for _, u := range members[:k] {
				vector[u] = shares[u] * (shares[v] / before / with)
			}
			vector[v], before = -before/with, with
		}
	}

	slices.SortStableFunc(pairs, func(a, b pair) int { return cmp.Compare(a.value, b.value) })
	values, vectors = make([]float64, n), make([][]float64, n)
	for i, p := range pairs {
		values[i], vectors[i] = p.value, p.vector
	}
	return values, vectors, nil
}
