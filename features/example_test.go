package features_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/heatprint/heatprint/dataset"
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

func ExampleTable_Write() {
	ctx := context.Background()
	path, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	data := &dataset.Dataset{Graphs: []*graph.Graph{path}, IDs: []string{"p4"}, Labels: []string{"path"}}
	table, err := features.Extractor{Descriptors: features.Descriptors{features.Moments{Order: 1}}}.Table(ctx, data)
	if err == nil {
		err = table.Write(ctx, os.Stdout, features.CSV)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output:
	// graph,moment_1,label
	// p4,0,path
}

func ExampleReadTable() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "features.csv")
	if err := os.WriteFile(path, []byte("graph,mass,rings,label\nm1,18.5,0,no\nm2,78,1,yes\n"), 0o666); err != nil {
		log.Fatal(err)
	}

	table, err := features.ReadTable(context.Background(), path, dataset.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(table.IDs, table.Columns, table.Rows.RawRowView(1), table.Labels)
	// Output: [m1 m2] [mass rings] [78 1] [no yes]
}
