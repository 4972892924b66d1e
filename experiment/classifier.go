package experiment

import (
	"fmt"
	"maps"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A Classifier is the grid of models that a search chooses from. The zero value
// is the paper's 48 support vector machines.
type Classifier struct {
	SVM classify.SVMGrid

	// Forest, if not nil, takes the place of the SVM. The pipeline seeds it.
	Forest *classify.Forest

	// Scale standardizes features by the training part of each fold.
	Scale bool

	// Balanced and Weights, by class name, set the class weights of either model.
	Balanced bool
	Weights  map[string]float64
}

// check reports what is wrong with the classifier, whatever the data.
func (c Classifier) check() error {
	if c.Forest != nil {
		return c.Forest.Check()
	}
	return c.SVM.Check()
}

func (c Classifier) learner(x mat.Matrix, labels classify.Labels, seed uint64) (classify.Learner, error) {
	weights, err := c.classWeights(labels)
	if err != nil {
		return nil, err
	}
	if c.Forest != nil { // which scaling would not change
		forest := *c.Forest
		forest.ClassWeights, forest.Seed = weights, seed
		return forest.Learner(x, labels)
	}
	if c.SVM.ClassWeights = weights; c.Scale {
		return classify.Scaled{Maker: c.SVM}.Learner(x, labels)
	}
	return c.SVM.Learner(x, labels)
}

func (c Classifier) classWeights(labels classify.Labels) (classify.ClassWeights, error) {
	weights := classify.ClassWeights{Balanced: c.Balanced, Of: slices.Repeat([]float64{1}, labels.Classes)}
	for _, name := range slices.Sorted(maps.Keys(c.Weights)) {
		class := slices.Index(labels.Names, name)
		if class < 0 {
			return weights, fmt.Errorf("there is no class %s to weight; the classes are %s", text.Quote(name), table.List(labels.Names))
		}
		weights.Of[class] = c.Weights[name]
	}
	return weights, nil
}
