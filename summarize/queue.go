package summarize

// An offer proposes to merge group a with group b.
type offer struct {
	cost float64
	a, b int32
	time int32 // when it was made
}

// before puts the newer of two equally cheap offers first: it is still good,
// while all the older ones may name a group that has just changed.
func (o *offer) before(p *offer) bool {
	return o.cost < p.cost || o.cost == p.cost && o.time > p.time
}

// A queue is a heap of offers with the cheapest at position 0. It is written out
// because container/heap would allocate for each of millions of offers.
type queue []offer

const queueFanOut = 4

func (q *queue) push(o offer) {
	h := append(*q, o)
	i := len(h) - 1
	for ; i > 0 && o.before(&h[(i-1)/queueFanOut]); i = (i - 1) / queueFanOut {
		h[i] = h[(i-1)/queueFanOut]
	}
	h[i], *q = o, h
}

func (q *queue) pop() offer {
	h := *q
	top, last := h[0], h[len(h)-1]
	i, n := 0, len(h)-1
	for first := 1; first < n; first = queueFanOut*i + 1 {
		least := first
		for child := first + 1; child < min(first+queueFanOut, n); child++ {
			if h[child].before(&h[least]) {
				least = child
			}
		}
		if !h[least].before(&last) {
			break
		}
		h[i], i = h[least], least
	}
	h[i], *q = last, h[:n]
	return top
}
