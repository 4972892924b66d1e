package classify

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/internal/vec"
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

	// By position, which counts through the points of both spans. Points outside
	// the training set have no room to move.
	sign, beta, slope []float64
	low, high         []float64
	rise, fall        []float64 // 0 where the coefficient can move that way, else -Inf

	moved bool // set whenever a coefficient changes

	set        workingSet
	subproblem subproblem
	points     []int32
	changes    []vec.Term
}

// tolerance is the gap, in units of the decision value, at which LIBSVM stops.
const tolerance = 1e-3

// start poses the problem for two classes with these weights by point, at β = 0.
func (s *solver) start(spans [2]span, weights []float64) {
	s.spans, s.cost = spans, math.Inf(1)
	n := spans[0].len() + spans[1].len()
	if len(s.beta) != n {
		for _, values := range []*[]float64{&s.sign, &s.beta, &s.slope, &s.low, &s.high, &s.rise, &s.fall} {
			*values = resized(*values, n)
		}
	}
	clear(s.beta)
	clear(s.slope)
	sign, low, high, rise, fall := s.sign[:n], s.low[:n], s.high[:n], s.rise[:n], s.fall[:n]
	for i, weight := range weights[spans[0].start:spans[0].end] {
		sign[i], low[i], high[i], rise[i], fall[i] = 1, 0, weight, barriers[oneIf(weight > 0)], barriers[0]
	}
	for k, weight := range weights[spans[1].start:spans[1].end] {
		i := spans[0].len() + k
		sign[i], low[i], high[i], rise[i], fall[i] = -1, -weight, 0, barriers[0], barriers[oneIf(weight > 0)]
	}
}

// point returns the point at a position.
func (s *solver) point(i int) int {
	return s.spans[0].start + i + oneIf(i >= s.spans[0].len())*(s.spans[1].start-s.spans[0].end)
}

// focus turns the space to the points at some positions.
func (s *solver) focus(positions []int32) {
	s.points = resized(s.points, len(positions))
	points := s.points
	for k, i := range positions {
		points[k] = int32(s.point(int(i)))
	}
	s.space.focus(points)
}

// place sets a coefficient, and leaves the slopes to the caller.
func (s *solver) place(i int, beta float64) {
	s.beta[i], s.rise[i], s.fall[i] = beta, barriers[oneIf(beta < s.high[i])], barriers[oneIf(beta > s.low[i])]
}

var barriers = [2]float64{math.Inf(-1), 0}

// solve finds the optimum for a cost, starting from the last solution. It
// reports false if it reached the limit on steps first.
func (s *solver) solve(ctx context.Context, cost float64) (converged bool, err error) {
	s.warmStart(cost)
	goal := tolerance / cost
	for steps := max(1_000_000, 1000*len(s.beta)); steps > 0; {
		top, bottom := vec.Extremes(s.slope, s.rise, s.fall)
		if top-bottom < goal {
			return true, nil
		}
		if err := ctx.Err(); err != nil {
			return false, err
		}
		positions := s.set.choose(s, top, bottom)
		s.focus(positions)
		s.subproblem.load(s, positions, (top+bottom)/2)
		// Closing a tenfold gap is enough: by then the set is out of date.
		taken := s.subproblem.improve(max(0.9*goal, (top-bottom)/10), 50*len(positions))
		if taken == 0 {
			break // the numbers are beyond float32
		}
		steps -= taken
		s.move(positions, s.subproblem.beta)
	}
	return false, nil
}

// move gives the positions in focus new coefficients.
func (s *solver) move(positions []int32, beta []float64) {
	s.changes, s.moved = resized(s.changes, len(positions)), true
	changes, count := s.changes, 0
	for k, i := range positions {
		change := beta[k] - s.beta[i]
		changes[count] = vec.Term{Row: k, Factor: change}
		count += oneIf(isNonzero(change))
	}
	for _, change := range changes[:count] {
		s.place(int(positions[change.Row]), beta[change.Row])
	}
	s.space.addRows(s.slope, s.spans, changes[:count])
}

// appendTerms appends, by point, the differences of β from base that are not zero.
func (s *solver) appendTerms(terms []vec.Term, base []float64) []vec.Term {
	count := len(terms)
	terms = slices.Grow(terms, len(s.beta))[:count+len(s.beta)]
	beta := s.beta
	for _, points := range s.spans {
		for i, b := range beta[:points.len()] {
			terms[count] = vec.Term{Row: points.start + i, Factor: b - base[i]}
			count += oneIf(isNonzero(b - base[i]))
		}
		beta, base = beta[points.len():], base[points.len():]
	}
	return terms[:count]
}

// bias returns the mean slope of the coefficients inside their bounds or, as
// LIBSVM does where there is none, the middle of the range that the rest allow.
func (s *solver) bias() float64 {
	// Rounding can leave a coefficient a hair off its bound. Counting it as
	// free would move the bias from the middle of that range to one end.
	const hair = 1e-9
	room := func(i int) (up, down bool) {
		margin := hair * (s.high[i] - s.low[i])
		return s.high[i]-s.beta[i] > margin, s.beta[i]-s.low[i] > margin
	}
	inside, sum, free := s.set.markFree(s), 0.0, 0
	for i := range inside.all {
		if up, down := room(i); up && down {
			sum, free = sum+s.slope[i], free+1
		}
	}
	if free > 0 {
		return sum / float64(free)
	}
	for i := range inside.all {
		up, down := room(i)
		s.rise[i], s.fall[i] = barriers[oneIf(up)], barriers[oneIf(down)]
	}
	top, bottom := vec.Extremes(s.slope, s.rise, s.fall)
	for i := range inside.all {
		s.rise[i], s.fall[i] = 0, 0
	}
	return (top + bottom) / 2
}
