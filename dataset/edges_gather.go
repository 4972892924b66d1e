package dataset

import (
	"slices"
	"strings"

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
	if r.graph < 0 {
		if len(r.drafts) == 0 {
			r.addDraft("")
		}
		return 0
	}
	if i, met := r.byNumber[graph]; met {
		return i
	}
	if r.byID == nil {
		r.byID, r.byNumber = map[string]int32{}, map[key]int32{}
	}
	id := p.graphs.name(graph)
	i, met := r.byID[id]
	if !met {
		i, id = int32(len(r.drafts)), strings.Clone(id)
		r.byID[id] = i
		r.addDraft(id)
	}
	if graph >= 0 {
		r.byNumber[graph] = i
	}
	return i
}

func (r *edgeReader) addDraft(id string) {
	r.drafts = append(r.drafts, &draft{id: id, file: r.file.name, lists: make([]nodeList, 1)})
}

func (r *edgeReader) gather(p *tableBlock) error {
	const edgesPerDeal = 2 << 20
	ofName := slices.Repeat([]int32{-1}, p.graphs.packed.Len())
	position := func(graph key) int32 {
		if graph >= 0 {
			return r.position(p, graph)
		}
		if ofName[^graph] < 0 {
			ofName[^graph] = r.position(p, graph)
		}
		return ofName[^graph]
	}
	for _, graph := range p.order {
		position(graph)
	}
	for i, run := range p.edgeRuns {
		p.edgeRuns[i].graph = position(run.graph)
	}
	for graph, s := range p.nodeRuns.spans(p.batch) {
		i := position(graph)
		list := &r.drafts[i].lists[0]
		list.spans = append(list.spans, s)
	}
	for _, cell := range p.classes {
		i := position(cell.graph)
		if err := r.classify(r.drafts[i], cell); err != nil {
			return err
		}
	}
	p.order, p.nodeRuns, p.classes, p.graphs = nil, nil, nil, nameList{}
	r.noteMissing(p.missing)
	r.sweeper.pass(p.edgeCount())
	r.lone += len(p.nodes)
	r.waiting, r.waitingEdges, r.waitingRuns = append(r.waiting, p), r.waitingEdges+p.edgeCount(), r.waitingRuns+len(p.edgeRuns)
	if r.waitingEdges >= edgesPerDeal {
		return r.deal()
	}
	return nil
}

// deal gives the waiting edges to their drafts. Where rows are shuffled across
// graphs, a span for each run would outweigh the edges, so they are sorted first.
func (r *edgeReader) deal() (err error) {
	if r.graph >= 0 && r.waitingRuns > r.waitingEdges/8 && r.waitingRuns > 2*len(r.drafts) {
		if r.waiting, err = sortByGraph(r.ctx, r.waiting, len(r.drafts)); err != nil {
			return err
		}
	}
	for _, p := range r.waiting {
		for i, s := range p.edgeRuns.spans(p.batch) {
			r.drafts[i].edges = append(r.drafts[i].edges, s)
		}
		p.edgeRuns = nil
	}
	r.waiting, r.waitingEdges, r.waitingRuns = nil, 0, 0
	return nil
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
