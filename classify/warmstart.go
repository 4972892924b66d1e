package classify

import "math"

// warmStart moves the solver to a new cost, and to a good first guess for it.
// Guesses come from the training points alone.
func (s *solver) warmStart(cost float64) {
	first := math.IsInf(s.cost, 1)
	for side, points := range s.spans {
		shift := sign(side) * (1/cost - 1/s.cost)
		for p := points.start; p < points.end; p++ {
			s.slope[p] += shift
		}
	}
	previous := s.cost
	s.cost = cost
	if first {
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

func sign(side int) float64 { return float64(1 - 2*side) }

// saturate puts the lighter class at its bounds, and as much weight of the
// other, evenly spread. For a low cost that is close to the optimum.
func (s *solver) saturate() {
	var totals [2]float64
	for side, points := range s.spans {
		for p := points.start; p < points.end; p++ {
			totals[side] += s.high[p] - s.low[p]
		}
	}
	target := min(totals[0], totals[1])
	var moved []int32
	var beta []float64
	for side, points := range s.spans {
		seen, used := 0.0, 0.0
		for p := points.start; p < points.end; p++ {
			weight := s.high[p] - s.low[p]
			seen += weight
			if weight > 0 && used < target && used < seen*(target/totals[side]) {
				share := min(weight, target-used)
				used += share
				moved, beta = append(moved, int32(p)), append(beta, sign(side)*share)
			}
		}
	}
	for start := 0; start < len(moved); start += maxWorkingSet {
		end := min(start+maxWorkingSet, len(moved))
		s.space.focus(moved[start:end])
		s.move(moved[start:end], beta[start:end])
	}
}

// bestScale returns the multiple of β with the highest objective, bounds aside.
func (s *solver) bestScale() float64 {
	var linear, quadratic float64
	for side, points := range s.spans {
		pull := sign(side) / s.cost
		for p := points.start; p < points.end; p++ {
			linear += s.beta[p] * pull
			quadratic += s.beta[p] * (pull - s.slope[p])
		}
	}
	if quadratic <= 0 {
		return math.Inf(1)
	}
	return linear / quadratic
}

func (s *solver) scale(factor float64) {
	for side, points := range s.spans {
		pull := sign(side) / s.cost
		for p := points.start; p < points.end; p++ {
			s.slope[p] = pull + factor*(s.slope[p]-pull)
			s.place(p, factor*s.beta[p])
		}
	}
}
