package graph_test

import (
	"fmt"
	"log"

	"gonum.org/v1/gonum/graph/simple"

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

func ExampleBuilder() {
	var b graph.Builder
	for v, element := range []string{"H", "O", "H"} {
		b.AddLabel(v, element)
	}
	b.AddEdge(0, 1)
	b.AddEdge(1, 0) // the same edge
	b.AddWeightedEdge(1, 2, 0.5)
	g, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.NumEdges(), g.Neighbors(1), g.Degree(1), g.Labels(1))
	// Output: 2 [0 2] 1.5 [{O 1}]
}

func ExampleFromEdges() {
	g, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 3}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Components().Members())
	// Output: [[0 1 3] [2]]
}

func ExampleFromGonum() {
	source := simple.NewUndirectedGraph()
	source.SetEdge(simple.Edge{F: simple.Node(70), T: simple.Node(10)})
	g, err := graph.FromGonum(source)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(g.Name(0), g.Name(1), g.Gonum().HasEdgeBetween(0, 1))
	// Output: 10 70 true
}
