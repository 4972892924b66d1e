package classify

import "math"

// A poll combines, for one sample, the decisions of the machines for all pairs of classes.
type poll struct {
	votes   []int
	margins []float64 // each class's worst; +Inf until it has taken part
}

func newPoll(classes int) *poll {
	return &poll{votes: make([]int, classes), margins: make([]float64, classes)}
}

func (p *poll) open() {
	for class := range p.votes {
		p.votes[class], p.margins[class] = 0, math.Inf(1)
	}
}

// vote counts a decision value, which favours the first class if it is positive.
func (p *poll) vote(classes [2]int, decision float64) {
	p.votes[classes[oneIf(decision <= 0)]]++
	p.margins[classes[0]] = min(p.margins[classes[0]], decision)
	p.margins[classes[1]] = min(p.margins[classes[1]], -decision)
}

// unopposed counts the only class of a training set.
func (p *poll) unopposed(class int) { p.votes[class], p.margins[class] = 1, 1 }

// close returns the first class with the most votes, as LIBSVM does. A class's
// score is its worst margin against another, and the lowest if it took no part.
func (p *poll) close(scores []float64) int {
	winner, lowest := 0, 0.0
	for class, votes := range p.votes {
		if votes > p.votes[winner] {
			winner = class
		}
		lowest = min(lowest, p.margins[class])
	}
	for class, margin := range p.margins {
		if scores[class] = margin; math.IsInf(margin, 1) {
			scores[class] = lowest - 1
		}
	}
	return winner
}
