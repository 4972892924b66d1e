package classify

import (
	"math"

	"github.com/heatprint/heatprint/internal/vec"
)

// A poll combines, for a batch of samples, the decisions of the machines for all
// pairs of classes.
type poll struct {
	samples int

	// For each class, its votes from each sample and then its worst margins,
	// which are +Inf until it has taken part.
	counts []float64
}

func (p *poll) open(classes, samples int) {
	p.samples, p.counts = samples, resized(p.counts, 2*classes*samples)
	for class := range classes {
		counts := p.of(class)
		for k := range samples {
			counts[k], counts[samples+k] = 0, math.Inf(1)
		}
	}
}

func (p *poll) of(class int) []float64 { return p.counts[2*class*p.samples:][:2*p.samples] }

// vote counts the decision values scale × (bias - sums[k]). A positive one
// favours the first class.
func (p *poll) vote(classes [2]int, sums []float64, scale, bias float64) {
	vec.Vote(p.of(classes[0]), p.of(classes[1]), sums, scale, bias)
}

// unopposed counts the only class of a training set.
func (p *poll) unopposed(class int) {
	for i := range p.of(class) {
		p.of(class)[i] = 1
	}
}

// result returns the first class with the most votes for sample k, as LIBSVM does.
// A class's score is its worst margin against another, and the lowest if it
// took no part.
func (p *poll) result(k int, scores []float64) (winner int) {
	most, lowest := 0.0, 0.0
	for class := range scores {
		votes, margin := p.counts[2*class*p.samples+k], p.counts[(2*class+1)*p.samples+k]
		if votes > most {
			winner, most = class, votes
		}
		scores[class], lowest = margin, min(lowest, margin)
	}
	for class, margin := range scores {
		if math.IsInf(margin, 1) {
			scores[class] = lowest - 1
		}
	}
	return winner
}
