package classify

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
)

// A draft is a trial's model while its members are being added.
type draft struct {
	Trial
	model  ensembleModel
	jury   *jury
	byGram [][][]float64 // the scores of each test sample, by each gram's machine
}

// newDraft takes a trial that trains on at least two classes.
func (l ensembleLearner) newDraft(trial Trial) *draft {
	references := l.references(trial.Train)
	var folds []Trial
	if l.Folds != nil {
		folds = l.Folds(references)
	}
	return &draft{
		Trial: trial, model: ensembleModel{Samples: references},
		jury: newJury(l.labels.subset(references), folds, l.ClassWeights), byGram: make([][][]float64, len(trial.Test)),
	}
}

// addGramsTogether computes each gram's matrix once, among all samples.
func (l ensembleLearner) addGramsTogether(ctx context.Context, drafts []*draft) error {
	memory := new(square)
	for _, gram := range l.grams {
		machines, lookUp, err := l.machinesOn(ctx, memory, gram, l.labels.All())
		if err != nil {
			return err
		}
		err = parallel.For(ctx, len(drafts), func(t int) error {
			return drafts[t].addGram(ctx, machines, drafts[t].model.Samples, lookUp)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// addGramsAlone computes each gram's matrix among one draft's references.
func (l ensembleLearner) addGramsAlone(ctx context.Context, memory *workspace, d *draft) error {
	for _, gram := range l.grams {
		machines, _, err := l.machinesOn(ctx, &memory.matrix, gram, d.model.Samples)
		if err != nil {
			return err
		}
		if err := d.addGram(ctx, machines, machines.labels.All(), gram); err != nil {
			return err
		}
	}
	return nil
}

func (l ensembleLearner) machinesOn(ctx context.Context, memory *square, gram Gram, samples []int) (*svmLearner, Gram, error) {
	l.tidy()
	defer l.tidy()
	matrix := newGramMatrix(memory, l.labels.subset(samples))
	if err := matrix.sum(ctx, samples, 1, gram); err != nil {
		return nil, nil, err
	}
	return matrix.machines(ctx, ensembleCosts, l.ClassWeights)
}

// addMachine adds the best of some SVMs, which know the references as these samples.
func (d *draft) addMachine(ctx context.Context, machines *svmLearner, references []int) (*SVMModel, error) {
	setting, err := d.jury.hear(ctx, machines, references)
	if err != nil {
		return nil, err
	}
	machine, err := machines.fit(ctx, references, setting)
	d.model.Machines = append(d.model.Machines, machine)
	return machine, err
}

// addGram adds a gram's machine, and scores the test samples by it.
func (d *draft) addGram(ctx context.Context, machines *svmLearner, references []int, gram Gram) error {
	machine, err := d.addMachine(ctx, machines, references)
	if err != nil || len(d.Test) == 0 {
		return err
	}
	compare, err := gram(ctx, d.model.Samples)
	if err != nil {
		return err
	}
	return parallel.WithScratch(ctx, parallel.Loop{Count: len(d.Test)}, func(values *[]float64, k int) error {
		*values = resized(*values, len(references))
		compare(*values, d.Test[k])
		_, scores, err := machine.Predict(*values)
		d.byGram[k] = append(d.byGram[k], scores)
		return err
	})
}

// finish adds the members that see the vectors, and weighs all.
func (l ensembleLearner) finish(ctx context.Context, memory *workspace, d *draft) error {
	l.tidy()
	m, labels := &d.model, d.jury.labels
	forest := &forestLearner{forest: ensembleForest, labels: labels}
	m.Ranks, forest.columns = newRankKernel(l.x, m.Samples)
	machines, err := m.Ranks.machines(ctx, memory, labels, ensembleCosts, l.ClassWeights)
	if err != nil {
		return err
	}
	if _, err := d.addMachine(ctx, machines, labels.All()); err != nil {
		return err
	}

	l.tidy()
	forest.x, forest.forest.ClassWeights, forest.forest.Seed = m.Ranks.references.Dense, l.ClassWeights, l.Seed
	rehearsal := *forest
	rehearsal.forest.Trees = rehearsalTrees
	if _, err := d.jury.hear(ctx, &rehearsal, labels.All()); err != nil {
		return err
	}
	if len(d.Train) > len(m.Samples) {
		forest.x, forest.labels = m.Ranks.rankRows(l.x, d.Train), l.labels.subset(d.Train)
		forest.columns = rankColumns(forest.x)
	}
	m.Weights = d.jury.weights()
	m.Forest.Model, err = forest.Fit(ctx, 0)
	return err
}

// test predicts a finished draft's test samples just as a stored model would.
func (l ensembleLearner) test(ctx context.Context, d *draft) (Outcome, error) {
	o := newOutcome(len(d.Test), l.labels.Classes)
	o.Capped = slices.ContainsFunc(d.model.Machines, func(m *SVMModel) bool { return !m.Converged() })
	return o, parallel.For(ctx, len(d.Test), func(k int) error {
		class, scores, err := d.model.combine(l.x.RawRowView(d.Test[k]), d.byGram[k])
		o.Classes[k] = class
		copy(o.Scores[k*l.labels.Classes:], scores)
		return err
	})
}
