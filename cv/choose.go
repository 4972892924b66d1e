package cv

import (
	"context"

	"github.com/heatprint/heatprint/classify"
)

// A Choice is the winner of a grid search on all samples.
type Choice struct {
	Setting int // its position among the learner's settings

	// Result is the search as the Flat protocol reports it, and so is optimistic.
	Result *Result

	// Scores has a row for each sample, from the fold that did not train on it.
	Scores []float64
}

// Choose searches for the setting to train a final model with. It follows the
// plan's Folds, Metric, Groups and Seed, with fewer folds if the samples are few.
func (p Plan) Choose(ctx context.Context, learner classify.Learner, labels classify.Labels) (*Choice, error) {
	p.Protocol, p.Repeats, p.Splits = Flat, 1, nil
	if err := checkSamples(labels, p.Groups); err != nil {
		return nil, err
	}
	p.Folds = min(p.withDefaults().Folds, max(2, len(membersOf(p.Groups, labels.All()))))
	result, trials, outcomes, err := p.evaluate(ctx, learner, labels)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(labels.Of)*labels.Classes)
	for i, trial := range trials {
		for k, sample := range trial.Test {
			copy(scores[sample*labels.Classes:], outcomes[i].Scores[k*labels.Classes:][:labels.Classes])
		}
	}
	return &Choice{trials[0].Setting, result, scores}, nil
}
