package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/summarize"
)

// Names of methods.
const (
	NoMethod    = "none"   // leaves graphs as they are
	PaperMethod = "sdsumm" // that of Zhou et al.
)

// A Summarizer says how to shrink graphs. The zero value leaves them as they
// are, except in [Summarize] and [Compare], where it is the paper's method.
type Summarizer struct {
	// Method is one of [summarize.Names], or NoMethod. If it is "" and any other
	// field is set, it is PaperMethod.
	Method string `json:"method"`

	// Ratio is the share of nodes to keep, and MinSize the fewest. Zero means
	// [summarize.DefaultRatio] and [summarize.DefaultMinSize].
	Ratio   float64 `json:"ratio,omitzero"`
	MinSize int     `json:"min_size,omitzero"`

	// Objective and LabelWeight are as in [summarize.Options].
	Objective   summarize.Objective `json:"objective,omitzero"`
	LabelWeight float64             `json:"label_weight,omitzero"`
}

func (s Summarizer) withDefaults() Summarizer {
	if s.Method = strings.ToLower(s.Method); s.Method == NoMethod || s == (Summarizer{}) {
		return Summarizer{Method: NoMethod}
	}
	s.Method = cmp.Or(s.Method, PaperMethod)
	s.Ratio, s.MinSize = cmp.Or(s.Ratio, summarize.DefaultRatio), cmp.Or(s.MinSize, summarize.DefaultMinSize)
	return s
}

// orPapers is withDefaults for work that has to shrink.
func (s Summarizer) orPapers() Summarizer {
	s.Method = cmp.Or(s.Method, PaperMethod)
	return s.withDefaults()
}

// Shrinks reports whether s stands for a method.
func (s Summarizer) Shrinks() bool { return s.withDefaults().Method != NoMethod }

// withMethod returns s with another method, less the options that it does not take.
func (s Summarizer) withMethod(name string) Summarizer {
	if s.Method = name; !summarize.TakesOptions(name) {
		s.Objective, s.LabelWeight = summarize.Balanced, 0
	}
	return s.withDefaults()
}

func (s Summarizer) check() error {
	if !s.Shrinks() {
		return nil
	}
	_, err := s.withDefaults().method()
	return err
}

func (s Summarizer) method() (summarize.Method, error) {
	switch {
	case !s.Shrinks():
		return nil, errors.New("no method to summarize with")
	case !(s.Ratio > 0 && s.Ratio <= 1):
		return nil, fmt.Errorf("the ratio is the share of nodes to keep, above 0 and at most 1, not %v", s.Ratio)
	case s.MinSize < 1:
		return nil, fmt.Errorf("the minimum size must be at least 1, not %d", s.MinSize)
	}
	return summarize.New(s.Method, summarize.Options{Objective: s.Objective, LabelWeight: s.LabelWeight})
}

// sharesRun reports whether one run of a method serves both summarizers.
func (s Summarizer) sharesRun(other Summarizer) bool {
	other.Ratio, other.MinSize = s.Ratio, s.MinSize
	return s == other
}

// admit refuses, before any work starts, graphs that are too large for s.
func (s Summarizer) admit(ctx context.Context, v *view) error {
	method, err := s.method()
	if err != nil {
		return err
	}
	return v.each(ctx, nil, func(_ int, g *graph.Graph) error { return summarize.Check(method, g) })
}
