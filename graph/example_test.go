package graph_test

import (
	"fmt"
	"log"

	"github.com/heatprint/heatprint/graph"
)

func ExampleGraph_Contract() {
	triangle, err := graph.FromEdges(3, [][2]int{{0, 1}, {0, 2}, {1, 2}})
	if err != nil {
		log.Fatal(err)
	}
	summary, err := triangle.Contract(graph.Partition{0, 0, 1})
	if err != nil {
		log.Fatal(err)
	}
	for edge := range summary.Edges() {
		fmt.Printf("%+v\n", edge)
	}
	// Output:
	// {U:0 V:0 Weight:2}
	// {U:0 V:1 Weight:2}
}
