package summarize_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize"
)

// Two hubs, each with two leaves.
var dumbbell = [][2]int{{0, 1}, {0, 2}, {0, 3}, {3, 4}, {3, 5}}

func Example() {
	ctx := context.Background()
	g, err := graph.FromEdges(6, dumbbell)
	if err != nil {
		log.Fatal(err)
	}
	summary, groups, err := summarize.Graph(ctx, summarize.Refine{}, g, 4, 0)
	if err != nil {
		log.Fatal(err)
	}
	request := spectrum.Request{Needs: summarize.LossNeeds()}
	before, err := request.Compute(ctx, g)
	if err != nil {
		log.Fatal(err)
	}
	after, err := request.Compute(ctx, summary)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("groups %v, heat loss %.3f\n", groups, summarize.Measure(before, after).Heat)
	// Output: groups [0 1 1 2 3 3], heat loss 0.000
}

func ExampleNew() {
	g, err := graph.FromEdges(6, dumbbell)
	if err != nil {
		log.Fatal(err)
	}
	method, err := summarize.New("sdsumm", summarize.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// One run serves both sizes.
	partitions, err := method.Partitions(context.Background(), g, []int{5, 4}, 0)
	fmt.Println(partitions, err)
	// Output: [[0 1 1 2 3 4] [0 1 1 2 3 3]] <nil>
}

func ExampleReconstruct() {
	g, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	back, err := summarize.Reconstruct(g, graph.Partition{0, 1, 0, 1})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d edges, degrees %.1f\n", back.NumEdges(), back.Degrees())
	// Output: 4 edges, degrees [1.0 2.0 2.0 1.0]
}

func ExampleSize() {
	for _, n := range []int{3, 8, 101} {
		fmt.Println(summarize.Size(n, summarize.DefaultRatio, summarize.DefaultMinSize))
	}
	// Output:
	// 3
	// 5
	// 51
}
