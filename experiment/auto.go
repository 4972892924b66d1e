package experiment

import (
	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/features"
)

// autoFeatures is the value of the setting "features" that stands for [Pipeline.Auto].
const autoFeatures = "auto"

var autoHeat = features.Heat{Times: features.Times{Min: 0.1, Max: 100, Count: 16}}

const (
	autoLabelBuckets = 256
	autoFolds        = 5

	// Past so many attributes, their means are columns enough.
	autoOutlinedAttributes = 128
)

func autoDescriptors(nodes nodeSurvey) features.Descriptors {
	descriptors := features.Descriptors{features.Shape{}, features.LDP{}, autoHeat}
	if nodes.SomeLabelled {
		descriptors = append(descriptors, features.Labels{Buckets: autoLabelBuckets})
	}
	if nodes.Attributes > 0 {
		descriptors = append(descriptors, features.Attributes{Count: nodes.Attributes, MeansOnly: nodes.Attributes > autoOutlinedAttributes})
	}
	return descriptors
}

// autoKernels leaves weights to the descriptors: in a hash, noisy ones would
// hide the structure.
func autoKernels(nodes nodeSurvey) []features.Kernel {
	kernels := []features.Kernel{{Name: "wl-oa", Depth: 4, Unweighted: true, Unlabelled: !nodes.SomeLabelled}}
	if nodes.Attributes > 0 {
		kernels = append(kernels, features.Kernel{Name: "prop", Depth: 1, Unlabelled: !nodes.SomeLabelled})
	}
	return kernels
}

// innerFolds splits a training set for the ensemble, keeping groups together.
func innerFolds(labels classify.Labels, groups []int, seed uint64) func(train []int) []classify.Trial {
	return func(train []int) (trials []classify.Trial) {
		own := classify.Labels{Classes: labels.Classes}
		var ownGroups []int
		for _, sample := range train {
			if own.Of = append(own.Of, labels.Of[sample]); groups != nil {
				ownGroups = append(ownGroups, groups[sample])
			}
		}
		// A set too small to split gets no folds, and its classifiers count alike.
		splits, _ := cv.Stratified(own, ownGroups, autoFolds, seed)
		for _, split := range splits {
			trials = append(trials, classify.Trial{Train: split.Train, Test: split.Test})
		}
		return trials
	}
}
