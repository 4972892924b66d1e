package dataset

import (
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// maxEdgelessNodes is the largest graph that a table of nodes may add by itself.
// Ions and salts are smaller, and a graph whose edges are elsewhere is mostly larger.
const maxEdgelessNodes = 5

// attachNodes reads a table of nodes into the drafts. It returns them with any
// graphs that only the table has, and adds its notices to set.
func (l *loader) attachNodes(drafts []*draft, f *file, set *Dataset) ([]*draft, error) {
	var r *nodeReader
	var parts []*tableBlock
	err := l.read(f, func(blocks *text.Splitter) (err error) {
		if r, err = l.openNodes(blocks, len(drafts)); err != nil {
			return err
		}
		parts, err = table.Map(l.ctx, r.Reader, func(block text.Block) (*tableBlock, error) {
			p := &tableBlock{batch: &batch{file: f.name}}
			return p, p.read(r.Reader, block, r.readRow)
		})
		return err
	})
	if err != nil {
		return nil, err
	}
	if r.unused != nil {
		set.Notices = append(set.Notices, f.name+": columns not used: "+table.List(r.unused)+"; name node labels with --node-label-column")
	}

	// What the table gives replaces what the graphs' own files gave, so it must cover all nodes.
	list, labelled := nodeList{}, r.labels != nil || r.counts >= 0
	if labelled || r.attributes != nil {
		list.complete = f.name
	}
	ids := make([]string, len(drafts))
	for i, d := range drafts {
		for s := range d.nodeSpans {
			if labelled {
				s.labels, s.tallies = nil, nil
			}
			if r.attributes != nil {
				s.attributes, s.attributeNames = nil, nil
			}
		}
		ids[i], d.lists = d.id, append(d.lists, list)
	}
	index, known := table.NewIndex(ids), len(drafts)
	for _, p := range parts {
		for graph, s := range p.nodeRuns.spans(p.batch) {
			i := 0
			if r.graph >= 0 {
				id := p.graphs.name(graph)
				if i = index.Find(id); i < 0 {
					i, index[id] = len(drafts), len(drafts)
					drafts, ids = append(drafts, &draft{id: id, file: f.name, lists: []nodeList{list}}), append(ids, id)
				}
			}
			last := &drafts[i].lists[len(drafts[i].lists)-1]
			last.spans = append(last.spans, s)
		}
	}
	for _, d := range drafts[known:] {
		nodes := 0
		for s := range d.nodeSpans {
			nodes += len(s.nodeKeys())
		}
		if nodes > maxEdgelessNodes {
			return nil, text.InFile(f.name, fmt.Errorf("graph %s has %d nodes here and no edges, so it may belong to another set: "+
				"leave out its rows, or confirm it by a row of edges that has one of its nodes and an empty target", text.Quote(d.id), nodes))
		}
	}
	if added := ids[known:]; len(added) > 0 {
		set.Notices = append(set.Notices, f.name+": "+text.Count(len(added), "graph")+" with nodes here and no edges: "+table.List(added))
	}
	return drafts, nil
}

// A nodeReader reads a table of nodes.
type nodeReader struct {
	*table.Reader
	graph, node int
	nodeLayout
}

func (l *loader) openNodes(blocks *text.Splitter, graphs int) (r *nodeReader, err error) {
	node, graph := l.Columns.node(), l.Columns.key(table.Graph)
	r = &nodeReader{}
	if r.Reader, err = table.Open(blocks, node.In); err != nil {
		return nil, err
	}
	if len(r.Sample) == 0 {
		return nil, table.ErrEmpty
	}
	if r.node, err = r.Find(node); err != nil {
		return nil, err
	} else if r.node < 0 {
		return nil, r.Missing(node)
	}
	if r.graph, err = r.Find(graph, r.node); err != nil {
		return nil, err
	} else if r.graph < 0 && graphs > 1 {
		return nil, r.Missing(graph)
	}
	names := slices.Clone(r.Header)
	for column, name := range names {
		if column == r.node || column == r.graph || table.RowNumbers.In([]string{name}) {
			names[column] = ""
		}
	}
	r.nodeLayout = l.nodeLayout(names, r.Numeric)
	return r, nil
}

func (r *nodeReader) readRow(p *tableBlock, row *table.Row) error {
	graph, err := p.graphOf(r.Reader, row, r.graph)
	if err != nil {
		return err
	}
	node, err := p.nodeOf(r.Reader, row, r.node)
	if err != nil {
		return err
	}
	p.addNode(node, row.Line)
	p.nodeRuns.add(graph)
	return r.describe(p.batch,
		func(column int) (string, error) { return table.Text(row.Cell(column)) },
		func(column int) (float64, error) { return r.Number(row, column) })
}
