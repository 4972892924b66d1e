package experiment

import (
	"cmp"
	"context"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/features"
)

// EvaluateTable cross-validates a classifier on features that are already
// computed. The plan's seed seeds the classifier too.
func EvaluateTable(ctx context.Context, table *features.Table, c Classifier, plan cv.Plan, progress Progress) (*Evaluation, error) {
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

func beginTable(table *features.Table, c Classifier, plan cv.Plan) (Task, classify.Learner, error) {
	task, err := newTask(table.Name, table, plan)
	if err := cmp.Or(c.Check(), err); err != nil {
		return Task{}, nil, err
	}
	learner, err := c.learner(table.Rows, task.labels, plan.Seed)
	return task, learner, err
}
