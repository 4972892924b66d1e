package summarize

import (
	"math"
	"slices"
)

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
	entries  []float64 // for each link, the weight of the opposite one
	clusters []cluster
	formed   []int32 // how many merges there had been when each cluster took its shape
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
	w := &ward{grouping: newGrouping(l), entries: scattered[float64](len(l.links)), clusters: scattered[cluster](n), formed: make([]int32, n)}
	if l.large {
		l.sortWide(largeWindow)
	}
	type factors struct{ row, column float64 }
	scales := scattered[factors](n)
	for v, degree := range l.degree {
		scales[v] = factors{float64(l.count[v]) / degree, 1 / math.Sqrt(degree)}
	}
	for v := range int32(n) {
		row, entries, squares := l.row(v), w.entries[l.starts[v]:], 0.0
		for i, e := range row {
			entries[i] = e.weight * scales[v].row * scales[e.to].column
			row[i].weight = e.weight * scales[e.to].row * scales[v].column
			squares += entries[i] * entries[i]
		}
		size := float64(l.count[v])
		w.record(v, cluster{size, squares / (size * size)})
	}
	return w
}

func (w *ward) record(a int32, c cluster) {
	w.clusters[a] = c
	i := slices.IndexFunc(w.bySize, func(class sizeClass) bool { return class.size == c.size })
	if i < 0 {
		i, w.bySize = len(w.bySize), append(w.bySize, sizeClass{size: c.size})
	}
	w.bySize[i].byNorm.push(offer{cost: c.norm, a: a})
}

// centroid returns a link to each column of a's centroid, weighted by the entry.
func (w *ward) centroid(s *search, a int32) []link {
	scale := 1 / w.clusters[a].size
	s.via = s.via[:0]
	for v := range w.members(a) {
		entries := w.entries[w.starts[v]:]
		for i, e := range w.row(v) {
			s.via = append(s.via, link{e.to, e.back, scale * entries[i]})
		}
	}
	if w.next[a] != a {
		s.via = s.adder.combine(s.via)
	}
	return s.via
}

func (w *ward) nearest(s *search, a int32) candidate {
	if w.large {
		return w.boundedNearest(s, a)
	}
	s.overlap.reset(w.numNodes())
	for _, e := range w.centroid(s, a) {
		w.addLinks(&s.overlap, w.row(e.to), e.weight)
	}
	self, best := w.clusters[a], candidate{-1, math.Inf(1)}
	for _, b := range s.overlap.held {
		if cost := self.cost(w.clusters[b], s.overlap.value[b]); cost < best.cost && b != a && !w.answersFor(b, a) {
			best = candidate{b, cost}
		}
	}
	return best
}

// busyVolume is the number of links from which a cluster answers for older ones.
const busyVolume = 256

// answersFor reports whether the pair is left to b's own searches, which have
// seen a as it is now. Otherwise a hub that takes in its leaves one by one would
// outdate all their offers each time.
func (w *ward) answersFor(b, a int32) bool {
	return w.volume[b] >= busyVolume && w.formed[b] > w.formed[a]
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
	if w.large {
		best = w.repriced(best)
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
	w.formed[o.a] = int32(w.numNodes() - w.left)
	w.clusters[o.b].size = 0
	// The cost is what the sum of size × norm over all clusters loses.
	w.record(o.a, cluster{a.size + b.size, (a.size*a.norm + b.size*b.norm - o.cost) / (a.size + b.size)})
	return o.a, nil
}
