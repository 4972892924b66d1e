package dataset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A draft is a graph that has been read and not yet built.
type draft struct {
	id, label string
	file      string
	line      int

	// count, if not 0, is the number of nodes, and keys are their positions.
	// Otherwise keys are names, and the nodes are those that are mentioned.
	count int
	edges []span
	lists []nodeList // the graph's own file has one, and a table of nodes adds one
}

// A nodeList declares nodes, each at most once.
type nodeList struct {
	spans    []span
	complete string // if not "", what to call the list, which must have all nodes
}

// newDraft returns a graph that has the batch's edges and nodes from these positions on.
func newDraft(b *batch, line, firstEdge, firstNode int) *draft {
	d := &draft{file: b.file, line: line, edges: []span{{b, int32(firstEdge), int32(b.edgeCount())}}}
	if len(b.nodes) > firstNode {
		d.lists = []nodeList{{spans: []span{{b, int32(firstNode), int32(len(b.nodes))}}}}
	}
	return d
}

func (d *draft) errorf(format string, args ...any) error {
	return text.InFile(d.file, text.Errorf(d.line, format, args...))
}

func (d *draft) edgeCount() (count int) {
	for _, s := range d.edges {
		count += int(s.to - s.from)
	}
	return count
}

// nodeSpans yields the spans of all lists.
func (d *draft) nodeSpans(yield func(span) bool) {
	for _, list := range d.lists {
		for _, s := range list.spans {
			if !yield(s) {
				return
			}
		}
	}
}

// assemble builds the graphs, and gives them to d with their ids and labels.
func (l *loader) assemble(drafts []*draft, d *Dataset) error {
	if err := l.reconcileAttributes(drafts, d); err != nil {
		return err
	}
	d.Graphs, d.IDs = make([]*graph.Graph, len(drafts)), make([]string, len(drafts))
	for i, draft := range drafts {
		d.IDs[i] = draft.id
		if draft.label != "" && d.Labels == nil {
			d.Labels = make([]string, len(drafts))
		}
		if d.Labels != nil {
			d.Labels[i] = draft.label
		}
	}
	repeats := make([]int, len(drafts))
	err := parallel.WithScratch(l.ctx, parallel.Loop{Count: len(drafts)}, func(w *workshop, i int) (err error) {
		edges := drafts[i].edgeCount()
		d.Graphs[i], err = w.build(drafts[i])
		repeats[i], drafts[i] = w.builder.Repeats(), nil // frees each batch after its last graph
		l.sweeper.pass(edges)
		return err
	})
	for _, count := range repeats {
		d.Repeats += count
	}
	if d.Repeats > 0 {
		d.Notices = append(d.Notices, fmt.Sprintf("dropped %s: an edge that is listed again counts once", text.Count(d.Repeats, "repeated edge")))
	}
	return err
}

// reconcileAttributes makes sure that attributes mean the same in all graphs.
// Numbers that only some files have are dropped, unless the user asked for them.
func (l *loader) reconcileAttributes(drafts []*draft, set *Dataset) error {
	namesOf := func(d *draft) []string {
		for s := range d.nodeSpans {
			if s.attributeNames != nil {
				return s.attributeNames
			}
		}
		return nil
	}
	first := namesOf(drafts[0])
	odd := slices.IndexFunc(drafts, func(d *draft) bool { return !slices.Equal(namesOf(d), first) })
	if odd < 0 {
		set.AttributeNames = first
		return nil
	}
	cause := fmt.Sprintf("the nodes of graph %s have the attributes [%s], and those of graph %s have [%s]",
		text.Quote(drafts[odd].id), table.List(namesOf(drafts[odd])), text.Quote(drafts[0].id), table.List(first))
	if len(l.Columns.Attributes) > 0 {
		return drafts[odd].errorf("%s", cause)
	}
	set.Notices = append(set.Notices, cause+", so none are kept; choose with --attribute-columns")
	for _, d := range drafts {
		for s := range d.nodeSpans {
			s.attributes, s.attributeNames = nil, nil
		}
	}
	return nil
}

