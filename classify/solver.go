package classify

import (
	"context"
	"math"
)

// The solver finds a C-SVC for two classes. With signs y and coefficients
// β = yα/C, the dual problem is
//
//	maximize    Σ yᵢβᵢ / C + ½ Σ βᵢβⱼHᵢⱼ
//	subject to  Σ βᵢ = 0,  0 ≤ yᵢβᵢ ≤ weightᵢ
//
// where Hᵢⱼ = (Kᵢᵢ + Kⱼⱼ)/2 - Kᵢⱼ is half the squared distance in the kernel's
// feature space. Since Σ βᵢ = 0, that is LIBSVM's problem, and the decision
// value of x is C (bias - Σ βⱼH(x, j)). Unlike K, H keeps its precision in
// float32 when points are close, and β stays feasible when C changes.
//
// The objective's slope along βᵢ is yᵢ/C + Σ βⱼHᵢⱼ. A solution is optimal when no
// coefficient that can rise has a higher slope than one that can fall; that
// difference is the gap. Each round picks a working set, improves it in
// float32 (see subproblem), and brings all slopes up to date in float64.
type solver struct {
	space space
	spans [2]span // the positive class, then the negative
	cost  float64

	// By point. Points outside the training set have no room to move.
	beta, slope []float64
	low, high   []float64
	rise, fall  []float64 // 0 where the coefficient can move that way, else -Inf

	set        workingSet
	subproblem subproblem
	changes    []float64
}

// tolerance is the gap, in units of the decision value, at which LIBSVM stops.
const tolerance = 1e-3

// start poses the problem for two classes with these weights, at β = 0.
func (s *solver) start(spans [2]span, weights []float64) {
	s.spans, s.cost = spans, math.Inf(1)
	for _, values := range []*[]float64{&s.beta, &s.slope, &s.low, &s.high, &s.rise, &s.fall} {
		*values = resized(*values, len(weights))
	}
	for side, points := range spans {
		for p := points.start; p < points.end; p++ {
			s.low[p], s.high[p] = 0, weights[p]
			if side == 1 {
				s.low[p], s.high[p] = -weights[p], 0
			}
			s.slope[p] = 0
			s.place(p, 0)
		}
	}
}

// place sets a coefficient, and leaves the slopes to the caller.
func (s *solver) place(p int, beta float64) {
	s.beta[p] = beta
	s.rise[p], s.fall[p] = barriers[oneIf(beta < s.high[p])], barriers[oneIf(beta > s.low[p])]
}

var barriers = [2]float64{math.Inf(-1), 0}

// solve finds the optimum for a cost, starting from the last solution. It
// reports false if it reached the limit on steps first.
func (s *solver) solve(ctx context.Context, cost float64) (converged bool, err error) {
	s.warmStart(cost)
	goal := tolerance / cost
	steps := max(1_000_000, 1000*(s.spans[0].len()+s.spans[1].len()))
	for steps > 0 {
		if err := ctx.Err(); err != nil {
			return false, err
		}
		top, bottom := s.extremes()
		if top-bottom < goal {
			return true, nil
		}
		points := s.set.choose(s, top, bottom)
		s.space.focus(points)
		s.subproblem.load(s, points, (top+bottom)/2)
		// Closing a tenfold gap is enough: by then the set is out of date.
		taken := s.subproblem.improve(max(0.9*goal, (top-bottom)/10), 50*len(points))
		if taken == 0 {
			break // the numbers are beyond float32
		}
		steps -= taken
		s.move(points, s.subproblem.beta)
	}
	return false, nil
}

// move gives the points in focus new coefficients.
func (s *solver) move(points []int32, beta []float64) {
	s.changes = resized(s.changes, len(points))
	for k, p := range points {
		if s.changes[k] = beta[k] - s.beta[p]; s.changes[k] != 0 {
			s.place(int(p), beta[k])
		}
	}
	s.space.addRows(s.slope, s.spans, s.changes)
}

// extremes returns the highest slope of a coefficient that can rise, and the
// lowest of one that can fall.
func (s *solver) extremes() (top, bottom float64) {
	top, bottom = math.Inf(-1), math.Inf(1)
	for _, points := range s.spans {
		rise, fall := s.rise[points.start:points.end], s.fall[points.start:points.end]
		for i, slope := range s.slope[points.start:points.end] {
			if v := slope + rise[i]; v > top {
				top = v
			}
			if v := slope - fall[i]; v < bottom {
				bottom = v
			}
		}
	}
	return top, bottom
}

// bias returns the mean slope of the coefficients inside their bounds or, as
// LIBSVM does where there is none, the middle of the range that the rest allow.
func (s *solver) bias() float64 {
	// Rounding can leave a coefficient a hair off its bound. Counting it as
	// free would move the bias from the middle of that range to one end.
	const hair = 1e-9
	room := func(p int) (up, down int) {
		margin := hair * (s.high[p] - s.low[p])
		return oneIf(s.high[p]-s.beta[p] > margin), oneIf(s.beta[p]-s.low[p] > margin)
	}
	sum, free := 0.0, 0
	for _, points := range s.spans {
		for p := points.start; p < points.end; p++ {
			if s.rise[p]+s.fall[p] >= 0 {
				up, down := room(p)
				sum, free = sum+float64(up&down)*s.slope[p], free+up&down
			}
		}
	}
	if free > 0 {
		return sum / float64(free)
	}
	top, bottom := math.Inf(-1), math.Inf(1)
	for _, points := range s.spans {
		for p := points.start; p < points.end; p++ {
			up, down := room(p)
			if up&oneIf(s.slope[p] > top) != 0 {
				top = s.slope[p]
			}
			if down&oneIf(s.slope[p] < bottom) != 0 {
				bottom = s.slope[p]
			}
		}
	}
	return (top + bottom) / 2
}
