package dataset_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/heatprint/heatprint/dataset"
)

func ExampleLoad() {
	data, err := dataset.Load(context.Background(), "demo", dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	classes, _, err := data.Classes()
	fmt.Println(len(data.Graphs), classes, err)
	// Output: 300 [communities hubs ring] <nil>
}

func ExampleGenerate() {
	ctx := context.Background()
	data, err := dataset.Generate(ctx, dataset.Generator{Models: []dataset.Model{dataset.Grid{}}, Graphs: 1, MinNodes: 4})
	if err == nil {
		_, err = dataset.Encode(ctx, os.Stdout, data, dataset.EdgeTable)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// graph,source,target
	// 1,0,1
	// 1,0,2
	// 1,1,3
	// 1,2,3
}