// A workshop builds graphs one after another in the same memory.
type workshop struct {
	builder graph.Builder
	numbering
	listed []bool
}

func (w *workshop) build(d *draft) (*graph.Graph, error) {
	b := &w.builder
	b.Reset()
	count := d.count
	w.names = w.names[:0]
	if count == 0 {
		count = w.number(d)
	}
	if count == 0 {
		return nil, d.errorf("graph %s has no nodes", text.Quote(d.id))
	}
	if count > graph.MaxNodes {
		return nil, d.errorf("graph %s has more than the limit of %d nodes", text.Quote(d.id), graph.MaxNodes)
	}
	b.Grow(count)
	for v := len(w.names) - 1; v >= 0; v-- {
		b.SetName(v, w.names[v])
	}
	for _, list := range d.lists {
		if err := w.describeNodes(d, list, count); err != nil {
			return nil, err
		}
	}
	b.Reserve(d.edgeCount())
	for _, s := range d.edges {
		ends := s.edgeKeys()
		if s.weights == nil {
			b.AddEdges(ends)
			continue
		}
		for i, weight := range s.weights[s.from:s.to] {
			b.AddWeightedEdge(int(ends[2*i]), int(ends[2*i+1]), weight)
		}
	}
	g, err := b.Build()
	if e, ok := errors.AsType[*graph.EdgeError](err); ok {
		for _, s := range d.edges {
			if e.Index < int(s.to-s.from) {
				return nil, s.edgeErrorf(int(s.from)+e.Index, "%w; a graph is undirected, and an edge has one weight", e)
			}
			e.Index -= int(s.to - s.from)
		}
	}
	if err != nil {
		return nil, d.errorf("graph %s: %w", text.Quote(d.id), err)
	}
	return g, nil
}

func (w *workshop) describeNodes(d *draft, list nodeList, count int) error {
	w.listed = append(w.listed[:0], make([]bool, count)...)
	for _, s := range list.spans {
		width := len(s.attributeNames)
		described := s.labels != nil || s.tallies != nil || s.sizes != nil || width > 0
		for i := int(s.from); i < int(s.to); i++ {
			v := int(s.nodes[i])
			if v < 0 || v >= count {
				return s.nodeErrorf(i, "graph %s has the nodes 0 to %d, and no node %s", text.Quote(d.id), count-1, text.Quote(s.name(s.nodes[i])))
			}
			if w.listed[v] && described {
				return s.nodeErrorf(i, "node %s of graph %s is listed twice", text.Quote(w.name(v)), text.Quote(d.id))
			}
			w.listed[v] = true
			s.nodeData.give(&w.builder, v, i)
		}
	}
	v := slices.Index(w.listed, false)
	if v < 0 || list.complete == "" {
		return nil
	}
	cause := fmt.Sprintf("node %s of graph %s is not in %s", text.Quote(w.name(v)), text.Quote(d.id), list.complete)
	for _, s := range d.edges {
		if i := slices.Index(s.edgeKeys(), key(v)); i >= 0 {
			return s.edgeErrorf(int(s.from)+i/2, "%s", cause)
		}
	}
	return d.errorf("%s", cause)
}

// give gives node v what the columns hold at position i.
func (n *nodeData) give(b *graph.Builder, v, i int) {
	if n.aliases != nil {
		b.SetName(v, n.aliases[i])
	}
	if n.sizes != nil {
		b.SetSize(v, int(n.sizes[i]))
	}
	if n.tallies != nil && n.tallies[i] != nil {
		for _, label := range n.tallies[i] {
			b.AddLabelCount(v, label)
		}
	} else if n.labels != nil && n.labels[i] != "" {
		b.AddLabel(v, n.labels[i])
	}
	if width := len(n.attributeNames); width > 0 {
		b.SetAttributes(v, n.attributes[i*width:(i+1)*width])
	}
}
