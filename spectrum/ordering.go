package spectrum

import (
	"context"
	"math/bits"
	"slices"
)

// An ordering is a sequence in which Gaussian elimination of a block creates few
// new entries, found by always taking a node of least degree next. Eliminating
// a node joins its remaining neighbours to each other.
type ordering struct {
	order  []int32
	starts []int32 // step k has the neighbours from starts[k] up to starts[k+1]
	others []int32

	degrees []int32 // among the remaining nodes; -1 once eliminated
	edges   pairSet
	added   stacks // for each node, the neighbours that it has gained
	waiting stacks // for each degree, the nodes that have had it
}

// maxEntries bounds a factorization's memory, at 128 bytes an entry.
const maxEntries = 2_500_000

// find reports whether there is an ordering within maxEntries whose columns cost
// no more than budget. It gives up as soon as that looks unlikely.
func (o *ordering) find(ctx context.Context, b *block, budget cost, columnCost func(entries int) cost) bool {
	n := b.size()
	entries := n + b.entries()/2
	if entries > maxEntries || cost(n)*columnCost((entries-n)/n) > budget {
		return false
	}
	o.start(b)
	least, previous := 0, []int32(nil)
	for step := range n {
		v := int32(-1)
		for v < 0 {
			if v = o.waiting.pop(least); v < 0 {
				least++
			} else if int(o.degrees[v]) != least {
				v = -1
			}
		}
		// The degrees ahead rarely average less than half of the least one now.
		if entries > maxEntries || cost(n-step)*columnCost(least/2) > budget || step%256 == 0 && ctx.Err() != nil {
			return false
		}
		budget -= columnCost(least)

		others := o.eliminate(b, v)
		if len(others)+1 != len(previous) || !slices.Contains(previous, v) { // or else they have just been joined
			entries += o.join(others)
		}
		for _, u := range others {
			o.degrees[u]--
			o.waiting.push(int(o.degrees[u]), u)
			least = min(least, int(o.degrees[u]))
		}
		previous = others
	}
	return true
}

func (o *ordering) start(b *block) {
	n := b.size()
	o.order, o.starts, o.others, o.degrees = o.order[:0], append(o.starts[:0], 0), o.others[:0], zeroed(o.degrees, n)
	o.edges.reset(b.entries())
	o.added.reset(n)
	o.waiting.reset(n)
	for v := range int32(n) {
		columns, _ := b.row(int(v))
		for _, u := range columns {
			if u != v {
				o.degrees[v]++
			}
			if u < v {
				o.edges.add(u, v)
			}
		}
		o.waiting.push(int(o.degrees[v]), v)
	}
}

// eliminate takes v next, and returns its remaining neighbours.
func (o *ordering) eliminate(b *block, v int32) []int32 {
	o.degrees[v] = -1
	first := len(o.others)
	columns, _ := b.row(int(v))
	for _, u := range columns {
		if o.degrees[u] >= 0 {
			o.others = append(o.others, u)
		}
	}
	for u := o.added.pop(int(v)); u >= 0; u = o.added.pop(int(v)) {
		if o.degrees[u] >= 0 {
			o.others = append(o.others, u)
		}
	}
	o.order, o.starts = append(o.order, v), append(o.starts, int32(len(o.others)))
	return o.others[first:]
}

// join makes the nodes a clique, and returns how many edges that took.
func (o *ordering) join(nodes []int32) (count int) {
	for i, u := range nodes {
		for _, v := range nodes[:i] {
			if o.edges.add(min(u, v), max(u, v)) {
				o.added.push(int(u), v)
				o.added.push(int(v), u)
				o.degrees[u]++
				o.degrees[v]++
				count++
			}
		}
	}
	return count
}

// stacks are numbered stacks of nodes, linked through one array.
type stacks struct {
	tops  []int32 // positions in cells, where 0 is the bottom
	cells []struct{ node, below int32 }
}

func (s *stacks) reset(count int) { s.tops, s.cells = zeroed(s.tops, count), zeroed(s.cells, 1) }

func (s *stacks) push(stack int, node int32) {
	s.cells = append(s.cells, struct{ node, below int32 }{node, s.tops[stack]})
	s.tops[stack] = int32(len(s.cells) - 1)
}

// pop returns -1 if the stack is empty.
func (s *stacks) pop(stack int) int32 {
	if s.tops[stack] == 0 {
		return -1
	}
	top := s.cells[s.tops[stack]]
	s.tops[stack] = top.below
	return top.node
}

// A pairSet is an open hash table of pairs u < v. The ordering spends most of
// its time here, and a map takes several times as long.
type pairSet struct {
	slots, spare []uint64
	shift        uint
	room         int
}

func (s *pairSet) reset(capacity int) {
	size := bits.Len(uint(2 * capacity))
	s.slots, s.shift, s.room = zeroed(s.slots, 1<<size), uint(64-size), 1<<size/2
}

// add reports whether the pair is new.
func (s *pairSet) add(u, v int32) bool {
	key := uint64(u)<<32 | uint64(v)
	slot := int(key * 0x9e3779b97f4a7c15 >> (s.shift & 63))
	for ; s.slots[slot] != 0; slot = (slot + 1) & (len(s.slots) - 1) {
		if s.slots[slot] == key {
			return false
		}
	}
	s.slots[slot] = key
	if s.room--; s.room == 0 {
		s.grow()
	}
	return true
}

func (s *pairSet) grow() {
	s.slots, s.spare = s.spare, s.slots
	s.reset(len(s.spare) / 2)
	for _, key := range s.spare {
		if key != 0 {
			s.add(int32(key>>32), int32(key))
		}
	}
}
