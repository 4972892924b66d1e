package summarize

import (
	"math"
	"slices"
)

// wardWindow is the most rows that a search reads in one column of a large graph.
const wardWindow = 24

// ward is Ward's linkage on sparse rows. Merging clusters a and b costs
//
//	nₐ n_b / (nₐ + n_b) × (|cₐ|² + |c_b|² - 2 cₐ·c_b)
//
// for sizes n and centroids c. The last term is zero unless they share a column,
// so nearest looks at those that do, and fallback finds the best of the rest.
//
// Each node's links hold its column: the weight of a link is the entry in the
// far node's row, times that node's size.
type ward struct {
	grouping
	width    int
	turn     []float64 // see mirrored
	clusters []cluster
	own      search

	// Without a shared column only sizes and norms matter, so the best pair is
	// among the two least norms of each size.
	bySize []sizeClass
	bound  float64 // no pair without a shared column costs less
}

type cluster struct {
	size float64 // 0 once it has joined another
	norm float64 // of the centroid, squared
}

// cost takes the product of a's centroid with the sum of b's rows.
func (a cluster) cost(b cluster, product float64) float64 {
	return a.size * (b.size*(a.norm+b.norm) - 2*product) / (a.size + b.size)
}

type sizeClass struct {
	size   float64
	byNorm queue // of offers with no partner, some of them out of date
}

// newWard takes over l.
func newWard(l *level) *ward {
	n := l.numNodes()
	w := &ward{grouping: newGrouping(l), width: n, turn: make([]float64, n), clusters: make([]cluster, n)}
	if n > exactNodes {
		w.width = wardWindow
		l.sortWide(w.width)
	}
	for v := range n {
		w.turn[v] = float64(l.count[v]) / math.Sqrt(l.degree[v])
	}
	for v := range int32(n) {
		row, degree, norm := l.row(v), l.degree[v], 0.0
		scale := 1 / math.Sqrt(degree)
		for i, e := range row {
			share, far := e.weight/degree, l.degree[e.to]
			norm += share * share / far
			row[i].weight = e.weight / far * float64(l.count[e.to]) * scale
		}
		w.record(v, cluster{float64(l.count[v]), norm})
	}
	return w
}

// mirrored returns the weight of the link opposite to v's link e.
func (w *ward) mirrored(v int32, e link) float64 { return e.weight * (w.turn[v] / w.turn[e.to]) }

func (w *ward) record(a int32, c cluster) {
	w.clusters[a] = c
	i := slices.IndexFunc(w.bySize, func(class sizeClass) bool { return class.size == c.size })
	if i < 0 {
		i, w.bySize = len(w.bySize), append(w.bySize, sizeClass{size: c.size})
	}
	w.bySize[i].byNorm.push(offer{cost: c.norm, a: a})
}

// centroid puts a's centroid in s.row.
func (w *ward) centroid(s *search, a int32) {
	s.row.reset(w.numNodes())
	s.via = s.via[:0]
	scale := 1 / w.clusters[a].size
	for v := range w.members(a) {
		for _, e := range w.row(v) {
			if s.row.add(e.to, scale*w.mirrored(v, e)); len(s.row.held) > len(s.via) {
				s.via = append(s.via, e)
			}
		}
	}
}

// exactCost prices the merge of b with a, whose centroid is in s.row.
func (w *ward) exactCost(s *search, a, b int32) float64 {
	product := 0.0
	for v := range w.members(b) {
		for _, e := range w.row(v) {
			if x := s.row.value[e.to]; x != 0 {
				product += x * w.mirrored(v, e)
			}
		}
	}
	return w.clusters[a].cost(w.clusters[b], product)
}

func (w *ward) nearest(s *search, a int32) candidate {
	w.centroid(s, a)
	s.overlap.reset(w.numNodes())
	complete := true
	for _, e := range s.via {
		column, whole := w.window(e, w.width)
		complete = complete && whole
		s.overlap.addGroups(column, w.of, s.row.value[e.to])
	}
	self, best := w.clusters[a], candidate{-1, math.Inf(1)}
	if complete {
		for _, b := range s.overlap.held {
			if cost := self.cost(w.clusters[b], s.overlap.value[b]); cost < best.cost && b != a {
				best = candidate{b, cost}
			}
		}
		return best
	}

	// The products lack the columns that were cut short, so price the most
	// promising partners again. A much larger partner is left to find a itself.
	promising := shortlist{limit: 4}
	for _, b := range s.overlap.held {
		if cost := self.cost(w.clusters[b], s.overlap.value[b]); b != a && promising.wants(cost) && w.comparable(a, b) {
			promising.offer(b, cost)
		}
	}
	consider := func(b int32) {
		if cost := w.exactCost(s, a, b); cost < best.cost {
			best = candidate{b, cost}
		}
	}
	for _, c := range promising.all() {
		consider(c.group)
	}
	w.besides(s, a, w.width, consider)
	return best
}

func (w *ward) fallback(limit float64) (offer, bool) {
	forced := math.IsInf(limit, 1)
	if w.bound >= limit && !forced {
		return offer{}, false
	}
	var buffer [32]int32
	least := buffer[:0]
	w.bySize = slices.DeleteFunc(w.bySize, func(class sizeClass) bool { return len(class.byNorm) == 0 })
	for i := range w.bySize {
		least = w.appendLeastTwo(least, &w.bySize[i])
	}
	best := offer{a: -1}
	for i, a := range least {
		for _, b := range least[:i] {
			if cost := w.clusters[a].cost(w.clusters[b], 0); best.a < 0 || cost < best.cost {
				best = offer{cost: cost, a: a, b: b}
			}
		}
	}
	w.bound = best.cost
	if !forced && !(best.cost < limit) {
		return offer{}, false
	}
	// Bounded searches may have missed that the two share columns.
	if w.numNodes() > exactNodes && w.volume[best.a]+w.volume[best.b] < hubVolume {
		w.centroid(&w.own, best.a)
		best.cost = w.exactCost(&w.own, best.a, best.b)
	}
	return best, true
}

func (w *ward) appendLeastTwo(least []int32, class *sizeClass) []int32 {
	q := &class.byNorm
	clean := func() bool {
		for len(*q) > 0 && w.clusters[(*q)[0].a].size != class.size {
			q.pop()
		}
		return len(*q) > 0
	}
	if !clean() {
		return least
	}
	first := q.pop()
	if least = append(least, first.a); clean() {
		least = append(least, (*q)[0].a)
	}
	q.push(first)
	return least
}

func (w *ward) merge(o offer) (int32, []int32) {
	if w.clusters[o.a].size < w.clusters[o.b].size {
		o.a, o.b = o.b, o.a
	}
	a, b := w.clusters[o.a], w.clusters[o.b]
	w.union(o.a, o.b)
	w.clusters[o.b].size = 0
	// The cost is what the sum of size × norm over all clusters loses.
	w.record(o.a, cluster{a.size + b.size, (a.size*a.norm + b.size*b.norm - o.cost) / (a.size + b.size)})
	return o.a, nil
}
