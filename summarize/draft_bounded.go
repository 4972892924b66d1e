package summarize

import "math"

// On a large level nearly every read of a node or a group misses the cache. So
// Refine's searches there read few rows, keep their sums in small hash tables,
// and take each step for many links at once, which lets the misses overlap.

// A hashedRow is a row of the summary's adjacency matrix.
type hashedRow struct {
	adder adder
	links []link    // to groups; back is the position in search.via of a link that leads there
	steps []float64 // each weight over the degree at its far end
}

func (r *hashedRow) weightTo(b int32) float64 {
	if i := r.adder.find(r.links, b); i >= 0 {
		return r.links[i].weight
	}
	return 0
}

func (d *draft) fetch(s *search, batch []int32) {
	d.fetchGroups(s, batch)
	d.fetchRows(s, batch)
}

// fetchGroups brings groups of a large level into the cache, all at once.
func (d *draft) fetchGroups(s *search, names []int32) {
	if !d.large {
		return
	}
	touch := uint64(0)
	for _, a := range names {
		touch += math.Float64bits(d.groups[a].degree)
	}
	s.touch = int32(touch)
}

// sumVia adds up the links in s.via, by groups, in s.near.
func (d *draft) sumVia(s *search) {
	r := &s.near
	links := append(r.links[:0], s.via...)
	for i, e := range links {
		links[i].to, links[i].back = d.of[e.to], int32(i)
	}
	r.links, r.steps = r.adder.combine(links), r.steps[:0]
	for _, e := range r.links {
		r.steps = append(r.steps, e.weight/d.groups[e.to].degree)
	}
}

// boundedPartners is partners on a large level. Its costs are exact.
func (d *draft) boundedPartners(s *search, a int32, count int) shortlist {
	s.via = s.via[:0]
	for v := range d.members(a) {
		s.via = append(s.via, d.row(v)...)
	}
	d.sumVia(s)
	return d.cheapestNear(s, a, d.groups[a], count)
}

// cheapestNear finds partners other than a for self, whose row is in s.near.
func (d *draft) cheapestNear(s *search, a int32, self group, count int) shortlist {
	overlaps, complete := d.sampleOverlaps(s)
	d.traits.load(s, &d.grouping, a)
	promising := shortlist{limit: count}
	for _, e := range overlaps {
		d.consider(s, &promising, a, e.to, self.roughCost(d.groups[e.to], s.near.weightTo(e.to), e.weight))
	}
	if complete {
		return promising
	}
	repriced := shortlist{limit: count}
	for _, c := range promising.all() {
		b := c.group
		d.consider(s, &repriced, a, b, self.roughCost(d.groups[b], s.near.weightTo(b), d.overlap(s, b)))
	}
	return repriced
}

// A search reads as many links as overlapRows usual rows have. It then goes on,
// up to overlapLinks, in so far as neighbours weigh as much as the heaviest.
const overlapRows, overlapLinks = 6, 192

// sampleOverlaps returns the overlaps of s.near with the groups within two steps,
// as far as they come through the neighbours that have most of its norm.
func (d *draft) sampleOverlaps(s *search) (overlaps []link, complete bool) {
	near := &s.near
	heaviest := shortlist{limit: maxShortlist}
	for i, e := range near.links {
		if share := near.steps[i] * e.weight; heaviest.wants(-share) {
			heaviest.offer(int32(i), -share)
		}
	}
	touch := int32(0)
	for _, c := range heaviest.all() {
		e := near.links[c.group]
		touch += d.volume[e.to] + d.next[e.to] + d.starts[e.to] + d.starts[s.via[e.back].to]
	}
	complete, read, usual := heaviest.count == len(near.links), 0, overlapRows*len(d.links)/d.numNodes()
	for _, c := range heaviest.all() {
		if read > usual && float64(read) > overlapLinks*(c.cost/heaviest.items[0].cost) {
			complete = false
			break
		}
		e, step := near.links[c.group], near.steps[c.group]
		complete = d.readNeighbor(s, e.to, s.via[e.back], step) && complete
		read += min(int(d.volume[e.to]), d.width)
		s.runs = append(s.runs, run{s.via[e.back:][:1], 0}) // the neighbour is a candidate too
	}
	overlaps = s.adder.combine(d.gather(s))
	for _, e := range overlaps {
		touch += int32(math.Float64bits(d.groups[e.to].degree))
	}
	s.touch = touch
	return overlaps, complete
}

// overlap returns the whole overlap of s.near with group b.
func (d *draft) overlap(s *search, b int32) (sum float64) {
	d.readGroup(s, b, 1)
	for _, e := range d.gather(s) {
		if i := s.near.adder.find(s.near.links, e.to); i >= 0 {
			sum += s.near.steps[i] * e.weight
		}
	}
	return sum
}

// restless reports whether v, which has company, may gain by leaving its group:
// for another one, or to make way for a merge that has the given rough cost. It
// changes nothing in the draft, and takes a small part of the time of a move.
func (d *draft) restless(s *search, v int32, elsewhere, slack float64) bool {
	a := d.of[v]
	s.via = append(s.via[:0], d.row(v)...)
	if d.sumVia(s); s.near.weightTo(a) > 0 {
		return true // leaving would split an entry of its own row
	}
	norm := 0.0
	for i, e := range s.near.links {
		norm += s.near.steps[i] * e.weight
	}
	whole, overlap := d.groups[a], d.overlap(s, a)
	self, rest := group{degree: d.degree[v], back: norm / d.degree[v]}, group{degree: whole.degree - d.degree[v]}
	rest.loop = whole.loop * whole.degree / rest.degree
	rest.back = (whole.back*whole.degree-2*overlap+norm)/rest.degree + rest.loop*rest.loop*self.degree/whole.degree
	staying := self.roughCost(rest, 0, overlap-norm) + slack
	if !(staying < elsewhere) {
		return true
	}
	others := d.cheapestNear(s, a, self, 1)
	return others.count > 0 && others.items[0].cost < staying
}
