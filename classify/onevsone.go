package classify

import (
	"context"
	"errors"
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
		return nil, errNoTraining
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
				if poll.open(); len(duals) == 0 {
					poll.unopposed(w.labels.Of[trial.Train[0]])
				}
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
