package summarize

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
)

// subspaceSize is the most eigenvectors that LocalVariation preserves.
const subspaceSize = 6

// A subspace is a few vectors over a graph's nodes, held as a point for each node.
type subspace []point

type point [subspaceSize]float64

func (p point) plus(scale float64, q point) point {
	return point{p[0] + scale*q[0], p[1] + scale*q[1], p[2] + scale*q[2], p[3] + scale*q[3], p[4] + scale*q[4], p[5] + scale*q[5]}
}

type quadratic [subspaceSize]point

// add adds weight × p pᵀ.
func (q *quadratic) add(weight float64, p point) {
	a, b, c, d, e, f := p[0], p[1], p[2], p[3], p[4], p[5] // in registers, which a loop would not use
	for i := range q {
		row, x := &q[i], weight*p[i]
		row[0] += x * a
		row[1] += x * b
		row[2] += x * c
		row[3] += x * d
		row[4] += x * e
		row[5] += x * f
	}
}

// lowestSubspace returns the lowest eigenvectors of g's combinatorial Laplacian,
// each over the root of its eigenvalue. Those of eigenvalue 0 are left as zeros.
func lowestSubspace(ctx context.Context, g *graph.Graph) (subspace, error) {
	n := g.NumNodes()
	points := make(subspace, n)
	count, zeros := min(subspaceSize, n/2), g.Components().NumGroups()
	if zeros >= count {
		return points, nil
	}

	// Twins of equal degree differ only in eigenvectors that share one eigenvalue,
	// and at most count of those can be wanted. Merging the rest saves time.
	spared := make([]int, n)
	twins := mergeTwins(g, func(v int) uint64 { return math.Float64bits(g.Degree(v)) })
	twins = slices.DeleteFunc(twins, func(merge [2]int32) bool {
		spared[merge[0]]++
		return spared[merge[0]] <= count
	})
	classes := twins.cut(n, 0)
	folded, err := g.Contract(classes)
	if err != nil {
		return nil, err
	}
	sizes := groupSizes(classes)
	var laplacian eigen.Symmetric
	laplacian.Reset(len(sizes))
	for e := range folded.Edges() {
		laplacian.Set(e.U, e.V, -e.Weight/math.Sqrt(sizes[e.U]*sizes[e.V]))
	}
	for c, degree := range outerDegrees(folded) {
		laplacian.Set(c, c, degree/sizes[c])
	}
	values, vectors, err := laplacian.Lowest(ctx, count)
	if err != nil {
		return nil, err
	}
	for j := zeros; j < count; j++ {
		if values[j] > 0 {
			for v, c := range classes {
				points[v][j] = vectors[j][c] / math.Sqrt(sizes[c]) / math.Sqrt(values[j])
			}
		}
	}
	return points, nil
}

// coarsened sums the points of each group, over the root of its size.
func (s subspace) coarsened(p graph.Partition) subspace {
	sizes := groupSizes(p)
	coarse := make(subspace, len(sizes))
	for v, group := range p {
		coarse[group] = coarse[group].plus(1/math.Sqrt(sizes[group]), s[v])
	}
	return coarse
}

// orthonormal returns vectors of the same span that are orthonormal under g's
// combinatorial Laplacian, with zeros for the directions that it does not see.
func (s subspace) orthonormal(ctx context.Context, g *graph.Graph) (subspace, error) {
	var form quadratic
	for e := range g.Edges() {
		form.add(e.Weight, s[e.U].plus(-1, s[e.V]))
	}
	var m eigen.Symmetric
	m.Reset(subspaceSize)
	for i, row := range form {
		for j, x := range row[:i+1] {
			m.Set(i, j, x)
		}
	}
	values, vectors, err := m.Vectors(ctx)
	if err != nil {
		return nil, err
	}
	out := make(subspace, len(s))
	for j, value := range values {
		if value <= rounding*values[subspaceSize-1] {
			continue
		}
		for v, p := range s {
			for i, x := range p {
				out[v][j] += x * vectors[j][i] / math.Sqrt(value)
			}
		}
	}
	return out, nil
}

// groupSizes returns the number of nodes in each group.
func groupSizes(p graph.Partition) []float64 {
	sizes := make([]float64, p.NumGroups())
	for _, group := range p {
		sizes[group]++
	}
	return sizes
}
