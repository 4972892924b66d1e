package classify

// A rowCache computes rows of H on demand and keeps the recently used.
type rowCache struct {
	compute func(rows [][]float32, points []int32)
	slotOf  []int32 // by point; 0 for none, else one more than the slot
	slots   []cachedRow
	hand    int // the next slot to consider for eviction
	now     int

	missingRows   [][]float32
	missingPoints []int32
}

type cachedRow struct {
	values []float32
	point  int32
	used   int
	reused bool // since the hand last passed
}

// newRowCache returns a cache of about the given bytes, and at least one working set.
func newRowCache(points int, bytes int64, compute func([][]float32, []int32)) *rowCache {
	capacity := min(int64(points), max(maxWorkingSet, bytes/int64(4*points)))
	return &rowCache{compute: compute, slotOf: make([]int32, points), slots: make([]cachedRow, capacity)}
}

// fetch fills in the rows of the points. They are valid until the next call.
func (c *rowCache) fetch(rows [][]float32, points []int32) {
	c.now++
	for _, p := range points {
		if slot := c.slotOf[p]; slot > 0 {
			c.slots[slot-1].used, c.slots[slot-1].reused = c.now, true
		}
	}
	c.missingRows, c.missingPoints = c.missingRows[:0], c.missingPoints[:0]
	for k, p := range points {
		if c.slotOf[p] == 0 {
			c.missingRows, c.missingPoints = append(c.missingRows, c.claim(p)), append(c.missingPoints, p)
		}
		rows[k] = c.slots[c.slotOf[p]-1].values
	}
	c.compute(c.missingRows, c.missingPoints)
}

// claim finds point p a slot by the clock rule, and returns the row to fill.
func (c *rowCache) claim(p int32) []float32 {
	for ; c.slots[c.hand].used == c.now || c.slots[c.hand].reused; c.hand = (c.hand + 1) % len(c.slots) {
		c.slots[c.hand].reused = false
	}
	slot := &c.slots[c.hand]
	if slot.values == nil {
		slot.values = make([]float32, len(c.slotOf))
	} else {
		c.slotOf[slot.point] = 0
	}
	slot.point, slot.used, c.slotOf[p] = p, c.now, int32(c.hand+1)
	return slot.values
}
