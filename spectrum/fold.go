package spectrum

import (
	"math"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/vec"
)

// A block is the matrix N of one connected component, with twins merged. Its
// rows are in breadth-first order, which keeps neighbours close in memory. Its
// Laplacian has exactly one eigenvalue 0.
type block struct {
	vec.Sparse
	nodes   []int32   // the leader that each row stands for
	volumes []float64 // of all leaders, as in the folding
	band    band
}

func (b *block) size() int    { return len(b.nodes) }
func (b *block) entries() int { return int(b.Starts[len(b.nodes)] - b.Starts[0]) }

func (b *block) row(i int) (columns []int32, values []float64) {
	return b.Columns[b.Starts[i]:b.Starts[i+1]], b.Values[b.Starts[i]:b.Starts[i+1]]
}

// nullVector returns the unit eigenvector of the block's eigenvalue 0.
func (b *block) nullVector() []float64 {
	vector, total := make([]float64, b.size()), 0.0
	for i, leader := range b.nodes {
		vector[i] = math.Sqrt(b.volumes[leader])
		total += b.volumes[leader]
	}
	vec.Scale(1/math.Sqrt(total), vector)
	return vector
}

// A folding splits a graph's spectrum into eigenvalues that need no arithmetic
// and the spectra of blocks.
type folding struct {
	known  []float64 // of twins, and of components that fold into one node
	blocks []block

	degrees []float64
	leader  []int32
	volumes []float64 // for a leader, the sum of its and its twins' degrees

	// Memory that is kept for the next graph.
	all   block
	rows  []rowOf
	table []twinSlot
}

// rowOf is what a node's neighbours need to know of it, in one cache line.
type rowOf struct {
	number int32   // in its block, or one of the constants below
	scale  float64 // N[a][b] is the leaders' weight times both scales
}

const (
	unreached = -1 - iota
	merged
)

var foldings = sync.Pool{New: func() any { return new(folding) }}

// fold returns the folding of g, which the caller should release.
func fold(g *graph.Graph) *folding {
	f, n := foldings.Get().(*folding), g.NumNodes()
	f.degrees = zeroed(f.degrees, n)
	for v := range n {
		f.degrees[v] = g.Degree(v)
	}
	f.findTwins(g)

	f.known, f.volumes, f.rows = f.known[:0], zeroed(f.volumes, n), zeroed(f.rows, n)
	for v, leader := range f.leader {
		f.volumes[leader] += f.degrees[v]
	}
	for v, leader := range f.leader {
		if int(leader) == v {
			f.rows[v] = rowOf{unreached, math.Sqrt(f.volumes[v]) / f.degrees[v]}
		} else {
			f.rows[v].number = merged
			f.known = append(f.known, f.twinValue(g, v))
		}
	}

	// Nothing is moved once it is appended, since the blocks are views.
	entries := 2 * g.NumEdges()
	f.all.nodes, f.all.Starts = slices.Grow(f.all.nodes[:0], n), append(slices.Grow(f.all.Starts[:0], n+1), 0)
	f.all.Columns, f.all.Values = slices.Grow(f.all.Columns[:0], entries), slices.Grow(f.all.Values[:0], entries)
	f.blocks = f.blocks[:0]
	for v := range n {
		if f.rows[v].number != unreached {
			continue
		}
		if b := f.search(g, v); b.size() > 1 {
			b.narrow()
			f.blocks = append(f.blocks, b)
		} else {
			f.known = append(f.known, 0)
		}
	}
	return f
}

func (f *folding) release() { foldings.Put(f) }

// search returns the block that holds root.
func (f *folding) search(g *graph.Graph, root int) block {
	all, first := f.all, len(f.all.nodes)
	all.nodes, f.rows[root].number = append(all.nodes, int32(root)), 0
	for head := first; head < len(all.nodes); head++ {
		u := all.nodes[head]
		weights, scale, inside := g.Weights(int(u)), f.rows[u].scale, 0.0
		for i, v := range g.Neighbors(int(u)) {
			to := &f.rows[v]
			if v == u || to.number == merged {
				if f.leader[v] == u {
					inside += weights.At(i)
				}
				continue
			}
			if to.number == unreached {
				to.number = int32(len(all.nodes) - first)
				all.nodes = append(all.nodes, v)
			}
			all.Columns, all.Values = append(all.Columns, to.number), append(all.Values, weights.At(i)*scale*to.scale)
		}
		if inside > 0 {
			all.Columns, all.Values = append(all.Columns, int32(head-first)), append(all.Values, inside/f.degrees[u])
		}
		all.Starts = append(all.Starts, int32(len(all.Columns)))
	}
	f.all = all
	all.nodes, all.Starts, all.volumes = all.nodes[first:], all.Starts[first:], f.volumes
	return all
}

// zeroed returns n zeros, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	if cap(s) < n {
		return make([]T, n)
	}
	clear(s[:n])
	return s[:n]
}
