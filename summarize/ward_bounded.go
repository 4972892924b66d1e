package summarize

import (
	"math"
	"slices"
)

// On a large level Ward's searches are bounded. Whatever they pass over is left
// to the fallback, which always has a merge to offer.

// giant reports whether a's row is too long, beside the usual one, to be searched.
func (w *ward) giant(a int32) bool { return int(w.volume[a])/4 > len(w.links)/w.left+8 }

func (w *ward) batchDivisor() int { return 128 }

func (w *ward) fetch(s *search, batch []int32) {
	touch, nodes := int32(0), w.fetchRows(s, batch)
	for _, v := range nodes {
		if first, end := w.starts[v], w.starts[v+1]; first < end {
			touch += int32(w.clusters[v].size + w.entries[first] + w.entries[end-1])
		}
	}
	for _, v := range nodes {
		row := w.row(v)
		for _, e := range row[:min(len(row), largeWindow)] {
			touch += w.starts[e.to]
		}
	}
	s.touch = touch
}

// A ration bounds the number of neighbours whose rows a search on a large level
// reads: all that weigh much, and the first few of the faint ones.
type ration struct{ faint int }

// allows takes a neighbour's share of the squared norm of the searcher's row.
func (r *ration) allows(share float64) bool {
	if share >= 1.0/64 {
		return true
	}
	r.faint++
	return r.faint <= 12
}

// products returns the product of a's centroid with the sum of the rows of each
// cluster nearby, and the share of a's norm in columns that were not read in full.
func (w *ward) products(s *search, a int32) (products []link, unread float64) {
	columns, norm := w.centroid(s, a), w.clusters[a].norm
	// The links beside a large cluster's own mostly lead back to it.
	width := largeWindow * min(max(int(w.clusters[a].size)/2, 1), 32)
	budget, sampled := ration{}, 0.0
	for _, e := range columns {
		share, whole := e.weight*e.weight/norm, false
		if budget.allows(share) {
			r := run{scale: e.weight}
			r.links, whole = w.window(e, width)
			s.runs, sampled = append(s.runs, r), sampled+share
		}
		if !whole {
			unread += share
		}
	}
	if sampled < 0.5 { // let the columns that were read stand for the rest
		for i := range s.runs {
			s.runs[i].scale /= sampled
		}
	}
	return s.adder.combine(w.gather(s)), unread
}

// clearShare is the share by which a merge of two like nodes must undercut the
// cost that it would have without their common columns.
const clearShare = 0.08

// heavierThan filters links in place, with no branch that could be mispredicted.
func heavierThan(links []link, least float64) []link {
	n := 0
	for _, e := range links {
		if links[n] = e; e.weight > least {
			n++
		}
	}
	return links[:n]
}

func (w *ward) boundedNearest(s *search, a int32) candidate {
	self, best := w.clusters[a], candidate{-1, math.Inf(1)}
	if w.giant(a) {
		return best
	}
	products, unread := w.products(s, a)
	complete := unread <= 0.125

	// Any two clusters can merge for a mean of their values of size × norm. With
	// many clusters, that is how each one ends unless an offer is clearly cheaper.
	// Large clusters share only their borders, so less is asked of them.
	cheap := func(b cluster, cost float64) bool {
		least := min(self.size*self.norm, b.size*b.norm)
		return (least-cost)*(self.size+b.size) > 2*clearShare*least
	}
	if unread <= 0.75 {
		// No cluster is cheap without such a product, so the others need not be fetched.
		products = heavierThan(products, clearShare*self.norm)
	}
	touch := uint64(0)
	for _, p := range products {
		touch += math.Float64bits(w.clusters[p.to].size)
	}
	s.touch = int32(touch)
	promising := shortlist{limit: 3}
	for _, p := range products {
		other := w.clusters[p.to]
		if cost := self.cost(other, p.weight); (unread > 0.75 || cheap(other, cost)) && promising.wants(cost) && p.to != a {
			promising.offer(p.to, cost)
		}
	}
	if complete {
		for _, c := range promising.all() {
			if !w.giant(c.group) {
				return c
			}
		}
		return best
	}

	// The products lack the columns that were cut short, so price again.
	w.spread(s)
	consider := func(b int32) {
		if b == a || w.giant(b) {
			return
		}
		if cost := w.exactCost(s, a, b); cost < best.cost && cheap(w.clusters[b], cost) {
			best = candidate{b, cost}
		}
	}
	for _, c := range promising.all() {
		consider(c.group)
	}
	if unread > 0.75 {
		// With only hubs for neighbours, the likest rows lie right beside a's.
		for _, e := range s.via[:min(len(s.via), 3)] {
			if len(w.row(e.to)) <= largeWindow {
				continue
			}
			beside, _ := w.window(e, 3)
			for _, f := range beside {
				consider(w.of[f.to])
			}
		}
	}
	return best
}

// spread puts in s.row the centroid that is in s.via.
func (w *ward) spread(s *search) {
	s.row.reset(w.numNodes())
	for _, e := range s.via {
		s.row.add(e.to, e.weight)
	}
}

// exactCost prices the merge of b with a, whose centroid is in s.row.
func (w *ward) exactCost(s *search, a, b int32) float64 {
	product := 0.0
	for v := range w.members(b) {
		entries := w.entries[w.starts[v]:]
		for i, e := range w.row(v) {
			product += s.row.value[e.to] * entries[i]
		}
	}
	return w.clusters[a].cost(w.clusters[b], product)
}

// repriced corrects an offer of the fallback for any columns that its clusters
// share, reading as little as it can.
func (w *ward) repriced(o offer) offer {
	if w.volume[o.a] > w.volume[o.b] {
		o.a, o.b = o.b, o.a
	}
	if w.comparable(o.a, o.b) {
		w.centroid(&w.own, o.a)
		w.spread(&w.own)
		o.cost = w.exactCost(&w.own, o.a, o.b)
	} else {
		products, _ := w.products(&w.own, o.a)
		if i := slices.IndexFunc(products, func(p link) bool { return p.to == o.b }); i >= 0 {
			o.cost = w.clusters[o.a].cost(w.clusters[o.b], products[i].weight)
		}
	}
	return o
}
