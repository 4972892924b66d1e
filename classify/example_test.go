package classify_test

import (
	"context"
	"fmt"
	"log"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
)

func ExampleSVM() {
	x := mat.NewDense(4, 2, []float64{0, 0, 1, 1, 0, 1, 1, 0})
	labels := classify.Labels{Of: []int{0, 0, 1, 1}, Classes: 2}
	svm := classify.SVM{Kernel: classify.Kernel{Kind: classify.RBF, Gamma: 1}, C: 10}
	model, err := svm.Fit(context.Background(), x, labels)
	if err != nil {
		log.Fatal(err)
	}
	class, _, err := model.Predict([]float64{0.1, 0.8})
	fmt.Println(class, err)
	// Output: 1 <nil>
}
