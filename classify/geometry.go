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

// A geometry opens the space of one kernel after another on a learner's samples.
// It keeps the whole matrix H if the memory allows, and reuses it for the next.
type geometry struct {
	*svmLearner
	*workspace
	several bool // kernels will be opened

	vectors      *vectors
	hasDistances bool
}

// open returns a function that makes a space for each goroutine. The spaces
// are valid until the next call.
func (g *geometry) open(ctx context.Context, k Kernel) (func() space, error) {
	if g.ready != nil {
		return g.ready, nil
	}
	n := g.layout.points()
	matrices := matricesIn(g.grid.Memory, n)
	if k.Kind != Precomputed && g.vectors == nil {
		g.vectors = pointVectors(g.x, g.layout)
	}
	switch {
	case k.Kind == Linear && (matrices == 0 || g.outgrowsFloat32()):
		shared := g.vectors.centredOnFirst()
		return func() space { own := shared; return &own }, nil
	case matrices == 0:
		share, compute := g.grid.Memory/int64(runtime.GOMAXPROCS(0)), g.rowsOf(k)
		return func() space { return cachedSpace(n, share, compute) }, nil
	case k.Kind == Precomputed:
		return wholeMatrix(&g.matrix), g.fillRows(ctx, g.rowsOf(k))
	case matrices == 1 || !g.several:
		return wholeMatrix(&g.matrix), g.vectors.fill(ctx, &g.matrix, func(row []float32) { k.fromLinear(row, row) })
	}
	if !g.hasDistances {
		if err := g.vectors.fill(ctx, &g.distances, func([]float32) {}); err != nil {
			return nil, err
		}
		g.hasDistances = true
	}
	if k.Kind == Linear {
		return wholeMatrix(&g.distances), nil
	}
	return wholeMatrix(&g.matrix), g.fillRows(ctx, func(rows [][]float32, points []int32) {
		for i, p := range points {
			k.fromLinear(rows[i], g.distances.row(int(p)))
		}
	})
}

// fromLinear turns values of the linear kernel's H into k's. If k is linear,
// dst must be the same slice.
func (k Kernel) fromLinear(dst, linear []float32) {
	if k.Kind == RBF {
		vec.Saturate(dst, linear, float32(2*k.Gamma))
	}
}

// outgrowsFloat32 reports whether rounding the linear kernel's matrix, which
// has no upper bound, could shift a decision value by a hundredth.
func (g *geometry) outgrowsFloat32() bool {
	const rounding = 1.0 / (1 << 25)
	farthest := 0.0
	for p := range g.layout.points() {
		farthest = max(farthest, floats.Distance(g.vectors.RawRowView(p), g.vectors.RawRowView(0), 2))
	}
	return floats.Max(g.grid.Costs)*rounding*farthest*farthest/2*math.Sqrt(float64(len(g.labels.Of))) > 0.01
}

// rowsOf returns a function that computes rows of the kernel's H from the samples.
func (g *geometry) rowsOf(k Kernel) rowFunc {
	if k.Kind != Precomputed {
		return func(rows [][]float32, points []int32) {
			g.vectors.halfDistances(rows, points, g.vectors.panels)
			for _, row := range rows {
				k.fromLinear(row, row)
			}
		}
	}
	sampleAt := g.layout.sampleAt
	halves := make([]float64, len(sampleAt))
	for p, sample := range sampleAt {
		halves[p] = snapped(g.x.At(int(sample), int(sample))) / 2
	}
	return func(rows [][]float32, points []int32) {
		values := make([]float64, len(g.labels.Of))
		for i, p := range points {
			mat.Row(values, int(sampleAt[p]), g.x)
			for q, sample := range sampleAt {
				rows[i][q] = float32(halves[p] + halves[q] - snapped(values[sample]))
			}
		}
	}
}

// fillRows computes all rows of g.matrix.
func (g *geometry) fillRows(ctx context.Context, compute rowFunc) error {
	const batch = vec.PanelWidth // which divides n
	n := g.layout.points()
	g.matrix.reshape(n, n)
	return parallel.For(ctx, n/batch, func(block int) error {
		var rows [batch][]float32
		points := span{block * batch, (block + 1) * batch}.points()
		for i, p := range points {
			rows[i] = g.matrix.row(int(p))
		}
		compute(rows[:], points)
		return nil
	})
}

func wholeMatrix(matrix *square) func() space {
	locate := func(rows []int, points []int32) {
		for k, p := range points {
			rows[k] = int(p)
		}
	}
	return func() space { return &rowSpace{matrix: matrix, locate: locate} }
}
