package classify

import (
	"math/bits"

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
	marks           []uint64
}

type candidate struct {
	urge  float32
	point int32
}

// choose returns the set in rising order. top and bottom are the solver's extremes.
func (w *workingSet) choose(s *solver, top, bottom float64) []int32 {
	n := len(s.slope)
	w.points, w.rising, w.falling = resized(w.points, n), resized(w.rising, n), resized(w.falling, n)
	free, rising, falling := w.points, w.rising, w.falling
	var frees, rises, falls int
	for _, points := range s.spans {
		rise, fall := s.rise[points.start:points.end], s.fall[points.start:points.end]
		// Each point is written to all three lists and kept in at most one, since
		// branches on it could not be predicted.
		for i, slope := range s.slope[points.start:points.end] {
			p, up, down := int32(points.start+i), slope+rise[i]-bottom, top-slope+fall[i]
			free[frees], rising[rises], falling[falls] = p, candidate{float32(up), p}, candidate{float32(down), p}
			inside := oneIf(rise[i]+fall[i] >= 0)
			frees, rises, falls = frees+inside, rises+oneIf(up > 0)&^inside, falls+oneIf(down > 0)&^inside
		}
	}
	free, rising, falling = free[:frees], rising[:rises], falling[:falls]

	quota := newcomers
	if frees+2*quota > maxWorkingSet { // too many are free, so they compete with the rest
		for _, p := range free {
			if up, down := s.slope[p]-bottom, top-s.slope[p]; up > down {
				rising = append(rising, candidate{float32(up), p})
			} else {
				falling = append(falling, candidate{float32(down), p})
			}
		}
		free, quota = free[:0], maxWorkingSet/2
	}
	for _, candidates := range [][]candidate{rising, falling} {
		for _, c := range keenest(candidates, quota) {
			free = append(free, c.point)
		}
	}
	return w.sorted(free, n)
}

// sorted puts different points, all below n, in rising order.
func (w *workingSet) sorted(points []int32, n int) []int32 {
	w.marks = resized(w.marks, n/64+1)
	clear(w.marks)
	for _, p := range points {
		w.marks[p>>6] |= 1 << (p & 63)
	}
	points = points[:0]
	for word, marks := range w.marks {
		for ; marks != 0; marks &= marks - 1 {
			points = append(points, int32(word<<6+bits.TrailingZeros64(marks)))
		}
	}
	return points
}

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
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
