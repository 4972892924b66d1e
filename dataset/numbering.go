package dataset

import (
	"math"
	"slices"
	"strconv"
)

// A numbering turns the names of a graph's nodes into positions. Names that are
// all numbers keep their numeric order, so the order of lines cannot matter;
// others are numbered as they first appear.
type numbering struct {
	names     []string // empty if each node's name is its position
	positions []int32
	numbers   []key
}

func (n *numbering) name(v int) string {
	if len(n.names) == 0 {
		return strconv.Itoa(v)
	}
	return n.names[v]
}

// mentions yields every list of keys in the draft.
func (d *draft) mentions(yield func(*batch, []key) bool) {
	for s := range d.nodeSpans {
		if !yield(s.batch, s.nodeKeys()) {
			return
		}
	}
	for _, s := range d.edges {
		if !yield(s.batch, s.edgeKeys()) {
			return
		}
	}
}

// number replaces the draft's keys by positions, and returns the number of nodes.
func (n *numbering) number(d *draft) int {
	lowest, highest, mentions := key(math.MaxInt32), key(-1), 0
	for _, keys := range d.mentions {
		for _, k := range keys {
			lowest, highest = min(lowest, k), max(highest, k)
		}
		mentions += len(keys)
	}
	switch {
	case mentions == 0:
		return 0
	case lowest < 0:
		return n.numberAsMet(d)
	case int(highest-lowest) < 8*mentions:
		n.numberByTable(d, lowest, highest)
	default:
		n.numberBySorting(d)
	}
	if int(highest) >= len(n.numbers) {
		n.spellNumbers()
	}
	return len(n.numbers)
}

func (n *numbering) numberByTable(d *draft, lowest, highest key) {
	positions := append(n.positions[:0], make([]int32, highest-lowest+1)...)
	for _, keys := range d.mentions {
		for _, k := range keys {
			positions[k-lowest] = 1
		}
	}
	n.positions, n.numbers = positions, slices.Grow(n.numbers[:0], len(positions))
	for i, present := range positions {
		if present != 0 {
			positions[i], n.numbers = int32(len(n.numbers)), append(n.numbers, lowest+key(i))
		}
	}
	gapless := len(n.numbers) == len(positions)
	if gapless && lowest == 0 {
		return
	}
	for _, keys := range d.mentions {
		for i, k := range keys {
			if keys[i] -= lowest; !gapless {
				keys[i] = positions[k-lowest]
			}
		}
	}
}

func (n *numbering) numberBySorting(d *draft) {
	positions := map[key]int32{}
	n.numbers = n.numbers[:0]
	for _, keys := range d.mentions {
		for _, k := range keys {
			if _, met := positions[k]; !met {
				positions[k], n.numbers = 0, append(n.numbers, k)
			}
		}
	}
	slices.Sort(n.numbers)
	for v, k := range n.numbers {
		positions[k] = int32(v)
	}
	for _, keys := range d.mentions {
		for i, k := range keys {
			keys[i] = positions[k]
		}
	}
}

// spellNumbers names the nodes by their numbers, all in one allocation.
func (n *numbering) spellNumbers() {
	digits, ends := make([]byte, 0, 8*len(n.numbers)), n.positions[:0]
	for _, k := range n.numbers {
		digits = strconv.AppendInt(digits, int64(k), 10)
		ends = append(ends, int32(len(digits)))
	}
	all, start := string(digits), int32(0)
	n.names = slices.Grow(n.names, len(ends))
	for _, end := range ends {
		n.names, start = append(n.names, all[start:end]), end
	}
}

func (n *numbering) numberAsMet(d *draft) int {
	positions := make(map[string]int32, min(d.edgeCount(), 256))
	position := func(name string) int32 {
		v, met := positions[name]
		if !met {
			v = int32(len(n.names))
			positions[name], n.names = v, append(n.names, name)
		}
		return v
	}
	var ofShared []int32 // of each shared name that has been met, its position plus 1
	for b, keys := range d.mentions {
		if b.shared != nil && ofShared == nil {
			ofShared = make([]int32, len(b.shared.names))
		}
		for i, k := range keys {
			if b.shared == nil || k >= 0 {
				keys[i] = position(b.name(k))
				continue
			}
			if ofShared[^k] == 0 {
				ofShared[^k] = position(b.name(k)) + 1
			}
			keys[i] = ofShared[^k] - 1
		}
	}
	return len(n.names)
}
