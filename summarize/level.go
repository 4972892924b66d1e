package summarize

import (
	"cmp"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// exactNodes is the most nodes on which merges are made strictly in order of cost.
const exactNodes = 12_000

// largeWindow is the most links that a search reads in one row of a large level.
const largeWindow = 24

// A level is a summary's adjacency matrix, laid out for searches that go two
// steps from a node. Unlike a graph's, its rows are in no particular order.
type level struct {
	starts []int32
	links  []link
	degree []float64
	count  []int32 // how many of the graph's nodes each node holds
	large  bool    // whether searches must be bounded
}

type link struct {
	to     int32
	back   int32 // where the opposite link is in the row of to, if that row is wide
	weight float64
}

// newLevel contracts g by p.
func newLevel(g *graph.Graph, p graph.Partition) *level {
	members := p.Members()
	n := len(members)
	l := &level{starts: scattered[int32](n + 1), degree: scattered[float64](n), count: make([]int32, n), large: n > exactNodes}
	links := scattered[link](2 * g.NumEdges())[:0]
	end := make([]int32, n) // one past the latest link to each node
	for a, nodes := range members {
		l.count[a] = int32(len(nodes))
	}
	for a, nodes := range members {
		start, degree := int32(len(links)), 0.0
		for _, v := range nodes {
			weights := g.Weights(int(v))
			for i, u := range g.Neighbors(int(v)) {
				b, weight := p[u], weights.At(i)
				degree += weight
				if len(nodes) == 1 && (n == len(p) || l.count[b] == 1) {
					links = append(links, link{to: b, weight: weight})
				} else if end[b] > start {
					links[end[b]-1].weight += weight
				} else {
					links = append(links, link{to: b, weight: weight})
					end[b] = int32(len(links))
				}
			}
		}
		l.starts[a+1], l.degree[a] = int32(len(links)), degree
	}
	l.links = links
	l.centre()
	return l
}

// centre brings weights of an extreme size near 1, where their reciprocals and
// products are safe. No method on a level depends on their unit.
func (l *level) centre() {
	least, most := math.MaxFloat64, 0.0
	for _, degree := range l.degree {
		if degree > 0 {
			least, most = min(least, degree), max(most, degree)
		}
	}
	if least > 0x1p-100 && most < 0x1p100 {
		return
	}
	// A power of 4 rounds nothing, even under a root. The degrees must still add up.
	low, high := math.Ilogb(least), math.Ilogb(most)
	shift := min(-(low+high)/2, max(990-high, 0)) &^ 1
	for i, e := range l.links {
		l.links[i].weight = max(math.Ldexp(e.weight, shift), math.SmallestNonzeroFloat64)
	}
	for v, degree := range l.degree {
		l.degree[v] = math.Ldexp(degree, shift)
	}
}

func (l *level) numNodes() int { return len(l.degree) }

func (l *level) row(v int32) []link { return l.links[l.starts[v]:l.starts[v+1]] }

// sortWide prepares [level.window]. It orders each row longer than width by the
// share that its node has in each neighbour's degree, so that neighbours who
// depend on it alike lie side by side.
func (l *level) sortWide(width int) {
	type entry struct {
		link
		share float64
	}
	var entries []entry
	var wide []int32
	for v := range int32(l.numNodes()) {
		row := l.row(v)
		if len(row) <= width {
			continue
		}
		wide, entries = append(wide, v), entries[:0]
		for _, e := range row {
			entries = append(entries, entry{e, e.weight / l.degree[e.to]})
		}
		slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(cmp.Compare(a.share, b.share), int(a.to-b.to)) })
		for i, e := range entries {
			row[i] = e.link
		}
	}
	if len(wide) == 0 {
		return
	}
	// File each place under the neighbour, then let the neighbour look them up.
	next := slices.Clone(l.starts)
	places := make([][2]int32, len(l.links))
	for _, v := range wide {
		for i, e := range l.row(v) {
			places[next[e.to]] = [2]int32{v, int32(i)}
			next[e.to]++
		}
	}
	place := make([]int32, l.numNodes())
	for u := range int32(l.numNodes()) {
		if next[u] == l.starts[u] {
			continue
		}
		for _, p := range places[l.starts[u]:next[u]] {
			place[p[0]] = p[1]
		}
		row := l.row(u)
		for i := range row {
			row[i].back = place[row[i].to]
		}
	}
}

// window returns the row at the far end of e, or, if that is longer than width,
// the part of it around the way back.
func (l *level) window(e link, width int) (links []link, whole bool) {
	row := l.row(e.to)
	if len(row) <= width {
		return row, true
	}
	start := min(max(int(e.back)-width/2, 0), len(row)-width)
	return row[start : start+width], false
}
