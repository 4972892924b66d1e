package classify

import (
	"errors"
	"fmt"
	"slices"
)

const maxClasses = 500

// Labels gives each sample's class. A classifier takes 2 to 500 classes.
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
	case l.Classes > maxClasses:
		return fmt.Errorf("there are %d classes, and the limit is %d; are the labels measurements rather than classes?", l.Classes, maxClasses)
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
func (l Labels) All() []int { return upTo[int](len(l.Of)) }

// subset returns the labels of some samples, numbered anew.
func (l Labels) subset(samples []int) Labels {
	return Labels{Of: pick(l.Of, samples), Classes: l.Classes}
}

func (l Labels) oneClass() bool { return slices.Min(l.Of) == slices.Max(l.Of) }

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
