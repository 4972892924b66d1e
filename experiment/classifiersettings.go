package experiment

import (
	"cmp"
	"flag"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/classify"
)

type classifierSettings struct {
	kind          string
	kernels       list[string]
	costs, gammas list[float64]
	trees         int
	minLeaves     list[int]
	scale         bool
	weights       list[string]
}

func (s *classifierSettings) declare(f *flag.FlagSet) {
	s.kernels, s.costs, s.gammas = words("linear", "rbf"), numbers(classify.DefaultCosts()...), numbers(classify.DefaultGammas()...)
	s.minLeaves, s.weights = list[int]{values: []int{1}, parse: strconv.Atoi}, words()
	f.StringVar(&s.kind, "classifier", "svm", "classify by `MODEL`: svm or forest")
	f.Var(&s.kernels, "kernel", "search this `LIST` of the SVM's kernels")
	f.Var(&s.costs, "c", "search this `LIST` of the SVM's costs")
	f.Var(&s.gammas, "gamma", "search this `LIST` of the RBF kernel's gammas")
	f.IntVar(&s.trees, "trees", classify.DefaultTrees, "grow `N` trees in the forest")
	f.Var(&s.minLeaves, "min-leaf", "search this `LIST` of the fewest graphs in a leaf of the forest")
	f.BoolVar(&s.scale, "scale", false, "standardize each feature, by the training part of each fold")
	f.Var(&s.weights, "class-weight", "count errors by `WEIGHTS`: balanced, or CLASS=FACTOR,...")
}

// build returns the classifier, without the settings that do not apply to it.
func (s *classifierSettings) build() (c Classifier, err error) {
	switch s.kind {
	case "svm":
		c.SVM, err = s.grid()
		c.Scale = s.scale
	case "forest":
		c.Forest = &classify.Forest{Trees: s.trees, MinLeaves: s.minLeaves.values}
	default:
		err = fmt.Errorf("unknown classifier %q; choose svm or forest", s.kind)
	}
	return c, cmp.Or(err, c.setWeights(s.weights.values))
}

// unused says so if the classifier has no use for a setting.
func (s *classifierSettings) unused(name string) error {
	ofForest := name == "trees" || name == "min-leaf"
	switch {
	case ofForest && s.kind != "forest":
		return fmt.Errorf("%s does nothing unless the classifier is forest", name)
	case s.kind == "forest" && (name == "kernel" || name == "c" || name == "gamma"):
		return fmt.Errorf("%s does nothing unless the classifier is svm", name)
	case name == "gamma" && !slices.Contains(s.kernels.values, "rbf"):
		return fmt.Errorf("%s does nothing unless the kernels include rbf", name)
	}
	return nil
}

func (s *classifierSettings) grid() (classify.SVMGrid, error) {
	var gammas []float64
	for _, name := range s.kernels.values {
		if name == "rbf" {
			gammas = s.gammas.values
		} else if name != "linear" {
			return classify.SVMGrid{}, fmt.Errorf("unknown kernel %q; choose linear, rbf or both", name)
		}
	}
	return classify.SVMGrid{Kernels: classify.VectorKernels(slices.Contains(s.kernels.values, "linear"), gammas), Costs: s.costs.values}, nil
}

func (c *Classifier) setWeights(words []string) error {
	for _, word := range words {
		if word == "balanced" || word == "none" {
			c.Balanced = word == "balanced"
			continue
		}
		at := strings.LastIndex(word, "=")
		factor, err := strconv.ParseFloat(word[at+1:], 64)
		if at < 0 || err != nil || !(factor >= 1e-6 && factor <= 1e6) {
			return fmt.Errorf("a class weight is balanced, or CLASS=FACTOR with a factor from 1e-6 to 1e6, not %q", word)
		}
		if c.Weights == nil {
			c.Weights = map[string]float64{}
		}
		c.Weights[word[:at]] = factor
	}
	return nil
}
