package summarize

import (
	"context"
	"math"
	"slices"
)

// A linkage prices merges between groups, which start as single nodes.
type linkage interface {
	// nearest returns a's cheapest partner among the groups within two steps, or
	// a negative one if there is none. It may pass over a group whose own latest
	// search saw a as it is. Several calls may run at once.
	nearest(s *search, a int32) candidate

	// fallback returns a merge that nearest would miss, if one costs below limit.
	fallback(limit float64) (o offer, ok bool)

	// merge joins the two groups. It returns the one whose name survives, and any
	// others that may now have a cheaper partner.
	merge(o offer) (kept int32, touched []int32)
}

// A boundedLinkage has searches that suit a large level.
type boundedLinkage interface {
	// fetch brings into the cache what the searches for these groups read first.
	fetch(s *search, batch []int32)

	// batchDivisor returns the number of groups for each one that may be waiting.
	batchDivisor() int
}

// An agglomeration keeps the cheapest offer of each group in a queue. An offer
// whose partner has changed is noticed only when it comes to the front, and its
// group then waits for a new search.
//
// With few nodes the search follows at once. With many, groups wait until they
// are a set share of all, and are searched together: that uses every processor,
// and bounds how often a hub can be searched.
type agglomeration struct {
	linkage
	queue     queue
	clock     int32
	state     []groupState
	waiting   []int32
	found     []candidate
	searchers searchers
}

type groupState struct {
	changed  int32 // when it last merged
	searched int32 // the time of its one valid offer, or one of the constants below
}

const (
	isWaiting = -1 - iota
	isGone
)

// agglomerate merges l's nodes until size are left, or the linkage offers no more.
func agglomerate(ctx context.Context, rule linkage, l *level, size int) (history, error) {
	n := l.numNodes()
	g := agglomeration{linkage: rule, queue: scattered[offer](n)[:0], state: scattered[groupState](n), waiting: make([]int32, 0, n)}
	g.searchers.own = new(search)
	divisor := math.MaxInt
	if bounded, ok := rule.(boundedLinkage); ok && l.large {
		g.searchers.fetch, divisor = bounded.fetch, bounded.batchDivisor()
	}
	for a := range int32(n) {
		g.wait(a)
	}
	merges := make(history, 0, n-size)
	for left := n; left > size; {
		if len(g.waiting) > left/divisor || len(g.queue) == 0 {
			if err := g.searchWaiting(ctx); err != nil {
				return nil, err
			}
		}
		limit := math.Inf(1)
		if len(g.queue) > 0 {
			limit = g.queue[0].cost
		}
		o, ok := g.fallback(limit)
		if !ok {
			if len(g.queue) == 0 {
				break
			}
			if o = g.queue.pop(); g.state[o.a].searched != o.time {
				continue
			}
			if g.state[o.b].changed > o.time {
				g.wait(o.a)
				continue
			}
		}
		g.accept(o)
		merges = append(merges, [2]int32{o.a, o.b})
		left--
	}
	return merges, nil
}

func (g *agglomeration) accept(o offer) {
	kept, touched := g.merge(o)
	g.clock++
	g.state[o.a].changed, g.state[o.b].changed = g.clock, g.clock
	g.state[o.a+o.b-kept].searched = isGone
	g.wait(kept)
	for _, a := range touched {
		g.wait(a)
	}
}

func (g *agglomeration) wait(a int32) {
	if g.state[a].searched >= 0 {
		g.state[a].searched = isWaiting
		g.waiting = append(g.waiting, a)
	}
}

func (g *agglomeration) searchWaiting(ctx context.Context) error {
	waiting := slices.DeleteFunc(g.waiting, func(a int32) bool { return g.state[a].searched == isGone })
	g.found = slices.Grow(g.found[:0], len(waiting))[:len(waiting)]
	err := g.searchers.each(ctx, waiting, func(s *search, i int) { g.found[i] = g.nearest(s, waiting[i]) })
	if err != nil {
		return err
	}
	g.clock++
	for i, a := range waiting {
		g.state[a].searched = g.clock
		if best := g.found[i]; best.group >= 0 {
			g.queue.push(offer{best.cost, a, best.group, g.clock})
		}
	}
	g.waiting = waiting[:0]
	return nil
}
