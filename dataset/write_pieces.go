package dataset

import (
	"io"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// A piece is some consecutive nodes of one graph. Writing goes piece by piece,
// so that a huge graph is formatted in parallel, and never held whole as text.
type piece struct {
	*graph.Graph
	index    int // of the graph
	from, to int
	offset   int // the number of nodes in the graphs before
}

// eachPiece writes the text that format appends for each piece of the graphs first to last-1.
func (w *writer) eachPiece(out io.Writer, first, last int, format func(out []byte, p piece) []byte) error {
	const nodesPerPiece = 1024
	var pieces []piece
	offset := 0
	for i, g := range w.Graphs[first:last] {
		for from := 0; from < g.NumNodes(); from += nodesPerPiece {
			pieces = append(pieces, piece{g, first + i, from, min(from+nodesPerPiece, g.NumNodes()), offset})
		}
		offset += g.NumNodes()
	}
	return (&text.Writer{W: out}).Each(w.ctx, len(pieces),
		func(i int) int { p := pieces[i]; return (p.to - p.from) * (1 + 2*p.NumEdges()/p.NumNodes()) },
		func(out []byte, i int) []byte { return format(out, pieces[i]) })
}

// eachNode is eachPiece for the nodes of all graphs.
func (w *writer) eachNode(out io.Writer, format func(out []byte, p piece, v int) []byte) error {
	return w.eachPiece(out, 0, len(w.Graphs), func(out []byte, p piece) []byte {
		for v := p.from; v < p.to; v++ {
			out = format(out, p, v)
		}
		return out
	})
}

// edgesFrom yields the neighbours of u that are not below it, with their weights.
func edgesFrom(g *graph.Graph, u int) func(yield func(int, float64) bool) {
	return func(yield func(int, float64) bool) {
		weights := g.Weights(u)
		for i, v := range g.Neighbors(u) {
			if int(v) >= u && !yield(int(v), weights.At(i)) {
				return
			}
		}
	}
}
