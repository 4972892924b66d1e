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
	positions  []int32
	chosen     bitSet
	wanting    [2]bitSet // to rise, and to fall
	candidates []candidate
}

type candidate struct {
	urge     float32
	position int32
}

// A bitSet holds positions, as [vec.MarkAbove] marks them.
type bitSet []uint64

func (b *bitSet) mark(a float64, x, y []float64, level float64) bitSet {
	*b = resized(*b, (len(x)+63)/64)
	vec.MarkAbove(*b, a, x, y, level)
	return *b
}

func (b bitSet) add(i int) { b[i>>6] |= 1 << (i & 63) }

func (b bitSet) len() (count int) {
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

// all yields the positions in rising order.
func (b bitSet) all(yield func(int) bool) {
	for at, word := range b {
		for ; word != 0; word &= word - 1 {
			if !yield(at<<6 + bits.TrailingZeros64(word)) {
				return
			}
		}
	}
}

// markFree starts a set with the coefficients that are inside their bounds.
func (w *workingSet) markFree(s *solver) bitSet { return w.chosen.mark(1, s.rise, s.fall, -1) }

// choose returns the set in rising order. top and bottom are the solver's extremes.
func (w *workingSet) choose(s *solver, top, bottom float64) []int32 {
	chosen, slope := w.markFree(s), s.slope
	rising, falling := w.wanting[0].mark(1, slope, s.rise, bottom), w.wanting[1].mark(-1, slope, s.fall, -top)
	for at, free := range chosen {
		rising[at], falling[at] = rising[at]&^free, falling[at]&^free
	}
	quota := newcomers
	if chosen.len()+2*quota > maxWorkingSet { // too many are free, so they compete with the rest
		for i := range chosen.all {
			w.wanting[oneIf(slope[i]-bottom <= top-slope[i])].add(i)
		}
		clear(chosen)
		quota = maxWorkingSet / 2
	}
	w.admit(rising, quota, 1, slope, bottom)
	w.admit(falling, quota, -1, slope, top)

	positions := w.positions[:0]
	for i := range chosen.all {
		positions = append(positions, int32(i))
	}
	w.positions = positions
	return positions
}

// admit adds to the set at most quota of those that want to move in a direction:
// the ones whose slopes are farthest from the opposite extreme.
func (w *workingSet) admit(wanting bitSet, quota int, direction float64, slope []float64, extreme float64) {
	if wanting.len() <= quota {
		for at, word := range wanting {
			w.chosen[at] |= word
		}
		return
	}
	candidates := w.candidates[:0]
	for i := range wanting.all {
		candidates = append(candidates, candidate{float32(direction * (slope[i] - extreme)), int32(i)})
	}
	w.candidates = candidates
	for _, c := range keenest(candidates, quota) {
		w.chosen.add(int(c.position))
	}
}

// keenest returns the count candidates with the highest urge, by Hoare's selection.
func keenest(candidates []candidate, count int) []candidate {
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
