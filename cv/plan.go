// Package cv estimates how well a learner classifies new samples, by
// cross-validation with a grid search. It knows nothing of graphs.
package cv

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/internal/seed"
)

// A Protocol says which folds choose a setting and which score it.
type Protocol string

const (
	// Nested searches within the training part of each fold, refits the best
	// setting on that part, and scores it on the untouched fold.
	Nested Protocol = "nested"

	// Flat searches once, and reports the best setting's score on the very folds
	// that chose it. It is optimistic.
	Flat Protocol = "flat"

	// Paper, that of Zhou et al., searches on a random nine tenths of the samples
	// and cross-validates the best setting on all of them. It is optimistic.
	Paper Protocol = "paper"
)

// Optimistic reports whether test samples have a say in the choice of setting.
func (p Protocol) Optimistic() bool { return p == Flat || p == Paper }

// DefaultFolds is what a zero [Plan.Folds] stands for.
const DefaultFolds = 10

const (
	maxFolds   = 10_000
	maxRepeats = 1000
)

// A Plan describes a cross-validation. The zero value is nested, with 10 folds.
//
// The folds depend on the plan and the labels alone, so two learners that are
// evaluated by one plan can be compared fold by fold.
type Plan struct {
	Protocol Protocol `json:"protocol"`

	// Folds is the number of folds, from 2 to 10,000; 0 means 10. Inner searches
	// use as many.
	Folds int `json:"folds"`

	// Repeats is the number of runs, at most 1,000, each shuffled anew; 0 means 10
	// under Paper, and otherwise 1.
	Repeats int `json:"repeats"`

	// Metric is what the search maximizes; "" means Accuracy.
	Metric Metric `json:"metric"`

	// Splits, if not nil, are the folds to score on, in place of shuffled ones.
	Splits []Split `json:"-"`

	// Groups, if not nil, numbers each sample's group. A group stays in one fold.
	Groups []int `json:"-"`

	Seed uint64 `json:"seed"`

	// Progress, if not nil, counts fitted models, one call at a time.
	Progress func(done, total int) `json:"-"`
}

func (p Plan) withDefaults() Plan {
	p.Protocol, p.Folds, p.Metric = cmp.Or(p.Protocol, Nested), cmp.Or(p.Folds, DefaultFolds), cmp.Or(p.Metric, Accuracy)
	if p.Repeats == 0 && p.Protocol == Paper {
		p.Repeats = 10
	}
	p.Repeats = cmp.Or(p.Repeats, 1)
	return p
}

// Check reports what is wrong with the plan, whatever the data.
func (p Plan) Check() error {
	switch p = p.withDefaults(); {
	case !slices.Contains([]Protocol{Nested, Flat, Paper}, p.Protocol):
		return fmt.Errorf("unknown protocol %q; choose nested, flat or paper", p.Protocol)
	case !slices.Contains([]Metric{Accuracy, BalancedAccuracy, MacroF1}, p.Metric):
		return fmt.Errorf("unknown metric %q; choose accuracy, balanced-accuracy or macro-f1", p.Metric)
	case p.Folds < 2 || p.Folds > maxFolds:
		return fmt.Errorf("the number of folds must be between 2 and %d, not %d", maxFolds, p.Folds)
	case p.Repeats < 1 || p.Repeats > maxRepeats:
		return fmt.Errorf("the number of repeats must be between 1 and %d, not %d", maxRepeats, p.Repeats)
	case p.Protocol == Flat && p.Splits != nil && p.Repeats > 1:
		return errors.New("the flat protocol on fixed folds has nothing to shuffle, so it cannot be repeated")
	}
	return nil
}

// CheckLabels reports why the plan cannot be carried out on these labels. It
// lets a caller refuse before it has computed anything to learn from.
func (p Plan) CheckLabels(labels classify.Labels) error {
	_, err := p.withDefaults().stages(labels)
	return err
}

// A stage chooses a setting on some folds and scores it on others.
type stage struct {
	search, score []Split
}

// Each use of randomness has a seed of its own.
const (
	outerSeed = iota
	innerSeed
	subsetSeed
)

// maxPositions bounds the memory of a plan's folds, at 8 bytes a position.
const maxPositions = 250_000_000

// stages spells out the protocol.
func (p Plan) stages(labels classify.Labels) ([]stage, error) {
	if err := cmp.Or(p.Check(), checkSamples(labels, p.Groups)); err != nil {
		return nil, err
	}
	splits := p.Repeats * cmp.Or(len(p.Splits), min(p.Folds, len(labels.Of)))
	if p.Protocol == Nested {
		splits *= min(p.Folds, len(labels.Of))
	}
	if splits*len(labels.Of) > maxPositions {
		return nil, fmt.Errorf("%d training sets of %d samples are too many; use fewer folds or repeats", splits, len(labels.Of))
	}

	var stages []stage
	var all []Split
	for repeat := range p.Repeats {
		outer, err := p.outer(labels, repeat)
		if err != nil {
			return nil, err
		}
		inner := func(train []int, fold int) []Split {
			return stratify(labels, p.Groups, train, p.Folds, seed.Rand(p.Seed, innerSeed, repeat, fold))
		}
		switch p.Protocol {
		case Nested:
			for fold, split := range outer {
				stages = append(stages, stage{inner(split.Train, fold), []Split{split}})
			}
		case Paper:
			nineTenths := stratify(labels, p.Groups, labels.All(), 10, seed.Rand(p.Seed, subsetSeed, repeat))[0].Train
			stages = append(stages, stage{inner(nineTenths, 0), outer})
		case Flat:
			all = append(all, outer...)
			stages = []stage{{all, all}}
		}
	}
	if slices.ContainsFunc(stages, func(s stage) bool { return len(s.search) == 0 || len(s.search[0].Train) == 0 }) {
		return nil, errors.New("a training set is too small to split again for the grid search")
	}
	return stages, nil
}

// outer returns the folds that one repeat scores on.
func (p Plan) outer(labels classify.Labels, repeat int) ([]Split, error) {
	if len(p.Splits) == 0 {
		return Stratified(labels, p.Groups, p.Folds, seed.Derive(p.Seed, outerSeed, repeat))
	}
	for i, split := range p.Splits {
		if err := split.check(len(labels.Of), p.Groups); err != nil {
			return nil, fmt.Errorf("fold %d: %w", i+1, err)
		}
	}
	return p.Splits, nil
}
