package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/vec"
)

// warmStart moves the solver to a new cost, and to a good first guess for it.
// Guesses come from the training points alone.
func (s *solver) warmStart(cost float64) {
	previous, first := s.cost, math.IsInf(s.cost, 1)
	vec.Axpy(1/cost-1/previous, s.sign, s.slope)
	if s.cost = cost; first {
		s.saturate()
	}
	best := s.bestScale()
	switch {
	case first && best < 0.5: // worse than no guess at all
		s.scale(0)
	case best < min(1, 2*previous/cost) && !first: // the bounds hardly bind, so α hardly changes
		s.scale(best)
	}
}

// saturate puts the lighter class at its bounds, and as much weight of the
// other, evenly spread. For a low cost that is close to the optimum.
func (s *solver) saturate() {
	n, split := len(s.beta), s.spans[0].len()
	totals := [2]float64{floats.Sum(s.high), -floats.Sum(s.low)}
	target := min(totals[0], totals[1])
	s.set.positions, s.subproblem.beta = resized(s.set.positions, n), resized(s.subproblem.beta, n)
	moved, beta := s.set.positions[:0], s.subproblem.beta[:0]
	for side, positions := range [2]span{{0, split}, {split, n}} {
		seen, used, pace := 0.0, 0.0, target/totals[side]
		for i := positions.start; i < positions.end && used < target; i++ {
			share := s.high[i] - s.low[i]
			if seen += share; share > 0 && used < seen*pace {
				if share > target-used {
					share = target - used
				}
				used += share
				moved, beta = append(moved, int32(i)), append(beta, s.sign[i]*share)
			}
		}
	}
	for positions := range slices.Chunk(moved, maxWorkingSet) {
		s.focus(positions)
		s.move(positions, beta)
		beta = beta[len(positions):]
	}
}

// bestScale returns the multiple of β with the highest objective, bounds aside.
func (s *solver) bestScale() float64 {
	linear := vec.Dot(s.beta, s.sign) / s.cost
	if quadratic := linear - vec.Dot(s.beta, s.slope); quadratic > 0 {
		return linear / quadratic
	}
	return math.Inf(1)
}

func (s *solver) scale(factor float64) {
	s.moved = true
	for i, sign := range s.sign {
		pull := sign / s.cost
		s.slope[i] = pull + factor*(s.slope[i]-pull)
		s.place(i, factor*s.beta[i])
	}
}
