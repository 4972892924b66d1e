package features

import (
	"cmp"
	"context"
	"fmt"
	"math/bits"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// maxPathKinds bounds the memory that one graph's shortest paths take.
const maxPathKinds = 1 << 22

// A site is one label of one node.
type site struct {
	label uint64
	count int
	node  int32
}

// shortestPaths counts the pairs of connected nodes by their two labels and the
// number of edges between them. Weights play no part. A summary's node counts
// once for each member.
func (k Kernel) shortestPaths(ctx context.Context, g *graph.Graph) (Patterns, error) {
	var sites []site
	for v := range g.NumNodes() {
		k.eachLabel(g, v, func(hash uint64, count int) { sites = append(sites, site{hash, count, int32(v)}) })
	}
	slices.SortFunc(sites, func(a, b site) int { return cmp.Or(cmp.Compare(a.label, b.label), a.count-b.count, int(a.node-b.node)) })
	components := g.Components()
	arcs, steps := make([]float64, components.NumGroups()), 0.0
	for v, component := range components {
		arcs[component] += float64(len(g.Neighbors(v)))
	}
	c := pathCounter{search: newSearch(g), sitesAt: make([][]rankedSite, g.NumNodes())}
	for _, s := range sites {
		if len(c.labels) == 0 || c.labels[len(c.labels)-1] != s.label {
			c.labels = append(c.labels, s.label)
		}
		c.sitesAt[s.node] = append(c.sitesAt[s.node], rankedSite{len(c.labels) - 1, float64(s.count)})
		steps += arcs[components[s.node]]
	}
	if err := checkSteps("the shortest path kernel", steps); err != nil {
		return nil, err
	}

	c.found = make([]float64, len(c.labels))
	for tallied := 0; len(sites) > 0; {
		batch := 1
		for batch < min(64, len(sites)) && sites[batch].label == sites[0].label && sites[batch].count == sites[0].count {
			batch++
		}
		if c.countFrom(sites[:batch]); ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if sites = sites[batch:]; len(sites) == 0 || len(c.bag) > 2*tallied+1<<16 {
			c.bag = c.bag.tally()
			if tallied = len(c.bag); tallied > maxPathKinds {
				return nil, fmt.Errorf("it has over %d kinds of shortest path, which is the limit; are the node labels really names?", maxPathKinds)
			}
		}
	}
	return Patterns{slices.Clone(c.bag)}, nil
}

// A rankedSite is a site whose label is a position in pathCounter.labels.
type rankedSite struct {
	rank  int
	count float64
}

type pathCounter struct {
	search
	labels  []uint64 // rising
	sitesAt [][]rankedSite
	bag     Bag

	found []float64 // by rank, at the current distance
	ranks []int     // where found is not 0
}

// countFrom adds the paths from sites of one label and count. A pair is counted
// from the end with the lower label, or half from each.
func (c *pathCounter) countFrom(sources []site) {
	own, _ := slices.BinarySearch(c.labels, sources[0].label)
	c.start(sources)
	for distance := uint64(1); c.advance(); distance++ {
		for _, v := range c.frontier {
			for _, s := range c.sitesAt[v] {
				if s.rank >= own {
					if c.found[s.rank] == 0 {
						c.ranks = append(c.ranks, s.rank)
					}
					c.found[s.rank] += s.count * float64(bits.OnesCount64(c.arrived[v]))
				}
			}
		}
		for _, rank := range c.ranks {
			count := c.found[rank] * float64(sources[0].count)
			if c.found[rank] = 0; rank == own {
				count /= 2
			}
			c.bag = append(c.bag, Pattern{combine(combine(c.labels[own], c.labels[rank]), distance), count})
		}
		c.ranks = c.ranks[:0]
	}
}

// A search runs breadth first from up to 64 sources at once, with a bit for each.
type search struct {
	g                       *graph.Graph
	seen, arrived, arriving []uint64
	frontier, visited       []int32 // frontier is the tail of visited
}

func newSearch(g *graph.Graph) search {
	n := g.NumNodes()
	return search{g: g, seen: make([]uint64, n), arrived: make([]uint64, n), arriving: make([]uint64, n)}
}

func (s *search) start(sources []site) {
	for _, v := range s.visited {
		s.seen[v] = 0
	}
	s.visited = s.visited[:0]
	for bit, source := range sources {
		s.seen[source.node], s.arrived[source.node] = 1<<bit, 1<<bit
		s.visited = append(s.visited, source.node)
	}
	s.frontier = s.visited
}

// advance takes one step, and reports whether it reached anything new. Then
// arrived tells which sources did so, for each node of the frontier.
func (s *search) advance() bool {
	before := len(s.visited)
	for _, v := range s.frontier {
		sources := s.arrived[v]
		s.arrived[v] = 0
		for _, u := range s.g.Neighbors(int(v)) {
			if fresh := sources &^ s.seen[u]; fresh != 0 {
				if s.arriving[u] == 0 {
					s.visited = append(s.visited, u)
				}
				s.arriving[u] |= fresh
				s.seen[u] |= fresh
			}
		}
	}
	s.frontier, s.arrived, s.arriving = s.visited[before:], s.arriving, s.arrived
	return len(s.frontier) > 0
}
