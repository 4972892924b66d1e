package features

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// edgeBetweenness returns, for each edge in no set order, the share of all
// pairs of nodes whose shortest path runs through it; equal paths split a pair.
//
// It is Brandes's algorithm on the graph without its leaves, each of which adds
// to the mass of its neighbour.
func (s skeleton) edgeBetweenness(ctx context.Context, components graph.Partition) ([]float64, error) {
	core := s.keep(func(v, u int32) bool { return s.degree(v) > 1 && s.degree(u) > 1 })
	sizes, arcs := make([]float64, components.NumGroups()), make([]float64, components.NumGroups())
	for v := range s.nodes() {
		sizes[components[v]]++
		arcs[components[v]] += float64(core.degree(v))
	}
	all, steps := pairs(float64(s.nodes())), 0.0
	shares := make([]float64, 0, len(s.to)/2)
	for v := range s.nodes() {
		if core.degree(v) > 0 {
			steps += arcs[components[v]]
		}
		if around := s.neighbors(v); len(around) == 1 && (s.degree(around[0]) > 1 || v < around[0]) {
			shares = append(shares, (sizes[components[v]]-1)/all)
		}
	}
	if err := checkSteps("ltp's edge betweenness", steps); err != nil {
		return nil, err
	}

	mass := s.perNode(func(v int32) float64 { return float64(1 + s.degree(v) - core.degree(v)) })
	flow, err := core.flows(ctx, mass)
	if err != nil {
		return nil, err
	}
	// A pair's flow in one direction crosses one arc, and its flow back the other.
	for v := range core.nodes() {
		for i, u := range core.neighbors(v) {
			if v < u {
				shares = append(shares, flow[int(core.starts[v])+i]/all)
			}
		}
	}
	return shares, nil
}

// flows returns what crosses each arc when every node u sends every node v
// mass[u] × mass[v], spread evenly over the shortest paths.
func (s skeleton) flows(ctx context.Context, mass []float64) ([]float64, error) {
	type step struct{ from, to, arc int32 }
	var queue []int32
	var steps []step // the arcs on shortest paths, by distance
	flow := make([]float64, len(s.to))
	distance := slices.Repeat([]int32{-1}, len(mass))
	paths, demand := make([]float64, len(mass)), make([]float64, len(mass))
	for source := range s.nodes() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		queue, steps = append(queue[:0], source), steps[:0]
		distance[source], paths[source] = 0, 1
		for head := 0; head < len(queue); head++ {
			v := queue[head]
			if paths[v] > math.MaxFloat64 {
				return nil, errors.New("two nodes are joined by too many shortest paths to count, over 1e308")
			}
			demand[v] = mass[source] * mass[v] / paths[v] // for each path that ends at v
			next := distance[v] + 1
			for i, u := range s.neighbors(v) {
				if distance[u] < 0 {
					distance[u], paths[u] = next, 0
					queue = append(queue, u)
				}
				if distance[u] == next {
					paths[u] += paths[v]
					steps = append(steps, step{v, u, s.starts[v] + int32(i)})
				}
			}
		}
		for _, step := range slices.Backward(steps) {
			flow[step.arc] += paths[step.from] * demand[step.to]
			demand[step.from] += demand[step.to]
		}
		for _, v := range queue {
			distance[v] = -1
		}
	}
	return flow, nil
}
