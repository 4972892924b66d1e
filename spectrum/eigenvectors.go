package spectrum

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
)

// A Decomposition holds all eigenvalues of a graph's normalized Laplacian, and
// makes the eigenvectors that are asked for. It is immutable.
type Decomposition struct {
	pairs  []pair // by rising value
	blocks []solvedBlock
	twins  [][]int32 // for a leader, itself and its twins
	shares []float64 // the factors by which a merged node's entry is shared out among them
}

type solvedBlock struct {
	*eigen.Decomposition
	leaders []int32
}

// A pair is an eigenvalue, and where its vector comes from: a block, or else
// the twins of a leader.
type pair struct {
	value  float64
	block  int // or -1
	leader int
	rank   int // in the block, or among the twins
}

// Decompose solves g, which may have up to 12,000 nodes.
func Decompose(ctx context.Context, g *graph.Graph) (*Decomposition, error) {
	n := g.NumNodes()
	if n > maxDenseNodes {
		return nil, fmt.Errorf("eigenvectors can be had for at most %d nodes, and the graph has %d", maxDenseNodes, n)
	}
	f := fold(g)
	defer f.release()
	d := &Decomposition{pairs: make([]pair, 0, n), twins: make([][]int32, n), shares: make([]float64, n)}
	for v, leader := range f.leader {
		d.twins[leader], d.shares[v] = append(d.twins[leader], int32(v)), 1
		if f.degrees[v] > 0 {
			d.shares[v] = math.Sqrt(f.degrees[v] / f.volumes[leader])
		}
	}
	inBlock := make([]bool, n)
	for number, b := range f.blocks {
		m := b.dense()
		solved, err := m.Decompose(ctx)
		matrices.Put(m)
		if err != nil {
			return nil, err
		}
		d.blocks = append(d.blocks, solvedBlock{solved, slices.Clone(b.nodes)})
		for i, value := range toLaplacian(slices.Clone(solved.Values)) {
			d.pairs, inBlock[b.nodes[i]] = append(d.pairs, pair{value: value, block: number, rank: b.size() - 1 - i}), true
		}
	}
	for leader, twins := range d.twins {
		for rank, v := range twins {
			if rank > 0 {
				d.pairs = append(d.pairs, pair{f.twinValue(g, int(v)), -1, leader, rank})
			} else if !inBlock[leader] {
				d.pairs = append(d.pairs, pair{0, -1, leader, 0})
			}
		}
	}
	slices.SortStableFunc(d.pairs, func(a, b pair) int { return cmp.Compare(a.value, b.value) })
	return d, nil
}

// Values returns the eigenvalues in rising order.
func (d *Decomposition) Values() []float64 {
	values := make([]float64, len(d.pairs))
	for i, p := range d.pairs {
		values[i] = p.value
	}
	return values
}

// Vectors returns the eigenvectors of Values()[first:end], with an entry for each
// node. Each is zero outside one connected component. They are orthonormal, to
// each other and to those of other ranges.
func (d *Decomposition) Vectors(ctx context.Context, first, end int) ([][]float64, error) {
	n := len(d.pairs)
	if first < 0 || first > end || end > n {
		return nil, fmt.Errorf("a graph of %d nodes has no eigenvectors from %d up to %d", n, first, end)
	}
	pairs, ranks := d.pairs[first:end], make([][]int, len(d.blocks))
	for _, p := range pairs {
		if p.block >= 0 {
			ranks[p.block] = append(ranks[p.block], p.rank)
		}
	}
	folded := make([][][]float64, len(d.blocks))
	for number, b := range d.blocks {
		var err error
		if folded[number], err = b.Vectors(ctx, ranks[number]); err != nil {
			return nil, err
		}
	}
	vectors, all := make([][]float64, len(pairs)), make([]float64, len(pairs)*n)
	for i, p := range pairs {
		switch vectors[i] = all[i*n:][:n:n]; {
		case p.block >= 0:
			d.spread(vectors[i], d.blocks[p.block].leaders, folded[p.block][0])
			folded[p.block] = folded[p.block][1:]
		case p.rank > 0:
			d.contrast(vectors[i], d.twins[p.leader][:p.rank], d.twins[p.leader][p.rank])
		default:
			d.spread(vectors[i], d.twins[p.leader][:1], []float64{1})
		}
	}
	return vectors, ctx.Err()
}

// spread shares out the entry of each leader among its twins.
func (d *Decomposition) spread(vector []float64, leaders []int32, entries []float64) {
	for i, leader := range leaders {
		for _, v := range d.twins[leader] {
			vector[v] = entries[i] * d.shares[v]
		}
	}
}

// contrast sets v against the twins before it, as Helmert's contrasts do.
func (d *Decomposition) contrast(vector []float64, earlier []int32, v int32) {
	squares := 0.0
	for _, u := range earlier {
		squares += d.shares[u] * d.shares[u]
	}
	before := math.Sqrt(squares)
	with := math.Hypot(before, d.shares[v])
	for _, u := range earlier {
		vector[u] = d.shares[u] * (d.shares[v] / before / with)
	}
	vector[v] = -before / with
}
