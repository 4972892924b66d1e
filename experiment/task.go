package experiment

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
)

// A Task says what was classified.
type Task struct {
	Dataset string   `json:"dataset"`
	Graphs  int      `json:"graphs"`
	Classes []string `json:"classes"` // in the order of a confusion matrix

	// Majority is the accuracy of always answering the commonest class.
	Majority float64 `json:"majority"`

	// Notices tells of anything that weakens the scores.
	Notices []string `json:"notices,omitempty"`

	labels classify.Labels
}

// labelled is a data set or a feature table.
type labelled interface {
	Classes() (names []string, of []int, err error)
}

// newTask checks that a plan can be carried out on the labels of some data.
func newTask(name string, data labelled, plan cv.Plan) (Task, error) {
	names, of, err := data.Classes()
	if err != nil {
		return Task{}, err
	}
	t := Task{Dataset: name, Graphs: len(of), Classes: names, labels: classify.Labels{Of: of, Classes: len(names), Names: names}}
	if err := plan.CheckLabels(t.labels); err != nil {
		return Task{}, fmt.Errorf("%s: %w", name, err)
	}
	folds := cmp.Or(len(plan.Splits), plan.Folds, cv.DefaultFolds)
	var rare []string
	for class, count := range t.labels.Counts(t.labels.All()) {
		t.Majority = max(t.Majority, float64(count)/float64(t.Graphs))
		if count < folds {
			rare = append(rare, fmt.Sprintf("%s has %d", text.Quote(names[class]), count))
		}
	}
	if len(rare) > 5 {
		rare = append(rare[:4], fmt.Sprintf("%d more classes are as small", len(rare)-4))
	}
	if rare != nil {
		t.notice("some of the %d folds test no graph of a small class: %s", folds, strings.Join(rare, ", "))
	}
	return t, nil
}

func (t *Task) notice(format string, args ...any) {
	t.Notices = append(t.Notices, fmt.Sprintf(format, args...))
}

// score cross-validates a learner. what names it in notices.
func (t *Task) score(ctx context.Context, m monitor, stage Stage, what string, learner classify.Learner, plan cv.Plan) (result *cv.Result, err error) {
	err = m.during(stage, func(progress func(done, total int)) error {
		plan.Progress = progress
		result, err = plan.Evaluate(ctx, learner, t.labels)
		return err
	})
	if err != nil {
		return nil, err
	}
	t.noticeFailures(what, result)
	return result, nil
}

func (t *Task) noticeFailures(what string, result *cv.Result) {
	if result.CappedFits > 0 {
		t.notice("%s: %d of %d fits stopped at the solver's limit on steps, short of the optimum; scaling the features or a lower C helps",
			what, result.CappedFits, result.Fits)
	}
	for _, score := range result.Grid {
		if score.Failure != "" {
			t.notice("%s: the setting %v failed and was passed over: %s", what, score.Setting, score.Failure)
		}
	}
}

// begin makes the checks that need no computing.
func begin(data *dataset.Dataset, p Pipeline, plan cv.Plan) (Task, *view, error) {
	data, err := data.Checked()
	if err := cmp.Or(p.Check(), err); err != nil {
		return Task{}, nil, err
	}
	if err := p.admit(len(data.Graphs)); err != nil {
		return Task{}, nil, err
	}
	task, err := newTask(data.Name, data, plan)
	return task, &view{ids: data.IDs, graphs: data.Graphs}, err
}

// scoreView cross-validates p's features and classifier on what s made of the graphs.
func (t *Task) scoreView(ctx context.Context, m monitor, v *view, s Summarizer, p Pipeline, plan cv.Plan) (*cv.Result, error) {
	learner, err := p.learner(ctx, m, v, t.labels, plan.Groups)
	if err != nil {
		return nil, err
	}
	if s.Shrinks() {
		return t.score(ctx, m, StageClassifySummary, fmt.Sprintf("%s at ratio %v", s.Method, s.Ratio), learner, plan)
	}
	return t.score(ctx, m, StageClassify, t.Dataset, learner, plan)
}

// beginTable is begin for a checked table.
func beginTable(table *features.Table, c Classifier, plan cv.Plan) (Task, classify.Learner, error) {
	task, err := newTask(table.Name, table, plan)
	if err := cmp.Or(c.check(), err); err != nil {
		return Task{}, nil, err
	}
	learner, err := c.learner(table.Rows, task.labels, plan.Seed)
	return task, learner, err
}
