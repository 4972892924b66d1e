package experiment

import (
	"flag"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
)

// A Classifier is the grid of models that a search chooses from. The zero value
// is the paper's 48 support vector machines.
type Classifier struct {
	SVM classify.SVMGrid
}

func (c Classifier) learner(x mat.Matrix, labels classify.Labels) (classify.Learner, error) {
	return c.SVM.Learner(x, labels)
}

type classifierSettings struct {
	kernels       list[string]
	costs, gammas list[float64]
}

func (s *classifierSettings) declare(f *flag.FlagSet) {
	s.kernels, s.costs, s.gammas = words("linear", "rbf"), numbers(classify.DefaultCosts()...), numbers(classify.DefaultGammas()...)
	f.Var(&s.kernels, "kernel", "search this `LIST` of the SVM's kernels")
	f.Var(&s.costs, "c", "search this `LIST` of the SVM's costs")
	f.Var(&s.gammas, "gamma", "search this `LIST` of the RBF kernel's gammas")
}

func (s *classifierSettings) build() (Classifier, error) {
	for _, name := range s.kernels.values {
		if name != "linear" && name != "rbf" {
			return Classifier{}, fmt.Errorf("unknown kernel %q; choose linear, rbf or both", name)
		}
	}
	var gammas []float64
	if slices.Contains(s.kernels.values, "rbf") {
		gammas = s.gammas.values
	}
	kernels := classify.VectorKernels(slices.Contains(s.kernels.values, "linear"), gammas)
	return Classifier{SVM: classify.SVMGrid{Kernels: kernels, Costs: s.costs.values}}, nil
}
