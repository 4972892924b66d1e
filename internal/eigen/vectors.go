package eigen

import (
	"cmp"
	"context"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// Vectors returns the eigenvalues in rising order, and orthonormal eigenvectors:
// vectors[i] belongs to values[i].
func (m *Symmetric) Vectors(ctx context.Context) (values []float64, vectors [][]float64, err error) {
	b := basis{n: m.n, reflections: make([]float64, 0, m.n*(m.n-1)/2)}
	t, err := m.reduce(ctx, func(u []float64) { b.reflections = append(b.reflections, u...) })
	if err != nil {
		return nil, nil, err
	}
	if err := b.reflect(ctx); err != nil {
		return nil, nil, err
	}
	err = t.iterate(ctx, t.roundoff(), func(first, last int) error {
		b.steps = append(b.steps, [2]int{first, last})
		b.rotations = stepWithRotations(t.diagonal[first:last+1], t.beside[first:last], b.rotations)
		if len(b.steps) < stepsPerPass {
			return nil
		}
		return b.rotate(ctx)
	})
	if err == nil {
		err = b.rotate(ctx)
	}
	if err != nil {
		return nil, nil, err
	}

	order := make([]int, m.n)
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(t.diagonal[i], t.diagonal[j]) })
	values, vectors = make([]float64, m.n), make([][]float64, m.n)
	all := make([]float64, m.n*m.n)
	for rank, i := range order {
		values[rank], vectors[rank] = t.diagonal[i], all[rank*m.n:][:m.n:m.n]
		for s, strip := range b.strips {
			copy(vectors[rank][s*vec.StripWidth:], strip[i][:])
		}
	}
	return values, vectors, nil
}

// stepsPerPass is how many QR steps are applied to a strip while it is in the cache.
const stepsPerPass = 64

// A basis is the identity matrix, to whose rows every transformation of the
// solver is applied, so that they end as the eigenvectors. Columns do not mix,
// so it is kept as independent strips.
type basis struct {
	n      int
	strips [][]vec.StripRow

	// What has yet to be applied.
	reflections []float64 // of lengths n-1, n-2 and so on
	steps       [][2]int  // the first and last row of each QR step
	rotations   []vec.Rotation
}

func (b *basis) reflect(ctx context.Context) error {
	b.strips = make([][]vec.StripRow, (b.n+vec.StripWidth-1)/vec.StripWidth)
	return parallel.For(ctx, len(b.strips), func(s int) error {
		strip := make([]vec.StripRow, b.n)
		for i := s * vec.StripWidth; i < min(b.n, (s+1)*vec.StripWidth); i++ {
			strip[i][i%vec.StripWidth] = 1
		}
		for rest, length := b.reflections, b.n-1; length > 0; rest, length = rest[length:], length-1 {
			vec.Reflect(strip, rest[:length])
		}
		b.strips[s] = strip
		return nil
	})
}

func (b *basis) rotate(ctx context.Context) error {
	err := parallel.For(ctx, len(b.strips), func(s int) error {
		rest := b.rotations
		for _, step := range b.steps {
			count := step[1] - step[0]
			vec.Rotate(b.strips[s][step[0]:], rest[:count])
			rest = rest[count:]
		}
		return nil
	})
	b.steps, b.rotations = b.steps[:0], b.rotations[:0]
	return err
}
