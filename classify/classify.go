// Package classify learns classes from vectors or from a kernel matrix. It
// knows nothing of graphs.
//
// [SVM] fits one model. A [Learner] fits many, for a list of settings on many
// subsets of the same samples, and shares the work between them; that is what
// cross-validation runs on. Learners come from
//
//   - [SVMGrid] and [Forest], on vectors, which [Scaled] can standardize;
//   - [Mixture] and [Ensemble], on kernels that are known only as [Gram]s.
//
// [Stored] keeps any model as JSON, and [Calibrate] turns its scores into
// probabilities.
package classify

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

var errNoTraining = errors.New("there is nothing to train on")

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

	// Fit returns the model of one setting, fitted on all samples. The setting
	// is a position among the learner's.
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

func newOutcome(samples, classes int) Outcome {
	return Outcome{Classes: make([]int, samples), Scores: make([]float64, samples*classes)}
}
