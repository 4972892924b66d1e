package summarize

import (
	"math"
	"slices"
)

// A grouping is a changing partition of a level's nodes. It stores no rows of
// its own: a group's row is the sum of its members' rows.
type grouping struct {
	*level
	of     []int32 // each node's group, which is named after one of its members
	next   []int32 // each group's members form a ring
	volume []int32 // each group's number of links
	left   int     // the number of groups
}

func newGrouping(l *level) grouping {
	n := l.numNodes()
	g := grouping{level: l, of: identity(n), next: identity(n), volume: scattered[int32](n), left: n}
	for v := range n {
		g.volume[v] = l.starts[v+1] - l.starts[v]
	}
	return g
}

// members yields the nodes of group a, in a range statement.
func (g *grouping) members(a int32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for v := a; yield(v); {
			if v = g.next[v]; v == a {
				return
			}
		}
	}
}

// sumRow puts a's row of the summary's adjacency matrix in t.
func (g *grouping) sumRow(t *tally, a int32) {
	t.reset(g.numNodes())
	for v := range g.members(a) {
		g.addLinks(t, g.row(v), 1)
	}
}

// addLinks adds scale times each link's weight to the group that it leads to.
func (g *grouping) addLinks(t *tally, links []link, scale float64) {
	if len(t.held) < g.left {
		t.addGroups(links, g.of, scale)
		return
	}
	// In a dense graph every group is soon held, and there is nothing to keep track of.
	value, of := t.value, g.of
	for _, e := range links {
		value[of[e.to]] += scale * e.weight
	}
}

// A run is some links, and a factor for their weights.
type run struct {
	links []link
	scale float64
}

// readGroup adds to s.runs the rows of a's members.
func (g *grouping) readGroup(s *search, a int32, scale float64) {
	for v := range g.members(a) {
		s.runs = append(s.runs, run{g.row(v), scale})
	}
}

// addRuns adds the weights in s.runs to the groups that they lead to, and
// empties s.runs.
func (g *grouping) addRuns(s *search, t *tally) {
	if g.large {
		// Each add must wait for the one before, but these reads overlap.
		links, touch := g.gather(s), uint64(0)
		for _, e := range links {
			touch += math.Float64bits(t.value[e.to])
		}
		s.touch = int32(touch)
		for _, e := range links {
			t.add(e.to, e.weight)
		}
		return
	}
	for _, r := range s.runs {
		g.addLinks(t, r.links, r.scale)
	}
	s.runs = s.runs[:0]
}

// gather empties s.runs into one list of scaled links that lead to groups.
//
// On a large level nearly every read misses the cache. Taking one step at a time
// for all the links lets the processor wait for many of them at once.
func (g *grouping) gather(s *search) []link {
	touch, count := int32(0), 0
	for _, r := range s.runs {
		if n := len(r.links); n > 0 {
			touch += r.links[0].to + r.links[n/3].to + r.links[2*n/3].to + r.links[n-1].to
			count += n
		}
	}
	flat := slices.Grow(s.flat[:0], count)
	for _, r := range s.runs {
		for _, e := range r.links {
			flat = append(flat, link{to: e.to, weight: r.scale * e.weight})
		}
	}
	if g.left < g.numNodes() {
		for i, e := range flat {
			flat[i].to = g.of[e.to]
		}
	}
	s.runs, s.flat, s.touch = s.runs[:0], flat, touch
	return flat
}

// fetchRows brings into the cache the rows of the first two members of each group,
// and returns those members. One search would wait for each read in turn, and
// here they overlap.
func (g *grouping) fetchRows(s *search, batch []int32) []int32 {
	touch, nodes := int32(0), append(s.nodes[:0], batch...)
	for _, a := range batch {
		touch += g.volume[a] + g.starts[a]
		nodes = append(nodes, g.next[a])
	}
	for _, v := range nodes {
		if first, end := g.starts[v], g.starts[v+1]; first < end {
			touch += g.next[v] + g.links[first].to + g.links[(first+end)/2].to + g.links[end-1].to
		}
	}
	s.nodes, s.touch = nodes, touch
	return nodes
}

// union moves the members of b into a.
func (g *grouping) union(a, b int32) {
	for v := range g.members(b) {
		g.of[v] = a
	}
	g.next[a], g.next[b] = g.next[b], g.next[a]
	g.volume[a] += g.volume[b]
	g.left--
}

// leave makes v, which has company, a group of its own, and returns the name of
// the group that it has left.
func (g *grouping) leave(v int32) (rest int32) {
	rest, volume := g.of[v], g.volume[g.of[v]]
	if rest == v {
		rest = g.next[v]
	}
	last := v
	for g.next[last] != v {
		last = g.next[last]
		g.of[last] = rest
	}
	g.next[last], g.next[v], g.of[v] = g.next[v], v, v
	g.left++
	g.volume[v] = int32(len(g.row(v)))
	g.volume[rest] = volume - g.volume[v]
	return rest
}

// comparable reports whether reading b's row is in proportion to a search for a.
func (g *grouping) comparable(a, b int32) bool { return inProportion(g.volume[a], g.volume[b]) }

func inProportion(own, other int32) bool { return other/8 <= own+8 }
