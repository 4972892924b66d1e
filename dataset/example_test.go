package dataset_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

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

func ExampleLoad_columns() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)
	path := filepath.Join(folder, "bonds.csv")
	if err := os.WriteFile(path, []byte("compound,from,to,toxic\nm1,a,b,no\nm1,b,c,no\nm2,a,b,yes\n"), 0o666); err != nil {
		log.Fatal(err)
	}

	data, err := dataset.Load(context.Background(), path, dataset.Options{Columns: dataset.Columns{Graph: "compound", Label: "toxic"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(data.IDs, data.Labels, data.Graphs[0].NumEdges())
	// Output: [m1 m2] [no yes] 2
}

func ExampleWrite() {
	folder, err := os.MkdirTemp("", "example")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(folder)

	notices, err := dataset.Write(context.Background(), filepath.Join(folder, "demo.csv.gz"), dataset.Demo(), dataset.WriteOptions{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(notices[0])
	// Output: one table of edges cannot hold the node labels; write to a folder or zip, with --to edges, for a table of nodes too
}

func ExampleDataset_Describe() {
	about, err := dataset.Demo().Describe(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(about.Graphs, about.NodesPerGraph.Max, about.ClassSizes)
	// Output: 300 60 [{communities 100} {hubs 100} {ring 100}]
}
