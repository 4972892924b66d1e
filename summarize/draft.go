package summarize

import (
	"math"

	"github.com/heatprint/heatprint/graph"
)

// A draft is a summary whose groups can still be joined and split.
type draft struct {
	grouping
	width  int
	groups []group
	traits *traits // nil if labels are ignored
	own    search
}

// A group holds what is needed of a summary's node without reading its row.
type group struct {
	degree float64
	loop   float64 // the diagonal entry of N
	back   float64 // that of N²: the chance that a random walk returns in two steps
}

// roughCost takes the weight between two groups, and the sum over all groups of
// the product of their weights to it, over its degree.
func (a group) roughCost(b group, weight, overlap float64) float64 {
	scale := 1 / (a.degree + b.degree)
	return rough((b.degree*a.loop+a.degree*b.loop-2*weight)*scale, (b.degree*a.back+a.degree*b.back-2*overlap)*scale)
}

// refineWindow returns the most links that a search reads of one neighbour.
func refineWindow(l *level) int {
	if l.large {
		return largeWindow
	}
	return 2 * largeWindow
}

func newDraft(l *level, p graph.Partition, t *traits) *draft {
	n := l.numNodes()
	d := &draft{grouping: newGrouping(l), width: refineWindow(l), groups: scattered[group](n), traits: t}
	first := make([]int32, n) // plus one
	for v, number := range p {
		if first[number] == 0 {
			first[number] = int32(v) + 1
		} else {
			d.union(first[number]-1, int32(v))
		}
		d.groups[d.of[v]].degree += l.degree[v]
	}
	for v, a := range d.of {
		if a == int32(v) {
			d.describe(a)
		}
	}
	return d
}

// describe works out the rest of groups[a] from its degree.
func (d *draft) describe(a int32) {
	d.traits.describe(&d.own, &d.grouping, a)
	g, row := &d.groups[a], &d.own.row
	if g.degree == 0 {
		return
	}
	d.sumRow(row, a)
	back := 0.0
	for _, c := range row.held {
		back += row.value[c] / d.groups[c].degree * row.value[c]
	}
	g.loop, g.back = row.value[a]/g.degree, back/g.degree
}

// join merges a and b, and returns the name that survives. Their flows must be
// in d.own.
func (d *draft) join(a, b int32) int32 {
	for _, f := range d.own.flows {
		d.groups[f.group].back -= f.shift
	}
	if d.volume[a] < d.volume[b] {
		a, b = b, a
	}
	d.union(a, b)
	d.groups[a].degree += d.groups[b].degree
	d.describe(a)
	return a
}

// detach makes v, which has company, a group of its own. It returns the group
// that v has left, and the loss that this takes back.
func (d *draft) detach(v int32) (rest int32, undone change) {
	rest = d.leave(v)
	d.groups[v].degree, d.groups[rest].degree = d.degree[v], 0
	for u := range d.members(rest) {
		d.groups[rest].degree += d.degree[u]
	}
	d.describe(v)
	d.describe(rest)
	undone = d.price(&d.own, v, rest)
	for _, f := range d.own.flows {
		if f.group != v && f.group != rest {
			d.groups[f.group].back += f.shift
		}
	}
	return rest, undone
}

// partners returns up to count groups within two steps of a, with the lowest
// rough costs. The costs are exact unless it says otherwise.
func (d *draft) partners(s *search, a int32, count int) (promising shortlist, exact bool) {
	if d.large {
		return d.boundedPartners(s, a, count), true
	}
	promising, exact = shortlist{limit: count}, true
	s.row.reset(d.numNodes())
	s.overlap.reset(d.numNodes())
	s.via = s.via[:0]
	for v := range d.members(a) {
		for _, e := range d.row(v) {
			if s.row.add(d.of[e.to], e.weight); len(s.row.held) > len(s.via) {
				s.via = append(s.via, e)
			}
		}
	}
	for i, c := range s.row.held {
		s.overlap.add(c, 0)
		exact = d.readNeighbor(s, c, s.via[i], s.row.value[c]/d.groups[c].degree) && exact
	}
	d.addRuns(s, &s.overlap)

	d.traits.load(s, &d.grouping, a)
	self := d.groups[a]
	for _, b := range s.overlap.held {
		if cost := self.roughCost(d.groups[b], s.row.value[b], s.overlap.value[b]); promising.wants(cost) {
			d.consider(s, &promising, a, b, cost)
		}
	}
	return promising, exact
}

// readNeighbor adds to s.runs the row of group c, or if that is too long a window
// on the member that e leads to. It reports whether it read the whole row.
func (d *draft) readNeighbor(s *search, c int32, e link, scale float64) (whole bool) {
	if int(d.volume[c]) <= d.width {
		d.readGroup(s, c, scale)
		return true
	}
	links, _ := d.window(e, d.width)
	s.runs = append(s.runs, run{links, scale})
	return false
}

// consider offers b as a partner for a, whose traits must be loaded.
func (d *draft) consider(s *search, list *shortlist, a, b int32, cost float64) {
	if b == a || !list.wants(cost) || !d.mayJoin(a, b) {
		return
	}
	if cost += d.traits.cost(s, &d.grouping, a, b); list.wants(cost) {
		list.offer(b, cost)
	}
}

// mayJoin keeps a large group from swallowing small ones in turn, at the price
// of reading its long row for each.
func (d *draft) mayJoin(a, b int32) bool {
	return d.comparable(a, b) && (d.volume[a] < 256 || d.comparable(b, a))
}

// rough is the cost by which partners are chosen: the fall in the trace of N²,
// plus half the change in the trace of N.
func rough(m1, m2 float64) float64 { return 2*m2 - m1*m1 + math.Abs(m1)/2 }

func (d *draft) roughCost(s *search, a, b int32) float64 {
	m1, m2 := d.trace(s, a, b)
	return rough(m1, m2) + d.traits.between(s, &d.grouping, a, b)
}
