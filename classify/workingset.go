package classify

import (
	"slices"

	"github.com/heatprint/heatprint/internal/vec"
)

const (
	maxWorkingSet = vec.MaxSearch
	newcomers     = 48 // taken from the bounds in each direction
)

// A workingSet chooses the coefficients that the next round may move: those
// inside their bounds, and those at a bound that most want to leave it.
type workingSet struct {
	points          []int32
	rising, falling []candidate
}

type candidate struct {
	urge  float32
	point int32
}

// choose returns the set in rising order. top and bottom are the solver's extremes.
func (w *workingSet) choose(s *solver, top, bottom float64) []int32 {
	w.points, w.rising, w.falling = w.points[:0], w.rising[:0], w.falling[:0]
	for _, points := range s.spans {
		for p := points.start; p < points.end; p++ {
			switch slope := s.slope[p]; {
			case s.rise[p]+s.fall[p] == 0:
				w.points = append(w.points, int32(p))
			case slope+s.rise[p] > bottom:
				w.rising = append(w.rising, candidate{float32(slope - bottom), int32(p)})
			case slope-s.fall[p] < top:
				w.falling = append(w.falling, candidate{float32(top - slope), int32(p)})
			}
		}
	}
	quota := newcomers
	if len(w.points)+2*quota > maxWorkingSet {
		// Too many are free: they compete with the rest.
		for _, p := range w.points {
			if slope := s.slope[p]; slope-bottom > top-slope {
				w.rising = append(w.rising, candidate{float32(slope - bottom), p})
			} else {
				w.falling = append(w.falling, candidate{float32(top - slope), p})
			}
		}
		w.points, quota = w.points[:0], maxWorkingSet/2
	}
	for _, candidates := range [][]candidate{w.rising, w.falling} {
		for _, c := range keenest(candidates, quota) {
			w.points = append(w.points, c.point)
		}
	}
	slices.Sort(w.points)
	return w.points
}

// keenest returns the count candidates with the highest urge, by Hoare's selection.
func keenest(candidates []candidate, count int) []candidate {
	if len(candidates) <= count {
		return candidates
	}
	for low, high := 0, len(candidates)-1; low < high; {
		pivot := candidates[count].urge
		i, j := low, high
		for i <= j {
			for candidates[i].urge > pivot {
				i++
			}
			for candidates[j].urge < pivot {
				j--
			}
			if i <= j {
				candidates[i], candidates[j] = candidates[j], candidates[i]
				i, j = i+1, j-1
			}
		}
		if j < count {
			low = i
		}
		if count < i {
			high = j
		}
	}
	return candidates[:count]
}
