package experiment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
)

func ExampleTrain() {
	ctx, demo := context.Background(), dataset.Demo()
	known := &dataset.Dataset{Graphs: demo.Graphs[3:90], Labels: demo.Labels[3:90]}
	training, err := experiment.Train(ctx, known, experiment.Pipeline{Auto: true}, cv.Plan{Folds: 3}, nil)
	if err != nil {
		log.Fatal(err)
	}
	predictions, err := training.Model.Predict(ctx, &dataset.Dataset{Graphs: demo.Graphs[:3]}, nil)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(predictions.Predicted)
	// Output: [communities hubs ring]
}
