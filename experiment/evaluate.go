package experiment

import (
	"context"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
)

// An Evaluation is the cross-validated score of one pipeline.
type Evaluation struct {
	Task
	Summarizer
	*cv.Result
	Estimated []Estimate `json:"estimated,omitempty"`
	Seconds   Seconds    `json:"seconds"`

	view *view // nil for a table of features
}

// Evaluate cross-validates a pipeline on labelled graphs.
func Evaluate(ctx context.Context, data *dataset.Dataset, p Pipeline, plan cv.Plan, progress Progress) (*Evaluation, error) {
	task, v, err := begin(data, p, plan)
	if err != nil {
		return nil, err
	}
	m, s := newMonitor(progress), p.Summarizer.withDefaults()
	if v, err = v.prepare(ctx, m, s, p.Seed, p.request()); err != nil {
		return nil, err
	}
	result, err := task.scoreView(ctx, m, v, s, p, plan)
	if err != nil {
		return nil, err
	}
	return &Evaluation{task, s, result, estimates(v), m.seconds, v}, nil
}

// EvaluateTable cross-validates a classifier on features that are already
// computed. The plan's seed seeds the classifier too.
func EvaluateTable(ctx context.Context, table *features.Table, c Classifier, plan cv.Plan, progress Progress) (*Evaluation, error) {
	table, err := table.Checked()
	if err != nil {
		return nil, err
	}
	task, learner, err := beginTable(table, c, plan)
	if err != nil {
		return nil, err
	}
	m := newMonitor(progress)
	result, err := task.score(ctx, m, StageClassify, table.Name, learner, plan)
	if err != nil {
		return nil, err
	}
	return &Evaluation{Task: task, Summarizer: Summarizer{Method: NoMethod}, Result: result, Seconds: m.seconds}, nil
}
