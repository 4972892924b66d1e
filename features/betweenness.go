package features

import (
	"cmp"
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
	reach := make([]int, len(sizes)) // each component's nodes in the core
	all, steps := pairs(float64(s.nodes())), 0.0
	shares := make([]float64, 0, len(s.to)/2)
	for v := range s.nodes() {
		if core.degree(v) > 0 {
			steps += arcs[components[v]]
			reach[components[v]]++
		}
		if around := s.neighbors(v); len(around) == 1 && (s.degree(around[0]) > 1 || v < around[0]) {
			shares = append(shares, (sizes[components[v]]-1)/all)
		}
	}
	if err := checkSteps("ltp's edge betweenness", steps); err != nil {
		return nil, err
	}

	mass := s.perNode(func(v int32) float64 { return float64(1 + s.degree(v) - core.degree(v)) })
	f := newFlows(core, mass)
	for source := range core.nodes() {
		if core.degree(source) == 0 {
			continue
		}
		if err := cmp.Or(ctx.Err(), f.send(source, reach[components[source]])); err != nil {
			return nil, err
		}
	}
	// Each pair has sent its flow both ways. Neighbours rise, so u meets its arcs back in order.
	back := slices.Clone(core.starts)
	for v := range core.nodes() {
		for i, u := range core.neighbors(v) {
			if v < u {
				shares = append(shares, (f.onArc[int(core.starts[v])+i]+f.onArc[back[u]])/2/all)
				back[u]++
			}
		}
	}
	return shares, nil
}

// flows adds up what crosses each edge, on either of its arcs, when a node u
// sends every node v mass[u] × mass[v], spread evenly over the shortest paths.
type flows struct {
	skeleton
	mass, onArc []float64

	// Of the latest source:
	queue         []int32
	distance      []uint32
	steps         []step // on shortest paths, by distance
	paths, demand []float64
}

type step struct{ from, to, arc int32 }

const unreached = math.MaxUint32

func newFlows(s skeleton, mass []float64) *flows {
	n := len(mass)
	return &flows{
		skeleton: s, mass: mass, onArc: make([]float64, len(s.to)),
		queue: make([]int32, n+1), distance: slices.Repeat([]uint32{unreached}, n), steps: make([]step, len(s.to)/2+1),
		paths: make([]float64, n), demand: make([]float64, n),
	}
}

// send adds the flows from a source, which can reach so many nodes.
func (f *flows) send(source int32, reach int) error {
	steps, paths, demand := f.search(source, reach), f.paths, f.demand
	paths[source] = 1
	for _, step := range steps {
		paths[step.to] += paths[step.from]
	}
	for _, v := range f.queue[:reach] {
		if paths[v] > math.MaxFloat64 {
			return errors.New("two nodes are joined by too many shortest paths to count, over 1e308")
		}
		demand[v] = f.mass[source] * f.mass[v] / paths[v] // for each path that ends at v
	}
	for _, step := range slices.Backward(steps) {
		f.onArc[step.arc] += paths[step.from] * demand[step.to]
		demand[step.from] += demand[step.to]
	}
	for _, v := range f.queue[:reach] {
		f.distance[v], paths[v] = unreached, 0
	}
	return nil
}

// search fills the queue breadth first, and returns the steps. It stops once all
// nodes are found, which in a dense graph is after a few: the steps to the
// farthest nodes are then found from their side, if they are the fewer.
func (f *flows) search(source int32, reach int) []step {
	f.queue[0], f.distance[source] = source, 0
	found, taken := 1, 0
	for head := 0; head < found && found < reach; {
		levelEnd, takenBefore := found, taken
		for ; head < levelEnd; head++ {
			if found == reach && reach-levelEnd < levelEnd-head {
				return f.stepsInto(f.queue[levelEnd:reach], takenBefore)
			}
			found, taken = f.leave(f.queue[head], found, taken)
		}
	}
	return f.steps[:taken]
}

// leave queues the new neighbours of v, and lists the steps from it. No branch
// could predict which these are, so each is written, and kept by being counted.
func (f *flows) leave(v int32, found, taken int) (int, int) {
	queue, steps, distance := f.queue, f.steps, f.distance
	next, first := distance[v]+1, f.starts[v]
	for i, u := range f.neighbors(v) {
		d := distance[u]
		queue[found], steps[taken], distance[u] = u, step{v, u, first + int32(i)}, min(d, next)
		found += int(d >> 31)                            // if it was unreached
		taken += int((uint64(next-1) - uint64(d)) >> 63) // if d >= next
	}
	return found, taken
}

// stepsInto returns the steps taken, and after them those that end at nodes.
func (f *flows) stepsInto(nodes []int32, taken int) []step {
	for _, u := range nodes {
		for i, v := range f.neighbors(u) {
			f.steps[taken] = step{v, u, f.starts[u] + int32(i)}
			taken += int((f.distance[v] - f.distance[u]) >> 31) // if v is nearer
		}
	}
	return f.steps[:taken]
}
