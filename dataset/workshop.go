package dataset

import (
	"errors"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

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
