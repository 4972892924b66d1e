package summarize

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// traits places nodes in a space of labels and attributes, where merging two
// groups costs what it adds to their sum of squares. Each label has an axis, so
// two nodes of different labels cost 1. Attributes are scaled so that two nodes
// drawn at random cost 1 on average.
//
// The methods of a nil *traits do nothing, and report no cost.
type traits struct {
	weight float64
	axes   int
	rows   [][]trait // for each node, the sum of the points of the original nodes in it
	sizes  []float64
	groups []cluster
}

type trait struct {
	axis  int32
	value float64
}

func newTraits(g *graph.Graph, weight float64) *traits {
	if weight == 0 || !g.HasLabels() && g.NumAttributes() == 0 {
		return nil
	}
	n := g.NumNodes()
	t := &traits{weight: weight, rows: make([][]trait, n), sizes: make([]float64, n)}
	axisOf := map[string]int32{}
	for v := range n {
		t.sizes[v] = float64(g.Size(v))
		for _, label := range g.Labels(v) {
			if _, seen := axisOf[label.Label]; !seen {
				axisOf[label.Label] = int32(len(axisOf))
			}
			t.rows[v] = append(t.rows[v], trait{axisOf[label.Label], float64(label.Count)})
		}
	}
	t.axes = len(axisOf)
	column := make([]float64, n)
	for j := range g.NumAttributes() {
		for v := range column {
			column[v] = g.Attributes(v)[j] / 2 // so that the range cannot overflow
		}
		low, high := floats.Min(column), floats.Max(column)
		if low == high {
			continue
		}
		for v, x := range column {
			column[v] = (x - low) / (high - low)
		}
		scale := 1 / math.Sqrt(stat.PopVariance(column, t.sizes)*float64(g.NumAttributes()))
		for v, x := range column {
			t.rows[v] = append(t.rows[v], trait{int32(t.axes), x * scale * t.sizes[v]})
		}
		t.axes++
	}
	return t
}

// fingerprints returns a function that is equal on nodes that cost nothing to merge.
func (t *traits) fingerprints() func(v int) uint64 {
	if t == nil {
		return nil
	}
	return func(v int) (hash uint64) {
		for _, x := range t.rows[v] {
			hash = seed.Mix(seed.Mix(hash+uint64(x.axis)) + math.Float64bits(x.value/t.sizes[v]))
		}
		return hash
	}
}

// contract returns the traits of the groups of p.
func (t *traits) contract(p graph.Partition) *traits {
	if t == nil {
		return nil
	}
	members := p.Members()
	n := len(members)
	out := &traits{weight: t.weight, axes: t.axes, rows: make([][]trait, n), sizes: make([]float64, n), groups: make([]cluster, n)}
	var sum tally
	for a, nodes := range members {
		if out.rows[a], out.sizes[a] = t.rows[nodes[0]], t.sizes[nodes[0]]; len(nodes) == 1 {
			continue
		}
		sum.reset(t.axes)
		out.rows[a], out.sizes[a] = nil, 0
		for _, v := range nodes {
			out.sizes[a] += t.addTo(&sum, v)
		}
		for _, axis := range sum.held {
			out.rows[a] = append(out.rows[a], trait{axis, sum.value[axis]})
		}
	}
	return out
}

// addTo adds v's row to sum, and returns its size.
func (t *traits) addTo(sum *tally, v int32) float64 {
	for _, x := range t.rows[v] {
		sum.add(x.axis, x.value)
	}
	return t.sizes[v]
}

// load puts the sum of a's rows in s, and returns its size.
func (t *traits) load(s *search, g *grouping, a int32) (size float64) {
	if t != nil {
		s.traits.reset(t.axes)
		for v := range g.members(a) {
			size += t.addTo(&s.traits, v)
		}
	}
	return size
}

// describe brings groups[a] up to date.
func (t *traits) describe(s *search, g *grouping, a int32) {
	if t == nil {
		return
	}
	c := cluster{size: t.load(s, g, a)}
	for _, axis := range s.traits.held {
		mean := s.traits.value[axis] / c.size
		c.norm += mean * mean
	}
	t.groups[a] = c
}

// cost prices the merge of b with a, which must be loaded.
func (t *traits) cost(s *search, g *grouping, a, b int32) float64 {
	if t == nil {
		return 0
	}
	product := 0.0
	for v := range g.members(b) {
		for _, x := range t.rows[v] {
			product += x.value * s.traits.value[x.axis]
		}
	}
	return t.weight * t.groups[a].cost(t.groups[b], product/t.groups[a].size)
}

// between prices the merge of any two groups.
func (t *traits) between(s *search, g *grouping, a, b int32) float64 {
	t.load(s, g, a)
	return t.cost(s, g, a, b)
}
