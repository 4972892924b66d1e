package classify

import (
	"context"
	"math"
	"runtime"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// A geometry opens the space of one kernel after another on the same samples.
// It keeps the whole matrix H if the memory allows, and reuses it for the next.
type geometry struct {
	*layout
	x      mat.Matrix
	memory int64
	cost   float64 // the highest C

	vectors   *vectors
	distances []float32 // the linear kernel's H, which each RBF is a function of
	matrix    []float32
}

// open returns a function that makes a space for each goroutine. The spaces
// are valid until the next call.
func (g *geometry) open(ctx context.Context, k Kernel) (func() space, error) {
	n := g.points()
	matrices := g.memory / (4 * int64(n) * int64(n))
	compute := g.rowsOf(k)
	switch {
	case k.Kind == Linear && (matrices == 0 || g.outgrowsFloat32()):
		shared := g.vectors.centredOnFirst()
		return func() space { own := shared; return &own }, nil
	case matrices == 0:
		share := g.memory / int64(runtime.GOMAXPROCS(0))
		return func() space { return &rowSpace{fetch: newRowCache(n, share, compute).fetch} }, nil
	case matrices >= 2 && k.Kind != Precomputed:
		if g.distances == nil {
			g.distances = make([]float32, n*n)
			if err := fill(ctx, g.distances, n, g.rowsOf(Kernel{Kind: Linear})); err != nil {
				return nil, err
			}
		}
		if k.Kind == Linear {
			return wholeMatrix(g.distances, n), nil
		}
		compute = func(rows [][]float32, points []int32) {
			for i, p := range points {
				vec.Saturate(rows[i], g.distances[int(p)*n:], float32(2*k.Gamma))
			}
		}
	}
	g.matrix = resized(g.matrix, n*n)
	return wholeMatrix(g.matrix, n), fill(ctx, g.matrix, n, compute)
}

// outgrowsFloat32 reports whether rounding the linear kernel's matrix, which
// has no upper bound, could shift a decision value by a hundredth.
func (g *geometry) outgrowsFloat32() bool {
	const rounding = 1.0 / (1 << 25)
	farthest := 0.0
	for p := range g.points() {
		farthest = max(farthest, floats.Distance(g.vectors.RawRowView(p), g.vectors.RawRowView(0), 2))
	}
	return g.cost*rounding*farthest*farthest/2*math.Sqrt(float64(len(g.pointOf))) > 0.01
}

// rowsOf returns a function that computes rows of the kernel's H from the samples.
func (g *geometry) rowsOf(k Kernel) func(rows [][]float32, points []int32) {
	if k.Kind == Precomputed {
		return g.precomputedRows()
	}
	if g.vectors == nil {
		g.vectors = newVectors(g.x, g.layout)
	}
	return func(rows [][]float32, points []int32) {
		g.vectors.halfDistances(rows, points, g.vectors.panels)
		if k.Kind == RBF {
			for _, row := range rows {
				vec.Saturate(row, row, float32(2*k.Gamma))
			}
		}
	}
}

func (g *geometry) precomputedRows() func(rows [][]float32, points []int32) {
	halves := make([]float64, g.points())
	for p, sample := range g.sampleAt {
		halves[p] = snapped(g.x.At(int(sample), int(sample))) / 2
	}
	return func(rows [][]float32, points []int32) {
		values := make([]float64, len(g.pointOf))
		for i, p := range points {
			readRow(values, int(g.sampleAt[p]), g.x)
			for q, sample := range g.sampleAt {
				rows[i][q] = float32(halves[p] + halves[q] - snapped(values[sample]))
			}
		}
	}
}

// fill computes all rows of an n by n matrix.
func fill(ctx context.Context, matrix []float32, n int, compute func([][]float32, []int32)) error {
	const batch = vec.PanelWidth // which divides n
	return parallel.For(ctx, n/batch, func(block int) error {
		var rows [batch][]float32
		var points [batch]int32
		for i := range batch {
			p := block*batch + i
			rows[i], points[i] = matrix[p*n:][:n], int32(p)
		}
		compute(rows[:], points[:])
		return nil
	})
}

func wholeMatrix(matrix []float32, n int) func() space {
	fetch := func(rows [][]float32, points []int32) {
		for i, p := range points {
			rows[i] = matrix[int(p)*n:][:n]
		}
	}
	return func() space { return &rowSpace{fetch: fetch} }
}
