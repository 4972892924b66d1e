package spectrum_test

import (
	"context"
	"fmt"
	"log"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

func ExampleEigenvalues() {
	path, err := graph.FromEdges(4, [][2]int{{0, 1}, {1, 2}, {2, 3}})
	if err != nil {
		log.Fatal(err)
	}
	values, err := spectrum.Eigenvalues(context.Background(), path)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f\n", values)
	// Output: [0.00 0.50 1.50 2.00]
}

// A ring of 100,000 nodes is far too large for its eigenvalues to be listed,
// but its traces are exact and quick.
func ExampleRequest_Compute() {
	const n = 100_000
	var b graph.Builder
	for v := range n {
		b.AddEdge(v, (v+1)%n)
	}
	ring, err := b.Build()
	if err != nil {
		log.Fatal(err)
	}
	request := spectrum.Request{Needs: spectrum.Needs{HeatTime: 10, Order: 4}}
	s, err := request.Compute(context.Background(), ring)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("heat %.1f, sum of μ⁴ %.1f, estimated %v\n", s.Heat([]float64{1, 10}), s.PowerSums(4)[3], s.Estimated())
	// Output: heat [46576.0 12783.3], sum of μ⁴ 37500.0, estimated false
}

// The eigenvector of the least positive eigenvalue splits a graph at its weakest point.
func ExampleDecompose() {
	ctx := context.Background()
	triangles, err := graph.FromEdges(6, [][2]int{{0, 1}, {0, 2}, {1, 2}, {2, 3}, {3, 4}, {3, 5}, {4, 5}})
	if err != nil {
		log.Fatal(err)
	}
	d, err := spectrum.Decompose(ctx, triangles)
	if err != nil {
		log.Fatal(err)
	}
	vectors, err := d.Vectors(ctx, 1, 2)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("eigenvalue %.3f, on node 0's side:", d.Values()[1])
	for v, x := range vectors[0] {
		if x*vectors[0][0] > 0 {
			fmt.Print(" ", v)
		}
	}
	// Output: eigenvalue 0.205, on node 0's side: 0 1 2
}
