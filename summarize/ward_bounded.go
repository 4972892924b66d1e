package summarize

import "math"

// On a large level, Ward's searches are bounded by these rules. Whatever they
// pass over is left to the fallback, which always has a merge to offer.
const (
	faintColumn = 1.0 / 64 // a column with less than this share of the norm is not read
	giantFactor = 4        // a row this many times longer than the usual one is not searched
	worthwhile  = 0.92     // see boundedNearest
)

func (w *ward) giant(a int32) bool { return int(w.volume[a])/giantFactor > len(w.links)/w.left+8 }

func (w *ward) boundedNearest(s *search, a int32) candidate {
	self, best := w.clusters[a], candidate{-1, math.Inf(1)}
	if w.giant(a) {
		return best
	}
	unread := w.products(s, a) / self.norm
	complete := unread <= 0.125

	// Any two clusters can merge for a mean of their values of size × norm. With
	// many clusters, that is how each one ends unless an offer is clearly cheaper.
	cheap := func(b cluster, cost float64) bool { return cost < worthwhile*min(self.size*self.norm, b.size*b.norm) }
	for _, b := range s.overlap.held {
		s.touch += int32(w.clusters[b].size)
	}
	promising := shortlist{limit: 2}
	for _, b := range s.overlap.held {
		cost := self.cost(w.clusters[b], s.overlap.value[b])
		if promising.wants(cost) && cheap(w.clusters[b], cost) && b != a && !w.giant(b) {
			promising.offer(b, cost)
		}
	}
	if complete && promising.count > 0 {
		return promising.items[0]
	}

	// The products lack the columns that were cut short, so price again.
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
			if len(w.row(e.to)) <= w.width {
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
		o.cost = w.exactCost(&w.own, o.a, o.b)
	} else {
		w.products(&w.own, o.a)
		o.cost = w.clusters[o.a].cost(w.clusters[o.b], w.own.overlap.value[o.b])
	}
	return o
}
