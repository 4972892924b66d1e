package classify

// A rowCache computes rows of H on demand and keeps the recently used.
type rowCache struct {
	matrix  square // with a row for each slot
	compute rowFunc
	slotOf  []int32 // by point; 0 for none, else one more than the slot
	slots   []slot
	hand    int // the next slot to consider for eviction
	now     int

	missingRows   [][]float32
	missingPoints []int32
}

// A rowFunc fills in the rows of H for some points.
type rowFunc func(rows [][]float32, points []int32)

type slot struct {
	point  int32
	used   int  // when; 0 for never
	reused bool // since the hand last passed
}

// cachedSpace returns a space with a cache of about the given bytes, and at
// least one working set.
func cachedSpace(points int, bytes int64, compute rowFunc) space {
	capacity := int(min(int64(points), max(maxWorkingSet, bytes/int64(4*points))))
	c := &rowCache{
		matrix:  square{size: points, stride: points, values: newMatrixMemory(capacity * points)},
		compute: compute, slotOf: make([]int32, points), slots: make([]slot, capacity),
	}
	return &rowSpace{matrix: &c.matrix, locate: c.locate}
}

// locate finds the points slots, which are valid until the next call.
func (c *rowCache) locate(slots []int, points []int32) {
	c.now++
	for _, p := range points {
		if at := c.slotOf[p]; at > 0 {
			c.slots[at-1].used, c.slots[at-1].reused = c.now, true
		}
	}
	c.missingRows, c.missingPoints = c.missingRows[:0], c.missingPoints[:0]
	for k, p := range points {
		if c.slotOf[p] == 0 {
			c.missingRows, c.missingPoints = append(c.missingRows, c.claim(p)), append(c.missingPoints, p)
		}
		slots[k] = int(c.slotOf[p] - 1)
	}
	c.compute(c.missingRows, c.missingPoints)
}

// claim finds point p a slot by the clock rule, and returns the row to fill.
func (c *rowCache) claim(p int32) []float32 {
	for ; c.slots[c.hand].used == c.now || c.slots[c.hand].reused; c.hand = (c.hand + 1) % len(c.slots) {
		c.slots[c.hand].reused = false
	}
	claimed := &c.slots[c.hand]
	if claimed.used > 0 {
		c.slotOf[claimed.point] = 0
	}
	claimed.point, claimed.used, c.slotOf[p] = p, c.now, int32(c.hand+1)
	return c.matrix.row(c.hand)
}
