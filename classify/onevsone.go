package classify

import (
	"context"
	"errors"

	"github.com/heatprint/heatprint/internal/vec"
)

// An svmWorker fits and tests machines, one for each pair of classes, on one goroutine.
type svmWorker struct {
	*svmLearner
	solver

	weights  []float64 // by point
	duals    []dual
	terms    []vec.Term
	previous []float64 // β for the cost before
	zeros    []float64
	polls    []poll // by cost
	sums     []float64
}

// A dual is the solver's result for one pair of classes and one cost.
type dual struct {
	classes [2]int
	cost    int // a position among the costs
	bias    float64
	capped  bool

	// terms is where the worker keeps β or, if relative, how it differs from that
	// of the dual before. Often few coefficients change from one cost to the next.
	terms    span
	relative bool
}

// solveAll goes through the pairs of classes in train, and for each through the
// costs. It calls solved, with a dual that lacks terms, while the solver holds β.
func (w *svmWorker) solveAll(ctx context.Context, train []int, costs []float64, solved func(dual)) error {
	if len(train) == 0 {
		return errNoTraining
	}
	counts := w.labels.Counts(train)
	classWeights := w.grid.ClassWeights.forCounts(counts)
	w.weights, w.zeros = resized(w.weights, w.layout.points()), resized(w.zeros, w.layout.points())
	clear(w.weights)
	for _, sample := range train {
		w.weights[w.layout.pointOf[sample]] += classWeights[w.labels.Of[sample]]
	}
	for a := range counts {
		for b := a + 1; b < len(counts); b++ {
			if counts[a] == 0 || counts[b] == 0 {
				continue
			}
			w.start([2]span{w.layout.classes[a], w.layout.classes[b]}, w.weights)
			for c, cost := range costs {
				converged, err := w.solve(ctx, cost)
				if err != nil {
					return err
				}
				solved(dual{classes: [2]int{a, b}, cost: c, bias: w.bias(), capped: !converged})
			}
		}
	}
	return ctx.Err()
}

// keepWhole adds d to the duals, with the solver's β.
func (w *svmWorker) keepWhole(d dual) {
	start := len(w.terms)
	w.terms = w.appendTerms(w.terms, w.zeros)
	d.terms = span{start, len(w.terms)}
	w.duals = append(w.duals, d)
}

// keep adds d to the duals, in the shorter of its two forms.
func (w *svmWorker) keep(d dual) {
	start, support := len(w.terms), 1
	if d.cost > 0 && w.moved {
		w.terms, support = w.appendTerms(w.terms, w.previous), 0
		for _, beta := range w.beta {
			support += oneIf(isNonzero(beta))
		}
	}
	if d.cost > 0 && len(w.terms)-start < support {
		d.terms, d.relative = span{start, len(w.terms)}, true
		w.duals = append(w.duals, d)
	} else {
		w.terms = w.terms[:start]
		w.keepWhole(d)
	}
	if w.moved {
		w.previous, w.moved = append(w.previous[:0], w.beta...), false
	}
}

// try returns a trial's outcome for each cost.
func (w *svmWorker) try(ctx context.Context, trial Trial, costs []float64) ([]Outcome, error) {
	w.duals, w.terms = w.duals[:0], w.terms[:0]
	if err := w.solveAll(ctx, trial.Train, costs, w.keep); err != nil {
		return nil, err
	}
	classes := w.labels.Classes
	outcomes := make([]Outcome, len(costs))
	for c := range outcomes {
		outcomes[c] = newOutcome(len(trial.Test), classes)
	}
	points := pick(w.layout.pointOf, trial.Test)
	for done := 0; done < len(points); {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		batch := w.space.focusColumns(points[done:])
		w.takePolls(batch, costs)
		for c, o := range outcomes {
			if len(w.duals) == 0 {
				w.polls[c].unopposed(w.labels.Of[trial.Train[0]])
			}
			for k := range batch {
				o.Classes[done+k] = w.polls[c].result(k, o.Scores[(done+k)*classes:][:classes])
			}
		}
		done += batch
	}
	for _, d := range w.duals {
		if outcomes[d.cost].Capped = outcomes[d.cost].Capped || d.capped; !isFinite(d.bias) {
			outcomes[d.cost] = Outcome{Err: errOverflow}
		}
	}
	return outcomes, nil
}

var errOverflow = errors.New("the solver's numbers overflowed; scale the features")

// takePolls lets the duals of each cost vote on the points in focus.
func (w *svmWorker) takePolls(points int, costs []float64) {
	w.sums, w.polls = resized(w.sums, roundUp(points, vec.Lanes)), resized(w.polls, len(costs))
	for c := range w.polls {
		w.polls[c].open(w.labels.Classes, len(w.sums))
	}
	for i := range w.duals {
		d := &w.duals[i]
		if !d.relative {
			clear(w.sums)
		}
		if d.terms.len() > 0 {
			w.space.addColumns(w.sums, w.terms[d.terms.start:d.terms.end])
		}
		w.polls[d.cost].vote(d.classes, w.sums, costs[d.cost], d.bias)
	}
}
