package classify

import (
	"context"
	"errors"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// An svmWorker fits and tests machines, one for each pair of classes, on one goroutine.
type svmWorker struct {
	*svmLearner
	solver

	weights      []float64
	coefficients []float64 // the memory behind the duals
	duals        []dual
	sums         []float64
}

// fit returns the duals of the classes in train, pair by pair and within each
// pair cost by cost. They are valid until the next call.
func (w *svmWorker) fit(ctx context.Context, train []int, costs []float64) ([]dual, error) {
	if len(train) == 0 {
		return nil, errors.New("there is nothing to train on")
	}
	counts := w.labels.Counts(train)
	classWeights := w.grid.ClassWeights.forCounts(counts)
	w.weights = resized(w.weights, w.layout.points())
	clear(w.weights)
	for _, sample := range train {
		w.weights[w.layout.pointOf[sample]] += classWeights[w.labels.Of[sample]]
	}
	w.duals = w.duals[:0]
	w.coefficients = slices.Grow(w.coefficients[:0], len(costs)*(len(counts)-1)*w.layout.points())
	for a := range counts {
		for b := a + 1; b < len(counts); b++ {
			if counts[a] == 0 || counts[b] == 0 {
				continue
			}
			w.start([2]span{w.layout.classes[a], w.layout.classes[b]}, w.weights)
			for _, cost := range costs {
				converged, err := w.solve(ctx, cost)
				if err != nil {
					return nil, err
				}
				w.keep(dual{classes: [2]int{a, b}, spans: w.spans, bias: w.bias(), cost: cost, capped: !converged})
			}
		}
	}
	return w.duals, nil
}

// keep adds d, with a copy of the solver's coefficients, to the duals.
func (w *svmWorker) keep(d dual) {
	for side, points := range d.spans {
		start := len(w.coefficients)
		w.coefficients = append(w.coefficients, w.beta[points.start:points.end]...)
		d.beta[side] = w.coefficients[start:]
	}
	w.duals = append(w.duals, d)
}

// try returns a trial's outcome for each cost.
func (w *svmWorker) try(ctx context.Context, trial Trial, costs []float64) ([]Outcome, error) {
	duals, err := w.fit(ctx, trial.Train, costs)
	if err != nil {
		return nil, err
	}
	classes := w.labels.Classes
	outcomes := make([]Outcome, len(costs))
	for c := range outcomes {
		outcomes[c] = Outcome{Classes: make([]int, len(trial.Test)), Scores: make([]float64, len(trial.Test)*classes)}
		for m := c; m < len(duals); m += len(costs) {
			outcomes[c].Capped = outcomes[c].Capped || duals[m].capped
		}
	}

	poll := newPoll(classes)
	points := make([]int32, 0, len(trial.Test))
	done := 0
	for test := range slices.Chunk(trial.Test, min(maxWorkingSet, 1+(1<<20)/(1+len(duals)))) {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		points = points[:0]
		for _, sample := range test {
			points = append(points, w.layout.pointOf[sample])
		}
		w.sums = resized(w.sums, len(test)*len(duals))
		w.space.focus(points)
		w.space.sums(w.sums, duals)
		for k := range test {
			for c := range outcomes {
				poll.open(w.labels.Of[trial.Train[0]])
				for m := c; m < len(duals); m += len(costs) {
					d := &duals[m]
					poll.vote(d.classes, d.cost*(d.bias-w.sums[k*len(duals)+m]))
				}
				outcomes[c].Classes[done] = poll.close(outcomes[c].Scores[done*classes:][:classes])
			}
			done++
		}
	}
	for c := range outcomes {
		if floats.HasNaN(outcomes[c].Scores) {
			outcomes[c] = Outcome{Err: errors.New("the solver's numbers overflowed; scale the features")}
		}
	}
	return outcomes, nil
}

// A poll combines the machines' decision values for one sample.
type poll struct {
	votes   []int
	margins []float64
	ballots int
	known   int
}

func newPoll(classes int) *poll {
	return &poll{votes: make([]int, classes), margins: make([]float64, classes)}
}

// open starts a poll. known is a class of the training set, which wins if it is the only one.
func (p *poll) open(known int) {
	clear(p.votes)
	clear(p.margins)
	p.ballots, p.known = 0, known
}

// vote counts a decision value, which favours the first class if it is positive.
func (p *poll) vote(classes [2]int, decision float64) {
	loser := 0
	if decision > 0 {
		loser = 1
	}
	p.ballots++
	p.votes[classes[1-loser]]++
	p.margins[classes[0]] += decision
	p.margins[classes[1]] -= decision
}

// close returns the first class with the most votes, as LIBSVM does. A class's
// score is its votes plus its summed margins, squeezed to within a third of a vote.
func (p *poll) close(scores []float64) int {
	if p.ballots == 0 {
		p.votes[p.known]++
	}
	winner := 0
	for class, votes := range p.votes {
		scores[class] = float64(votes) + p.margins[class]/(3*(1+math.Abs(p.margins[class])))
		if votes > p.votes[winner] {
			winner = class
		}
	}
	return winner
}
