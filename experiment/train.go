package experiment

import (
	"cmp"
	"context"
	"slices"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
)

// A Training is a fitted model, with what was learnt on the way to it.
type Training struct {
	Task
	Summarizer
	Model *Model `json:"-"`

	// Setting won the search, and Result has its scores on the search's folds.
	// They are optimistic if there was more than one setting to choose from.
	Setting classify.Setting `json:"setting"`
	*cv.Result

	Estimated []Estimate `json:"estimated,omitempty"`
	Seconds   Seconds    `json:"seconds"`
}

// Train chooses the pipeline's setting by cross-validation, calibrates
// probabilities on the held-out scores, and fits the setting on all graphs. Of
// the plan it follows Folds, Metric, Groups and Seed.
func Train(ctx context.Context, data *dataset.Dataset, p Pipeline, plan cv.Plan, progress Progress) (*Training, error) {
	data, err := data.Checked()
	if err != nil {
		return nil, err
	}
	plan = searchOnly(plan, len(data.Graphs))
	task, v, err := begin(data, p, plan)
	if err != nil {
		return nil, err
	}
	m := newMonitor(progress)
	if v, err = v.prepare(ctx, m, p.Summarizer, p.Seed, p.request()); err != nil {
		return nil, err
	}
	d, err := p.describe(ctx, m, v)
	if err != nil {
		return nil, err
	}
	learner, err := p.learnerOf(d, task.labels, plan.Groups)
	if err != nil {
		return nil, err
	}
	t := &Training{Task: task, Summarizer: p.Summarizer.withDefaults(), Estimated: estimates(v)}
	if err := t.fit(ctx, m, learner, plan); err != nil {
		return nil, err
	}
	model := &t.Model.data
	model.Seed, model.Columns, model.Nodes = p.Seed, d.columns, surveyNodes(v.graphs).usedBy(d.describer)
	model.Input = conventionsOf(data, model.Nodes)
	if d.Vectors != nil {
		vectors := *d.Vectors
		vectors.Progress = nil
		model.Vectors = &vectors
	}
	if fitted, ok := model.Classifier.Model.(classify.GramModel); ok {
		depth := t.Setting.Depth
		if p.Auto {
			depth = features.MaxDepth
		}
		for k := range d.Kernels {
			kernel, patterns := d.references(k, depth, fitted.References())
			model.Kernels, model.References = append(model.Kernels, kernel), append(model.References, patterns)
		}
	}
	return t, nil
}

// TrainTable is [Train] for features that are already computed. Its model
// classifies the rows of other tables.
func TrainTable(ctx context.Context, table *features.Table, c Classifier, plan cv.Plan, progress Progress) (*Training, error) {
	table, err := table.Checked()
	if err != nil {
		return nil, err
	}
	plan = searchOnly(plan, len(table.IDs))
	task, learner, err := beginTable(table, c, plan)
	if err != nil {
		return nil, err
	}
	t := &Training{Task: task, Summarizer: Summarizer{Method: NoMethod}}
	if err := t.fit(ctx, newMonitor(progress), learner, plan); err != nil {
		return nil, err
	}
	t.Model.data.Columns = slices.Clone(table.Columns)
	return t, nil
}

// searchOnly returns the plan of one search, with no more folds than there can be.
func searchOnly(plan cv.Plan, graphs int) cv.Plan {
	if plan.Groups != nil {
		graphs = len(slices.Compact(slices.Sorted(slices.Values(plan.Groups))))
	}
	plan.Protocol, plan.Repeats, plan.Splits = cv.Flat, 1, nil
	plan.Folds = min(cmp.Or(plan.Folds, cv.DefaultFolds), max(2, graphs))
	return plan
}

// fit gives t its scores, and a model that has yet to learn how to describe graphs.
func (t *Training) fit(ctx context.Context, m monitor, learner classify.Learner, plan cv.Plan) error {
	t.Seconds = m.seconds
	return m.during(StageClassify, func(progress func(done, total int)) error {
		plan.Progress = progress
		choice, err := plan.Choose(ctx, learner, t.labels)
		if err != nil {
			return err
		}
		t.Result, t.Setting = choice.Result, learner.Settings()[choice.Setting]
		t.Optimistic = len(learner.Settings()) > 1
		t.noticeFailures(t.Dataset, t.Result)
		calibration, err := classify.Calibrate(choice.Scores, t.labels)
		if err != nil {
			return err
		}
		t.Model = &Model{modelData{Classes: slices.Clone(t.Classes), Summarizer: t.Summarizer, Setting: t.Setting, Calibration: &calibration}}
		t.Model.data.Classifier.Model, err = learner.Fit(ctx, choice.Setting)
		return err
	})
}
