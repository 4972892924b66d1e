package summarize

import (
	"math"
	"math/bits"
	"slices"
)

// A tally is a sparse vector that amounts are added to.
type tally struct {
	value []float64
	held  []int32 // the places that are not zero, in the order of their first amounts
}

// reset makes t a vector of n zeros.
func (t *tally) reset(n int) {
	if len(t.value) < n {
		t.value, t.held = scattered[float64](n), make([]int32, 0, n+1)
	}
	for _, i := range t.held {
		t.value[i] = 0
	}
	t.held = t.held[:0]
}

// tiny keeps a place from looking empty when its amounts cancel or underflow.
const tiny = 0x1.9e3779b97f4a7p-1020

func (t *tally) add(i int32, amount float64) {
	old := t.value[i]
	t.value[i] = old + amount + tiny
	// Writing first and counting afterwards avoids a branch that nothing can predict.
	n := len(t.held)
	t.held[:n+1][n] = i
	if math.Float64bits(old) == 0 {
		n++
	}
	t.held = t.held[:n]
}

// addGroups adds scale times each link's weight to the group that it leads to.
func (t *tally) addGroups(links []link, of []int32, scale float64) {
	value, held, n := t.value, t.held[:cap(t.held)], len(t.held)
	for _, e := range links {
		i := of[e.to]
		old := value[i]
		value[i] = old + scale*e.weight + tiny
		held[n] = i
		if math.Float64bits(old) == 0 {
			n++
		}
	}
	t.held = held[:n]
}

// An adder sums the links that lead to the same place. Unlike a tally, it takes
// memory only for those links, and so stays in the cache however large the graph.
type adder []int32

// combine keeps the first link to each place, with the weight of them all.
func (t *adder) combine(links []link) []link {
	size := 1 << bits.Len(uint(4*len(links)))
	*t = slices.Grow((*t)[:0], size)[:size]
	table, n := *t, int32(0) // a slot holds a position plus one
	clear(table)
	for _, e := range links {
		if at := table.slot(links, e.to); table[at] != 0 {
			links[table[at]-1].weight += e.weight
		} else {
			links[n] = e
			n++
			table[at] = n
		}
	}
	return links[:n]
}

// find returns the position of a place in the links that combine last returned,
// or -1.
func (t adder) find(links []link, to int32) int32 { return t[t.slot(links, to)] - 1 }

// slot returns where a place is in the table, or else would go.
func (t adder) slot(links []link, to int32) int {
	at := int(uint64(uint32(to)*0x9e3779b1) * uint64(len(t)) >> 32)
	for t[at] != 0 && links[t[at]-1].to != to {
		at = (at + 1) & (len(t) - 1)
	}
	return at
}

// A shortlist keeps the cheapest few of the groups that it is offered.
type shortlist struct {
	items [maxShortlist]candidate
	limit int // at most len(items)
	count int
}

const maxShortlist = 12

type candidate struct {
	group int32
	cost  float64
}

func (s *shortlist) wants(cost float64) bool {
	return s.count < s.limit || cost < s.items[s.limit-1].cost
}

// offer adds a group whose cost the list wants.
func (s *shortlist) offer(group int32, cost float64) {
	s.count = min(s.count+1, s.limit)
	i := s.count - 1
	for ; i > 0 && cost < s.items[i-1].cost; i-- {
		s.items[i] = s.items[i-1]
	}
	s.items[i] = candidate{group, cost}
}

func (s *shortlist) all() []candidate { return s.items[:s.count] }
