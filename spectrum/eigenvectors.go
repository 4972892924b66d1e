package spectrum

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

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
