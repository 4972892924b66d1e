package features_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
)

func ExampleExtractor() {
	path, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	extractor := features.Extractor{Descriptors: features.Descriptors{
		features.Heat{Times: features.Times{Min: 0.1, Max: 10, Count: 3}},
		features.Eigenvalues{Count: 2},
	}}
	columns, err := extractor.Columns()
	if err != nil {
		log.Fatal(err)
	}
	rows, err := extractor.Rows(context.Background(), []*graph.Graph{path})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v\n%.4f\n", columns, rows[0].Values)
	// Output:
	// [heat_0 heat_1 heat_2 eigenvalue_1 eigenvalue_2]
	// [0.9077 0.4912 0.2517 0.5000 1.5000]
}
