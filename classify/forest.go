package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
)

// DefaultTrees is what a zero [Forest.Trees] stands for.
const DefaultTrees = 500

const maxTrees = 100_000

// A Forest is a random forest (Breiman, 2001) as scikit-learn grows it. Each
// tree sees a bootstrap sample, and splits by Gini impurity on the best of
// √columns random columns until its leaves are pure. The trees' class shares
// are averaged.
type Forest struct {
	// Trees is the number of trees, at most 100,000; 0 means DefaultTrees.
	Trees int

	// MinLeaves lists the settings to try for the fewest samples in a leaf; nil means 1.
	MinLeaves []int

	ClassWeights ClassWeights
	Seed         uint64
}

// Check reports what is wrong with the parameters, whatever the data.
func (f Forest) Check() error {
	if f.Trees < 0 || f.Trees > maxTrees {
		return fmt.Errorf("the number of trees must be between 1 and %d, not %d", maxTrees, f.Trees)
	}
	if len(f.MinLeaves) > 0 && slices.Min(f.MinLeaves) < 1 {
		return errors.New("a leaf must hold at least 1 sample")
	}
	return nil
}

// Learner returns the forest's learner for the rows of x, which must not change
// while it is in use.
func (f Forest) Learner(x mat.Matrix, labels Labels) (Learner, error) {
	samples, _ := x.Dims()
	if err := cmp.Or(f.Check(), labels.Check(samples), f.ClassWeights.check(labels.Classes), checkValues(x, math.MaxFloat64)); err != nil {
		return nil, err
	}
	if f.Trees = cmp.Or(f.Trees, DefaultTrees); len(f.MinLeaves) == 0 {
		f.MinLeaves = []int{1}
	}
	return &forestLearner{f, x, labels, rankColumns(x)}, nil
}

type forestLearner struct {
	forest  Forest
	x       mat.Matrix
	labels  Labels
	columns []rankedColumn
}

func (l *forestLearner) Settings() []Setting {
	var settings []Setting
	for _, minLeaf := range l.forest.MinLeaves {
		settings = append(settings, Setting{Trees: l.forest.Trees, MinLeaf: minLeaf})
	}
	return settings
}

func (l *forestLearner) Fit(ctx context.Context, setting int) (Model, error) {
	return asModel(l.grow(ctx, l.labels.All(), setting))
}

func (l *forestLearner) grow(ctx context.Context, train []int, setting int) (*forestModel, error) {
	if len(train) == 0 {
		return nil, errNoTraining
	}
	weights := l.forest.ClassWeights.forCounts(l.labels.Counts(train))
	trees := make([]tree, l.forest.Trees)
	err := parallel.WithScratch(ctx, parallel.Loop{Count: len(trees)}, func(g *grower, t int) error {
		g.forestLearner, g.minLeaf, g.rng = l, l.forest.MinLeaves[setting], seed.Rand(l.forest.Seed, t)
		trees[t] = g.tree(train, weights)
		return nil
	})
	return &forestModel{l.labels.Classes, len(l.columns), trees}, err
}

// Run takes one trial at a time, and grows its trees in parallel.
func (l *forestLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	for t, trial := range trials {
		for setting := range l.forest.MinLeaves {
			if !trial.Wants(setting) {
				continue
			}
			model, err := l.grow(ctx, trial.Train, setting)
			if err != nil {
				return err
			}
			outcome, err := l.test(ctx, model, trial.Test)
			if err != nil {
				return err
			}
			outcome.Trial, outcome.Setting = t, setting
			report(outcome)
		}
	}
	return nil
}

func (l *forestLearner) test(ctx context.Context, model *forestModel, test []int) (Outcome, error) {
	const batch = 64 // samples that pass through a tree while it is in cache
	classes := l.labels.Classes
	o := newOutcome(len(test), classes)
	return o, parallel.For(ctx, roundUp(len(test), batch)/batch, func(b int) error {
		var rows [][]float64
		first := b * batch
		for _, sample := range test[first:min(first+batch, len(test))] {
			rows = append(rows, mat.Row(nil, sample, l.x))
		}
		model.shares(o.Scores[first*classes:][:len(rows)*classes], rows)
		for k := first; k < first+len(rows); k++ {
			o.Classes[k] = floats.MaxIdx(o.Scores[k*classes:][:classes])
		}
		return nil
	})
}
