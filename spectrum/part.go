package spectrum

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// A part is what is known of the spectrum of one block, or of several.
type part struct {
	values  []float64 // eigenvalues
	moments []float64 // of the positive eigenvalues of blocks that have no values
	lowest  []float64 // the smallest of those

	estimated bool
	variance  float64
}

// solve adds up the parts that solver finds for each block, and sorts the values.
func (f *folding) solve(ctx context.Context, solver func(block int) (part, error)) (part, error) {
	parts := make([]part, len(f.blocks))
	task := func(i int) (err error) {
		parts[i], err = solver(i)
		return err
	}
	loop := parallel.Loop{Count: len(parts)}
	if len(parts) > 1 {
		loop.Cost = func(i int) float64 { return float64(f.blocks[i].size()) }
	}
	if err := loop.Run(ctx, task); err != nil {
		return part{}, err
	}
	all := part{values: append(make([]float64, 0, len(f.known)+len(parts)), f.known...)}
	for _, p := range parts {
		all.values = append(all.values, p.values...)
		if p.moments != nil {
			all.values, all.lowest = append(all.values, 0), append(all.lowest, p.lowest...)
			all.moments = add(all.moments, p.moments)
			all.estimated, all.variance = all.estimated || p.estimated, all.variance+p.variance
		}
	}
	slices.Sort(all.values)
	return all, nil
}

func (p part) spectrum(series *series, size int) *Spectrum {
	s := &Spectrum{
		measure: counted(p.values, len(p.moments)), size: size,
		complete: p.moments == nil, needs: series.needs, estimated: p.estimated, variance: p.variance,
	}
	if !s.complete {
		first, _ := slices.BinarySearch(s.points, smallestPositive)
		s.lowest = append(s.expand(first, min(s.needs.Lowest, size)), p.lowest...)
		slices.Sort(s.lowest)
		rule := series.quadrature(p.moments)
		s.points, s.weights = append(s.points, rule.points...), append(s.weights, rule.weights...)
	}
	return s
}

// add adds x to sum, which may be nil at first, and returns it.
func add(sum, x []float64) []float64 {
	if sum == nil {
		return slices.Clone(x)
	}
	vec.Axpy(1, x, sum)
	return sum
}
