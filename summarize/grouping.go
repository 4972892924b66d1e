package summarize

// A grouping is a changing partition of a level's nodes. It stores no rows of
// its own: a group's row is the sum of its members' rows.
type grouping struct {
	*level
	of     []int32 // each node's group, which is named after one of its members
	next   []int32 // each group's members form a ring
	volume []int32 // each group's number of links
}

func newGrouping(l *level) grouping {
	n := l.numNodes()
	g := grouping{level: l, of: identity(n), next: identity(n), volume: make([]int32, n)}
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
		t.addGroups(g.row(v), g.of, 1)
	}
}

// union moves the members of b into a.
func (g *grouping) union(a, b int32) {
	for v := range g.members(b) {
		g.of[v] = a
	}
	g.next[a], g.next[b] = g.next[b], g.next[a]
	g.volume[a] += g.volume[b]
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
	g.volume[v] = int32(len(g.row(v)))
	g.volume[rest] = volume - g.volume[v]
	return rest
}

// hubVolume is the number of links from which a group's row is too long to be
// read again and again.
const hubVolume = 1024

// comparable reports whether reading b's row is in proportion to a search for a.
func (g *grouping) comparable(a, b int32) bool { return g.volume[b]/8 <= g.volume[a]+8 }

// besides calls visit on the groups that lie right beside a in the first few
// rows that s.via leads to and that are wider than width. Where a's only
// neighbours are hubs, these are its most similar groups.
func (g *grouping) besides(s *search, a int32, width int, visit func(b int32)) {
	rows := 0
	for _, e := range s.via {
		if len(g.row(e.to)) <= width {
			continue
		}
		near, _ := g.window(e, 3)
		for _, f := range near {
			if b := g.of[f.to]; b != a && g.comparable(a, b) {
				visit(b)
			}
		}
		if rows++; rows == 2 {
			return
		}
	}
}
