package eigen

import (
	"cmp"
	"context"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// A Decomposition holds a matrix's eigenvalues, and the transformations that made
// it diagonal. Undoing those on a unit vector gives an eigenvector, so each one
// costs time only if it is asked for.
type Decomposition struct {
	Values []float64 // in rising order

	rows        []int     // where each value is on the diagonal
	reflections []float64 // of lengths n-1, n-2 and so on
	steps       []step    // the latest first
}

// A step is a QR step on the rows up to last, with its rotations from that row down.
type step struct {
	last      int
	rotations []vec.Rotation
}

// Decompose solves m. The result shares no memory with it.
func (m *Symmetric) Decompose(ctx context.Context) (*Decomposition, error) {
	n := m.n
	d := &Decomposition{Values: make([]float64, n), rows: make([]int, n), reflections: make([]float64, 0, n*(n-1)/2)}
	t, err := m.reduce(ctx, func(u []float64) { d.reflections = append(d.reflections, u...) })
	if err != nil {
		return nil, err
	}
	var room []vec.Rotation
	d.steps = make([]step, 0, 2*n)
	err = t.iterate(ctx, t.roundoff(), func(first, last int) {
		if cap(room) < last-first {
			room = make([]vec.Rotation, 0, n*(n/8+2))
		}
		rotations := stepWithRotations(t.diagonal[first:last+1], t.beside[first:last], room)
		slices.Reverse(rotations)
		d.steps, room = append(d.steps, step{last, rotations}), rotations[len(rotations):]
	})
	if err != nil {
		return nil, err
	}
	slices.Reverse(d.steps)
	for i := range d.rows {
		d.rows[i] = i
	}
	slices.SortStableFunc(d.rows, func(i, j int) int { return cmp.Compare(t.diagonal[i], t.diagonal[j]) })
	for rank, row := range d.rows {
		d.Values[rank] = t.diagonal[row]
	}
	return d, nil
}

// Vectors returns the eigenvalues in rising order, and orthonormal eigenvectors:
// vectors[i] belongs to values[i].
func (m *Symmetric) Vectors(ctx context.Context) (values []float64, vectors [][]float64, err error) {
	d, err := m.Decompose(ctx)
	if err != nil {
		return nil, nil, err
	}
	ranks := make([]int, m.n)
	for i := range ranks {
		ranks[i] = i
	}
	vectors, err = d.Vectors(ctx, ranks)
	return d.Values, vectors, err
}

// Vectors returns the unit eigenvector of Values[rank] for each of the ranks. A
// vector does not depend on which others are asked for.
func (d *Decomposition) Vectors(ctx context.Context, ranks []int) ([][]float64, error) {
	n, vectors := len(d.rows), make([][]float64, len(ranks))
	row := func(i int) int { return d.rows[ranks[i]] }
	order := make([]int, len(ranks))
	for i := range order {
		order[i] = i
	}
	// Vectors that start near each other are first touched by the same steps.
	slices.SortFunc(order, func(i, j int) int { return row(i) - row(j) })
	batches := slices.Collect(slices.Chunk(order, vec.StripWidth))
	err := parallel.For(ctx, len(batches), func(task int) error {
		// The rotations run down the rows, and so see the strip upside down.
		batch, strip := batches[task], make([]vec.StripRow, n)
		for column, i := range batch {
			strip[n-1-row(i)][column] = 1
		}
		first, _ := slices.BinarySearchFunc(d.steps, row(batch[0]), func(s step, row int) int { return s.last - row })
		for steps := range slices.Chunk(d.steps[first:], stepsPerWave) {
			rotate(strip, steps)
		}
		slices.Reverse(strip)
		for rest, length := d.reflections, 1; length < n; rest, length = rest[:len(rest)-length], length+1 {
			vec.Reflect(strip, rest[len(rest)-length:])
		}
		all := make([]float64, len(batch)*n)
		for column, i := range batch {
			vectors[i] = all[column*n:][:n:n]
			for r := range strip {
				vectors[i][r] = strip[r][column] + 0 // the sign of a zero depends on the rest of the batch
			}
		}
		return nil
	})
	return vectors, err
}

// A wave's rows stay in the first-level cache while all its steps pass over them.
const stepsPerWave, rowsPerWave = 16, 128

// rotate applies steps to an upside-down strip, a few rows at a time. Each step
// stays one row behind the step before it, which is then done with those rows.
func rotate(strip []vec.StripRow, steps []step) {
	for top := 0; top < len(strip)+len(steps); top += rowsPerWave {
		for lag, s := range steps {
			start := len(strip) - 1 - s.last
			first, end := max(top-lag-start, 0), min(top+rowsPerWave-lag-start, len(s.rotations))
			if first < end {
				vec.Rotate(strip[start+first:], s.rotations[first:end])
			}
		}
	}
}
