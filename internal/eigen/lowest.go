package eigen

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/lapack/gonum"

	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// Lowest is [Symmetric.Vectors] for the first count eigenpairs alone. For a few
// of them it costs little more than the eigenvalues do.
func (m *Symmetric) Lowest(ctx context.Context, count int) (values []float64, vectors [][]float64, err error) {
	var reflections [][]float64
	t, err := m.reduce(ctx, func(u []float64) { reflections = append(reflections, slices.Clone(u)) })
	if err != nil {
		return nil, nil, err
	}
	values, err = tridiagonal{slices.Clone(t.diagonal), slices.Clone(t.beside), t.scale}.values(ctx)
	if err != nil {
		return nil, nil, err
	}
	values = values[:count]
	for _, value := range values {
		x, err := t.vector(value/t.scale, vectors)
		if err != nil {
			return nil, nil, err
		}
		vectors = append(vectors, x)
	}
	for _, u := range slices.Backward(reflections) {
		for _, x := range vectors {
			vec.Axpy(-vec.Dot(u, x), u, x)
		}
	}
	return values, vectors, nil
}

// vector finds by inverse iteration a unit eigenvector for value that is
// orthogonal to the earlier ones, which may have the same value.
func (t tridiagonal) vector(value float64, earlier [][]float64) ([]float64, error) {
	n := len(t.diagonal)
	x, rng := make([]float64, n), seed.Rand(0, len(earlier))
	for i := range x {
		x[i] = rng.NormFloat64()
	}
	// Standing a little off the eigenvalue makes all of its copies grow alike.
	gap := 64 * math.Max(t.roundoff(), 0x1p-80)
	diagonal := make([]float64, n)
	for range 4 {
		for i, d := range t.diagonal {
			diagonal[i] = d - value + gap
		}
		if !(gonum.Implementation{}).Dgtsv(n, 1, slices.Clone(t.beside), diagonal, slices.Clone(t.beside), x, 1) {
			return nil, errors.New("inverse iteration met a singular matrix")
		}
		for _, y := range earlier {
			vec.Axpy(-vec.Dot(x, y), y, x)
		}
		vec.Scale(1/floats.Norm(x, 2), x)
	}
	return x, nil
}
