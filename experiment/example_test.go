package experiment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
)

func ExampleCompare() {
	summarizers := []experiment.Summarizer{{Method: "sdsumm", Ratio: 0.1}}
	result, err := experiment.Compare(context.Background(), dataset.Demo(), summarizers, experiment.Pipeline{}, cv.Plan{Folds: 5}, nil)
	if err != nil {
		log.Fatal(err)
	}
	summary := result.Summaries[0]
	fmt.Printf("kept %d%% of the nodes\n", 100*summary.Nodes.After/summary.Nodes.Before)
	fmt.Println("accuracy fell beyond doubt:", summary.Difference.High < 0)
	// Output:
	// kept 13% of the nodes
	// accuracy fell beyond doubt: true
}
