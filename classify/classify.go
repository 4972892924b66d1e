// Package classify learns classes from vectors or from a kernel matrix. It
// knows nothing of graphs.
//
// [SVM] fits one model. A [Learner] fits many, for a list of settings on many
// subsets of the same samples, and shares the work between them; that is what
// cross-validation runs on.
package classify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// MaxClasses is the most classes that a classifier takes.
const MaxClasses = 500

var errNoTraining = errors.New("there is nothing to train on")

// Labels gives each sample's class.
type Labels struct {
	Of      []int // by sample, from 0 to Classes-1
	Classes int
	Names   []string // by class; may be nil, as classifiers do not read them
}

// Check reports whether these are usable labels for so many samples.
func (l Labels) Check(samples int) error {
	switch {
	case len(l.Of) != samples:
		return fmt.Errorf("there are %d labels for %d samples", len(l.Of), samples)
	case samples == 0:
		return errors.New("there is nothing to classify")
	case l.Classes > MaxClasses:
		return fmt.Errorf("there are %d classes, and the limit is %d; are the labels measurements rather than classes?", l.Classes, MaxClasses)
	case slices.Min(l.Of) < 0 || slices.Max(l.Of) >= l.Classes:
		return fmt.Errorf("a label is not between 0 and %d", l.Classes-1)
	case slices.Min(l.Of) == slices.Max(l.Of):
		return errors.New("there is only one class, and classification needs at least two")
	}
	return nil
}

// Counts returns how many of the samples each class has.
func (l Labels) Counts(samples []int) []int {
	counts := make([]int, l.Classes)
	for _, sample := range samples {
		counts[l.Of[sample]]++
	}
	return counts
}

// All lists every sample.
func (l Labels) All() []int {
	samples := make([]int, len(l.Of))
	for i := range samples {
		samples[i] = i
	}
	return samples
}

// ClassWeights says how much an error on each class counts. The zero value
// counts all alike.
type ClassWeights struct {
	// Balanced gives every class the same total weight in the training set.
	Balanced bool `json:"balanced,omitempty"`

	// Of, if not nil, holds a further positive factor for each class.
	Of []float64 `json:"of,omitempty"`
}

func (w ClassWeights) check(classes int) error {
	if w.Of != nil && (len(w.Of) != classes || slices.ContainsFunc(w.Of, notPositive)) {
		return fmt.Errorf("class weights must be %d positive numbers", classes)
	}
	return nil
}

// forCounts returns each class's weight in a training set with these counts.
func (w ClassWeights) forCounts(counts []int) []float64 {
	samples, present := 0, 0
	for _, count := range counts {
		samples, present = samples+count, present+min(count, 1)
	}
	weights := slices.Repeat([]float64{1}, len(counts))
	copy(weights, w.Of)
	for class, count := range counts {
		if w.Balanced && count > 0 {
			weights[class] *= float64(samples) / float64(present*count)
		}
	}
	return weights
}

// A Setting is one point of a grid search. Fields that do not apply are zero.
type Setting struct {
	Kernel string  `json:"kernel,omitempty"`
	C      float64 `json:"c,omitempty"`
	Gamma  float64 `json:"gamma,omitempty"`
	Depth  int     `json:"depth,omitempty"`

	Trees   int `json:"trees,omitempty"`
	MinLeaf int `json:"min_leaf,omitempty"`
}

func (s Setting) String() string {
	parts := []string{s.Kernel}
	if s.Trees != 0 {
		parts = []string{fmt.Sprintf("forest trees=%d min-leaf=%d", s.Trees, s.MinLeaf)}
	}
	if s.Depth != 0 {
		parts = append(parts, fmt.Sprintf("depth=%d", s.Depth))
	}
	if s.Gamma != 0 {
		parts = append(parts, fmt.Sprintf("gamma=%g", s.Gamma))
	}
	if s.C != 0 {
		parts = append(parts, fmt.Sprintf("C=%g", s.C))
	}
	return strings.Join(parts, " ")
}

// A Learner holds labelled samples and a list of settings to try on them.
type Learner interface {
	// Settings lists the settings, in the order that breaks ties between them.
	Settings() []Setting

	// Run fits and tests a model for each trial and each setting that it wants.
	// It calls report once for each, perhaps from several goroutines at a time.
	// A model depends on the trial's training samples alone.
	Run(ctx context.Context, trials []Trial, report func(Outcome)) error

	// Fit returns the model of one setting, fitted on all samples.
	Fit(ctx context.Context, setting int) (Model, error)
}

// A Trial asks for models fitted on some samples to predict others.
type Trial struct {
	Train, Test []int
	Setting     int // a position among the learner's settings, or EverySetting
}

// EverySetting makes a [Trial] try all settings.
const EverySetting = -1

// Wants reports whether the trial asks for a setting.
func (t Trial) Wants(setting int) bool { return t.Setting == EverySetting || t.Setting == setting }

// An Outcome is what one model predicts for a trial's test samples.
type Outcome struct {
	Trial, Setting int

	Classes []int
	Scores  []float64 // one row a sample, one column a class; higher is likelier
	Capped  bool      // the solver stopped at its limit on steps, short of the optimum
	Err     error     // why the setting has no predictions
}
