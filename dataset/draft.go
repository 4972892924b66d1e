package dataset

import (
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
