package classify

import (
	"math/bits"

	"gonum.org/v1/gonum/floats"
)

// A cut parts a node's samples between two ranks of a column.
type cut struct {
	column       int32
	below, above uint32

	// purity is the sum over both sides of Σ (class weight)² / weight, which rises
	// as Gini impurity falls. It is 0 for no cut.
	purity float64
}

// A sweep visits a node's samples in the order of their ranks. It chains the
// samples of each rank, and finds the ranks in use through two levels of bits.
type sweep struct {
	first       []int32 // by rank: one more than the position of a sample, or 0
	next        []int32 // by position, likewise
	all, listed []int32 // every position, and those that are not zero
	used, words []uint64
	below       []float64 // by class
}

func (s *sweep) prepare(samples, classes int) {
	if len(s.first) != samples {
		*s = sweep{
			first: make([]int32, samples), next: make([]int32, samples), all: upTo[int32](samples), listed: make([]int32, samples),
			used: make([]uint64, samples>>6+1), words: make([]uint64, samples>>12+1), below: make([]float64, classes),
		}
	}
}

// toChain returns the positions of the samples to sweep. Where most have the
// lowest rank, as with the zeros of histograms, the sweep starts past those.
func (s *sweep) toChain(column *rankedColumn, samples []drawnSample) []int32 {
	if column.sparse {
		ranks, listed, count := column.ranks, s.listed[:len(samples)], 0
		for i := range samples {
			listed[count] = int32(i)
			count += oneIf(ranks[samples[i].sample] > 0)
		}
		if 2*count <= len(samples) {
			return listed[:count]
		}
	}
	return s.all[:len(samples)]
}

// A crowd is the samples at a node.
type crowd struct {
	samples []drawnSample
	totals  []float64 // the weight of each class

	weight, squares float64 // the sum of the totals, and of their squares
}

func newCrowd(samples []drawnSample, totals []float64) crowd {
	return crowd{samples, totals, floats.Sum(totals), floats.Dot(totals, totals)}
}

// cutColumn returns the best cut of one column if it is purer than floor, and
// whether the column varies at all.
func (s *sweep) cutColumn(column *rankedColumn, c *crowd, minLeaf int, floor float64) (best cut, varies bool) {
	samples, totals := c.samples, c.totals
	ranks, listed := column.ranks, s.toChain(column, samples)
	if len(listed) == 0 {
		return best, false
	}
	passed, previous := len(samples)-len(listed), uint32(0)

	first, next, used, below := s.first, s.next[:len(samples)], s.used, s.below
	for _, i := range listed {
		rank := ranks[samples[i].sample]
		next[i], first[rank] = first[rank], i+1
		used[rank>>6] |= 1 << (rank & 63)
		s.words[rank>>12] |= 1 << (rank >> 6 & 63)
	}
	lowWeight, lowSquares, highWeight, highSquares := 0.0, 0.0, c.weight, c.squares
	if clear(below); passed > 0 {
		copy(below, totals)
		for _, i := range listed {
			below[samples[i].class] -= samples[i].weight
		}
		highWeight, highSquares = 0, 0
		for class, low := range below {
			high := totals[class] - low
			lowWeight, lowSquares = lowWeight+low, lowSquares+low*low
			highWeight, highSquares = highWeight+high, highSquares+high*high
		}
	}
	for block, words := range s.words {
		for ; words != 0; words &= words - 1 {
			word := block<<6 + bits.TrailingZeros64(words)
			for set := used[word]; set != 0; set &= set - 1 {
				rank := uint32(word<<6 + bits.TrailingZeros64(set))
				varies = passed > 0
				if lowSquares*highWeight+highSquares*lowWeight > floor*lowWeight*highWeight &&
					passed >= minLeaf && len(samples)-passed >= minLeaf {
					best = cut{below: previous, above: rank, purity: lowSquares/lowWeight + highSquares/highWeight}
					floor = best.purity
				}
				for i := first[rank]; i != 0; i = next[i-1] {
					class, weight := samples[i-1].class, samples[i-1].weight
					growth := 2*below[class] + weight
					lowSquares += weight * growth
					highSquares += weight * (growth - 2*totals[class])
					lowWeight, highWeight = lowWeight+weight, highWeight-weight
					below[class] += weight
					passed++
				}
				first[rank], previous = 0, rank
			}
			used[word] = 0
		}
		s.words[block] = 0
	}
	return best, varies
}
