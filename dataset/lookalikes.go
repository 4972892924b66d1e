package dataset

import (
	"context"
	"math"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
)

// lookalikes returns the groups of [Description.Lookalikes].
func (d *Dataset) lookalikes(ctx context.Context) (graph.Partition, error) {
	prints := make([]uint64, len(d.Graphs))
	for i, g := range d.Graphs {
		prints[i] = seed.Derive(0, g.NumNodes(), g.NumEdges())
	}
	var garbage sweeper
	for _, rounds := range []int{2, 32} { // few graphs are still in doubt after the first
		shared := map[uint64]int{}
		for _, print := range prints {
			shared[print]++
		}
		err := parallel.For(ctx, len(prints), func(i int) error {
			if shared[prints[i]] > 1 {
				prints[i] += fingerprint(d.Graphs[i], rounds)
				garbage.pass(d.Graphs[i].NumEdges())
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	groups, numbers := make(graph.Partition, len(prints)), map[uint64]int32{}
	for i, print := range prints {
		if _, seen := numbers[print]; !seen {
			numbers[print] = int32(len(numbers))
		}
		groups[i] = numbers[print]
	}
	return groups, nil
}

// fingerprint adds up the nodes' colours after some rounds of refinement. Sums do not depend on order.
func fingerprint(g *graph.Graph, rounds int) (print uint64) {
	colours, next := make([]uint64, g.NumNodes()), make([]uint64, g.NumNodes())
	for _, members := range g.Components().Members() {
		for _, v := range members {
			colours[v] = seed.Mix(uint64(len(members)) + math.Float64bits(g.Weight(int(v), int(v))))
		}
	}
	for range min(rounds, len(colours)) {
		for v := range colours {
			sum, weights := colours[v], g.Weights(v)
			for i, u := range g.Neighbors(v) {
				sum += seed.Mix(colours[u] + math.Float64bits(weights.At(i)))
			}
			next[v] = seed.Mix(sum)
		}
		colours, next = next, colours
	}
	for _, colour := range colours {
		print += colour
	}
	return print
}
