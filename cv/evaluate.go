package cv

import (
	"context"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/classify"
)

// Evaluate cross-validates a learner whose samples have these labels.
func (p Plan) Evaluate(ctx context.Context, learner classify.Learner, labels classify.Labels) (*Result, error) {
	result, _, _, err := p.evaluate(ctx, learner, labels)
	return result, err
}

// evaluate also returns the trials that were scored, and their outcomes.
func (p Plan) evaluate(ctx context.Context, learner classify.Learner, labels classify.Labels) (*Result, []classify.Trial, []classify.Outcome, error) {
	p = p.withDefaults()
	stages, err := p.stages(labels)
	if err != nil {
		return nil, nil, nil, err
	}
	e := &evaluation{Plan: p, learner: learner, labels: labels, settings: learner.Settings()}
	var searched, scored []Split
	for _, s := range stages {
		searched, scored = append(searched, s.search...), append(scored, s.score...)
	}
	if len(e.settings) == 1 && p.Protocol != Flat {
		searched = nil // there is nothing to choose
	}
	e.total = len(searched) * len(e.settings)
	if p.Protocol != Flat {
		e.total += len(scored)
	}

	table, err := e.search(ctx, searched)
	if err != nil {
		return nil, nil, nil, err
	}
	var trials []classify.Trial
	rest := table
	for _, s := range stages {
		best := 0
		if searched != nil {
			if best, err = bestSetting(rest[:len(s.search)]); err != nil {
				return nil, nil, nil, err
			}
			rest = rest[len(s.search):]
		}
		for _, split := range s.score {
			trials = append(trials, classify.Trial{Train: split.Train, Test: split.Test, Setting: best})
		}
	}
	outcomes, err := e.score(ctx, trials, table)
	if err != nil {
		return nil, nil, nil, err
	}
	return e.result(trials, outcomes, table), trials, outcomes, nil
}

// An evaluation is a plan being carried out.
type evaluation struct {
	Plan
	learner  classify.Learner
	labels   classify.Labels
	settings []classify.Setting

	mu                  sync.Mutex
	done, total, capped int
}

// A cell holds what one setting scored on one fold of a search.
type cell struct {
	accuracy, metric float64
	outcome          classify.Outcome // with predictions only under Flat
}

// search returns a row of cells for each split, with a cell for each setting.
func (e *evaluation) search(ctx context.Context, splits []Split) ([][]cell, error) {
	trials, table := make([]classify.Trial, len(splits)), make([][]cell, len(splits))
	for i, split := range splits {
		trials[i] = classify.Trial{Train: split.Train, Test: split.Test, Setting: classify.EverySetting}
		table[i] = make([]cell, len(e.settings))
	}
	return table, e.run(ctx, trials, func(o classify.Outcome) {
		c := cell{math.NaN(), math.NaN(), o}
		if o.Err == nil {
			counts := newTally(e.labels.Classes)
			counts.add(e.labels, splits[o.Trial].Test, o.Classes)
			c.accuracy, c.metric = counts.score(Accuracy), counts.score(e.Metric)
		}
		if e.Protocol != Flat {
			c.outcome.Classes, c.outcome.Scores = nil, nil
		}
		table[o.Trial][o.Setting] = c
	})
}

// score returns the outcome of each trial of a chosen setting.
func (e *evaluation) score(ctx context.Context, trials []classify.Trial, table [][]cell) ([]classify.Outcome, error) {
	outcomes := make([]classify.Outcome, len(trials))
	if e.Protocol == Flat {
		for i, trial := range trials {
			outcomes[i] = table[i][trial.Setting].outcome
		}
		return outcomes, nil
	}
	if err := e.run(ctx, trials, func(o classify.Outcome) { outcomes[o.Trial] = o }); err != nil {
		return nil, err
	}
	if i := slices.IndexFunc(outcomes, func(o classify.Outcome) bool { return o.Err != nil }); i >= 0 {
		return nil, fmt.Errorf("fold %d, %v: %w", i+1, e.settings[outcomes[i].Setting], outcomes[i].Err)
	}
	return outcomes, nil
}

func (e *evaluation) run(ctx context.Context, trials []classify.Trial, record func(classify.Outcome)) error {
	if len(trials) == 0 {
		return nil
	}
	return e.learner.Run(ctx, trials, func(o classify.Outcome) {
		record(o)
		e.mu.Lock()
		defer e.mu.Unlock()
		if o.Capped {
			e.capped++
		}
		if e.done++; e.Progress != nil {
			e.Progress(e.done, e.total)
		}
	})
}

// bestSetting returns the first setting with the highest mean over the rows. A
// setting that failed on any row cannot win.
func bestSetting(rows [][]cell) (int, error) {
	const rounding = 1e-12 // equal means can differ by this, summed in another order
	best, highest := -1, math.Inf(-1)
	for setting := range rows[0] {
		if mean := meanCell(rows, setting); mean.metric > highest+rounding {
			best, highest = setting, mean.metric
		}
	}
	if best < 0 {
		return 0, fmt.Errorf("every setting of the grid failed: %w", meanCell(rows, 0).outcome.Err)
	}
	return best, nil
}

// meanCell returns a setting's mean scores over the rows, and its first failure.
func meanCell(rows [][]cell, setting int) cell {
	var mean cell
	for _, row := range rows {
		c := row[setting]
		mean.accuracy += c.accuracy
		mean.metric += c.metric
		mean.outcome.Capped = mean.outcome.Capped || c.outcome.Capped
		if mean.outcome.Err == nil {
			mean.outcome.Err = c.outcome.Err
		}
	}
	mean.accuracy /= float64(len(rows))
	mean.metric /= float64(len(rows))
	return mean
}
