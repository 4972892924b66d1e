package summarize

import "math"

// Merging groups a and b takes from N the unit vector w that lies in their span
// and is orthogonal to their union. If N' is what remains, then
//
//	det(I - zN') = det(I - zN) × Σ zʲ mⱼ,  where mⱼ = wᵀ Nʲ w,
//
// so Newton's identities turn m₁ to m₄ into the exact falls of the traces of N
// to N⁴. Those moments need only Nw and N²w, which lie within two steps.

// A change is what one merge, or many, take from a graph.
type change struct {
	traces [lossOrder]float64 // the fall in the trace of each power of N
	mixing float64            // the weighted cost of mixing labels and attributes
}

func (c change) plus(other change) change {
	for j, x := range other.traces {
		c.traces[j] += x
	}
	c.mixing += other.mixing
	return c
}

// rough returns the rough cost of a single merge.
func (c change) rough() float64 { return c.traces[1] + math.Abs(c.traces[0])/2 + c.mixing }

func (c change) minus(other change) change {
	for j, x := range other.traces {
		c.traces[j] -= x
	}
	c.mixing -= other.mixing
	return c
}

// A flow is an entry of Nw.
type flow struct {
	group int32
	value float64 // the entry, times the root of harmonic over the group's degree
	shift float64 // the entry squared: how far the merge lowers the group's entry of N²
}

// harmonic returns half the harmonic mean of two groups' degrees.
func (d *draft) harmonic(a, b int32) float64 {
	x, y := d.groups[a].degree, d.groups[b].degree
	return min(x, y) * (max(x, y) / (x + y))
}

// trace puts the flows of merging a and b in s, and returns m₁ and m₂.
func (d *draft) trace(s *search, a, b int32) (m1, m2 float64) {
	t := &s.row
	t.reset(d.numNodes())
	d.readGroup(s, a, 1/d.groups[a].degree)
	d.readGroup(s, b, -1/d.groups[b].degree)
	d.addRuns(s, t)
	d.fetchGroups(s, t.held)
	h := d.harmonic(a, b)
	s.flows = s.flows[:0]
	for _, c := range t.held {
		difference := t.value[c]
		value := h / d.groups[c].degree * difference
		shift := value * difference
		s.flows = append(s.flows, flow{c, value, shift})
		m2 += shift
	}
	return h/d.groups[a].degree*t.value[a] - h/d.groups[b].degree*t.value[b], m2
}

// spreadBudget bounds the links that price reads beyond a group's first few: a
// flow is followed only if its shift, times this, pays for its group's links.
// A large level has a quarter of the budget, and no free links.
const spreadBudget = 1024

// price returns what merging a and b would change, and puts their flows in s.
// It is exact but for the faint flows into long rows, which are taken to be
// orthogonal to the others.
func (d *draft) price(s *search, a, b int32) change {
	m1, m2 := d.trace(s, a, b)
	var m3, m4 float64
	t := &s.overlap
	t.reset(d.numNodes())
	free, budget := int32(hubFree), float64(spreadBudget)
	if d.large {
		free, budget = 0, spreadBudget/4
	}
	followed := func(f flow) bool { return float64(d.volume[f.group]-free) <= f.shift*budget }
	for _, f := range s.flows {
		if f.shift > 1e-20 && followed(f) {
			d.readGroup(s, f.group, f.value)
		}
	}
	d.addRuns(s, t)
	d.fetchGroups(s, t.held)
	scale := 1 / d.harmonic(a, b)
	for _, f := range s.flows {
		product := f.value * t.value[f.group] * scale
		if m3 += product; !followed(f) {
			m3 += product + f.shift*d.groups[f.group].loop
			m4 += f.shift * d.groups[f.group].back
		}
	}
	for _, c := range t.held {
		m4 += t.value[c] / d.groups[c].degree * (t.value[c] * scale)
	}
	p2 := 2*m2 - m1*m1
	p3 := 3*m3 - m1*p2 - m2*m1
	p4 := 4*m4 - m1*p3 - m2*p2 - m3*m1
	return change{[lossOrder]float64{m1, p2, p3, p4}, d.traits.between(s, &d.grouping, a, b)}
}

// hubFree is how many links any flow may be followed along.
const hubFree = 16
