package dataset

import (
	"slices"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A gathering sorts the rows of a table into graphs, in the order in which these first appear.
type gathering struct {
	byID     map[string]int32 // the positions of the drafts
	byNumber map[key]int32    // the same, for ids that are their own keys
	lone     int              // rows that name a node

	// Blocks whose edges no draft has yet. Their runs hold positions of drafts.
	waiting                   []*tableBlock
	waitingEdges, waitingRuns int
}

// position returns the position of the draft for a graph of this block.
func (r *edgeReader) position(p *tableBlock, graph key) int32 {
	if i, met := r.byNumber[graph]; met {
		return i
	}
	if r.byID == nil {
		r.byID, r.byNumber = map[string]int32{}, map[key]int32{}
	}
	id := ""
	if r.graph >= 0 {
		id = p.graphs.name(graph)
	}
	i, met := r.byID[id]
	if !met {
		i = int32(len(r.drafts))
		r.byID[id], r.drafts = i, append(r.drafts, &draft{id: id, file: r.file.name, lists: make([]nodeList, 1)})
	}
	if graph >= 0 {
		r.byNumber[graph] = i
	}
	return i
}

func (r *edgeReader) gather(p *tableBlock) error {
	const edgesPerDeal = 2 << 20
	for _, graph := range p.order {
		r.position(p, graph)
	}
	for i, run := range p.edgeRuns {
		p.edgeRuns[i].graph = r.position(p, run.graph)
	}
	for graph, s := range p.nodeRuns.spans(p.batch) {
		i := r.position(p, graph)
		list := &r.drafts[i].lists[0]
		list.spans = append(list.spans, s)
	}
	for _, cell := range p.classes {
		i := r.position(p, cell.graph)
		if err := r.classify(r.drafts[i], cell); err != nil {
			return err
		}
	}
	p.order, p.nodeRuns, p.classes, p.graphs = nil, nil, nil, nameList{}
	r.noteMissing(p.names)
	r.lone += len(p.nodes)
	r.waiting, r.waitingEdges, r.waitingRuns = append(r.waiting, p), r.waitingEdges+p.edgeCount(), r.waitingRuns+len(p.edgeRuns)
	if r.waitingEdges >= edgesPerDeal {
		r.deal()
	}
	return nil
}

// deal gives the waiting edges to their drafts. Where rows are shuffled across
// graphs, a span for each run would outweigh the edges, so they are sorted first.
func (r *edgeReader) deal() {
	if r.graph >= 0 && r.waitingRuns > r.waitingEdges/2 && r.waitingRuns > 2*len(r.drafts) {
		r.waiting = []*tableBlock{r.sortWaiting()}
	}
	for _, p := range r.waiting {
		for i, s := range p.edgeRuns.spans(p.batch) {
			r.drafts[i].edges = append(r.drafts[i].edges, s)
		}
	}
	r.waiting, r.waitingEdges, r.waitingRuns = nil, 0, 0
}

// sortWaiting returns the waiting edges as one block, graph by graph and otherwise in order.
func (r *edgeReader) sortWaiting() *tableBlock {
	b := &batch{file: r.file.name, ends: make([]key, 2*r.waitingEdges), edgeOrigins: make([]int32, r.waitingEdges)}
	next := make([]int32, len(r.drafts)) // first each graph's count, then the place of its next edge
	for _, p := range r.waiting {
		for i, s := range p.edgeRuns.spans(p.batch) {
			next[i] += s.to - s.from
		}
		if p.weights != nil && b.weights == nil {
			b.weights = slices.Repeat([]float64{1}, r.waitingEdges)
		}
	}
	sorted, end := &tableBlock{batch: b}, int32(0)
	for i, count := range next {
		if next[i], end = end, end+count; count > 0 {
			sorted.edgeRuns = append(sorted.edgeRuns, run{key(i), end})
		}
	}
	first := 0
	for _, p := range r.waiting {
		keys := make([]key, len(p.names))
		for i, name := range p.names {
			keys[i], _ = b.key([]byte(name), func([]byte) (string, error) { return name, nil })
		}
		for i, s := range p.edgeRuns.spans(p.batch) {
			for e := s.from; e < s.to; e++ {
				place := next[i]
				next[i]++
				for side, k := range p.ends[2*e : 2*e+2] {
					if k < 0 {
						k = keys[^k]
					}
					b.ends[2*int(place)+side] = k
				}
				if b.edgeOrigins[place] = int32(first) + e; p.weights != nil {
					b.weights[place] = p.weights[e]
				}
			}
		}
		b.edgeLines.extend(first, p.edgeLines)
		first += p.edgeCount()
		p.ends, p.weights = nil, nil // the block lives on if it has nodes
	}
	return sorted.finish()
}

// classify gives a graph the class in one of its rows. A column called label
// that varies within a graph is about the edges.
func (r *edgeReader) classify(d *draft, cell classCell) error {
	switch {
	case r.class < 0:
	case d.label == "" || d.label == cell.class:
		d.label = cell.class
	case r.Columns.Label == "" && slices.Contains([]string{"label", "labels", "category"}, table.Fold(r.Header[r.class])):
		r.notice(r.Describe(r.class) + " varies within a graph, so it is not taken as the graphs' classes")
		for _, d := range r.drafts {
			d.label = ""
		}
		r.class = -1
	default:
		return text.Errorf(cell.line, "graph %s has the class %s here and %s earlier", text.Quote(d.id), text.Quote(cell.class), text.Quote(d.label))
	}
	return nil
}
