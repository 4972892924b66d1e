package dataset

import (
	"io"
	"strconv"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// writeJSONLines writes a record for each graph, with each edge in both
// directions, as PyTorch Geometric wants it.
func (w *writer) writeJSONLines(out io.Writer) error {
	fields := w.nodeFields(true)
	_, wholeClasses := tuCodes(w.Labels)
	size := func(i int) int { return w.Graphs[i].NumNodes() + 4*w.Graphs[i].NumEdges() }
	return (&text.Writer{W: out}).Each(w.ctx, len(w.Graphs), size, func(out []byte, i int) []byte {
		g := w.Graphs[i]
		out = appendJSON(append(out, `{"id":`...), w.IDs[i])
		out = strconv.AppendInt(append(out, `,"num_nodes":`...), int64(g.NumNodes()), 10)
		out = appendPerEdge(append(out, `,"edge_index":[`...), g, func(out []byte, u, _ int) []byte { return strconv.AppendInt(out, int64(u), 10) })
		out = appendPerEdge(append(out, ','), g, func(out []byte, u, k int) []byte { return strconv.AppendInt(out, int64(g.Neighbors(u)[k]), 10) })
		out = append(out, ']')
		if w.weighted {
			out = appendPerEdge(append(out, `,"edge_weight":`...), g, func(out []byte, u, k int) []byte { return text.AppendFloat(out, g.Weights(u).At(k)) })
		}
		for _, field := range fields {
			out = appendList(append(out, `,"`+field.key+`":`...), g.NumNodes(), func(out []byte, v int) []byte {
				if field.number {
					return append(out, field.value(g, v)...)
				}
				return appendJSON(out, field.value(g, v))
			})
		}
		if w.attributes > 0 {
			out = appendList(append(out, `,"node_feat":`...), g.NumNodes(), func(out []byte, v int) []byte {
				return appendList(out, w.attributes, func(out []byte, k int) []byte { return text.AppendFloat(out, g.Attributes(v)[k]) })
			})
		}
		if w.Labels != nil && wholeClasses {
			out = append(out, `,"y":[`+w.Labels[i]+`]`...)
		} else if w.Labels != nil {
			out = append(appendJSON(append(out, `,"y":[`...), w.Labels[i]), ']')
		}
		return append(out, "}\n"...)
	})
}

func appendList(out []byte, count int, item func(out []byte, i int) []byte) []byte {
	out = append(out, '[')
	for i := range count {
		out = item(comma(out, i), i)
	}
	return append(out, ']')
}

// appendPerEdge appends a list with an item for the k-th neighbour of each node u.
func appendPerEdge(out []byte, g *graph.Graph, item func(out []byte, u, k int) []byte) []byte {
	out = append(out, '[')
	start := len(out)
	for u := range g.NumNodes() {
		for k := range g.Neighbors(u) {
			out = item(comma(out, len(out)-start), u, k)
		}
	}
	return append(out, ']')
}
