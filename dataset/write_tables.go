package dataset

import (
	"fmt"
	"io"
	"strings"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// node adds the name of v.
func (w *writer) node(line *table.Line, p piece, v int) *table.Line {
	if w.named {
		return line.Text(p.Name(v))
	}
	return line.Int(v)
}

// writeEdgeTable writes each edge once. A row with no target holds an isolated
// node if the table stands alone, and otherwise the place of a graph with no edge.
func (w *writer) writeEdgeTable(out io.Writer, separator byte, alone bool) error {
	header := (&table.Line{Separator: separator}).Text("graph", "source", "target")
	if w.weighted {
		header.Text("weight")
	}
	if w.Labels != nil {
		header.Text("graph_label")
	}
	if err := w.checkNames(0, len(w.Graphs)); err != nil {
		return err
	}
	if err := header.Send(out); err != nil {
		return err
	}
	return w.eachPiece(out, 0, len(w.Graphs), func(out []byte, p piece) []byte {
		line := &table.Line{Bytes: out, Separator: separator}
		id, class := table.Escape(w.IDs[p.index]), table.Escape(w.label(p.index))
		end := func() {
			if w.Labels != nil {
				line.Escaped(class)
			}
			line.End()
		}
		for u := p.from; u < p.to; u++ {
			if alone && len(p.Neighbors(u)) == 0 || u == 0 && p.NumEdges() == 0 {
				if w.node(line.Escaped(id), p, u).Text(""); w.weighted {
					line.Text("")
				}
				end()
			}
			for v, weight := range edgesFrom(p.Graph, u) {
				if w.node(w.node(line.Escaped(id), p, u), p, v); w.weighted {
					line.Float(weight)
				}
				end()
			}
		}
		return line.Bytes
	})
}

// writeNodeTable writes a row for each node. Beside a TU set, nodes go by their
// positions, and the attributes have a file of their own.
func (w *writer) writeNodeTable(out io.Writer, besideTU bool) error {
	header, fields := new(table.Line).Text("graph", "node"), w.nodeFields(besideTU)
	for _, field := range fields {
		header.Text(field.key)
	}
	for i := 0; i < w.attributes && !besideTU; i++ {
		header.Text(attributeKey(i))
	}
	if err := header.Send(out); err != nil {
		return err
	}
	return w.eachNode(out, func(out []byte, p piece, v int) []byte {
		line := (&table.Line{Bytes: out}).Text(w.IDs[p.index])
		if besideTU {
			line.Int(v)
		} else {
			w.node(line, p, v)
		}
		for _, field := range fields {
			line.Text(field.value(p.Graph, v))
		}
		if !besideTU {
			line.Float(p.Attributes(v)...)
		}
		return line.End()
	})
}

func (w *writer) writeEdgeList(out io.Writer) error {
	if len(w.Graphs) > 1 {
		return fmt.Errorf("an edge list holds one graph, and the set has %d: write a .csv, which has a column for the graph", len(w.Graphs))
	}
	g, lost := w.Graphs[0], w.lostWithoutNodes()
	if w.isolated {
		lost = append(lost, "isolated nodes")
	}
	if w.Labels != nil {
		lost = append(lost, "class")
	}
	w.lose("an edge list", lost, "TU, GraphML and JSON Lines keep everything")
	for v := 0; v < g.NumNodes() && w.named; v++ {
		if name := g.Name(v); table.Escape(name) != name || strings.ContainsAny(name, " {") {
			return fmt.Errorf("an edge list cannot hold the node name %s: write a .csv", text.Quote(name))
		}
	}
	if err := w.checkNames(0, 1); err != nil {
		return err
	}
	if w.named && startsWithLoneEdge(g) { // which would pass for a header
		header := "# source target"
		if w.weighted {
			header += " weight"
		}
		if _, err := fmt.Fprintln(out, header); err != nil {
			return err
		}
	}
	return w.eachNode(out, func(out []byte, p piece, u int) []byte {
		line := &table.Line{Bytes: out, Separator: table.Whitespace}
		for v, weight := range edgesFrom(g, u) {
			if w.node(w.node(line, p, u), p, v); w.weighted {
				line.Float(weight)
			}
			line.End()
		}
		return line.Bytes
	})
}

// startsWithLoneEdge reports whether no other edge touches the first.
func startsWithLoneEdge(g *graph.Graph) bool {
	for e := range g.Edges() {
		return len(g.Neighbors(e.U)) == 1 && len(g.Neighbors(e.V)) == 1
	}
	return false
}
