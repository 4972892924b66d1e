package cv_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
)

func ExamplePlan_Evaluate() {
	// The middle class lies between the two halves of the other.
	x, labels := mat.NewDense(60, 1, nil), classify.Labels{Classes: 2}
	for i := range 60 {
		x.Set(i, 0, float64(i/20)+float64(i%20)/100)
		labels.Of = append(labels.Of, i/20%2)
	}
	learner, err := classify.SVMGrid{}.Learner(x, labels)
	if err != nil {
		log.Fatal(err)
	}
	result, err := cv.Plan{Folds: 5}.Evaluate(context.Background(), learner, labels)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Accuracy, result.Chosen[0].Kernel)
	// Output: 1 rbf
}
