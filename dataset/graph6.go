package dataset

import (
	"bytes"
	"errors"

	"gonum.org/v1/gonum/graph/encoding/graph6"

	"github.com/heatprint/heatprint/internal/text"
)

// readGraph6 reads one graph from each line. gonum checks the line and gives
// the number of nodes; its edge queries each scan the whole line, so the bits
// of the upper triangle are read here.
func (in *input) readGraph6(blocks *text.Splitter) error {
	b := &batch{file: in.file.name}
	return blocks.EachLine(func(number int, line []byte) error {
		if line = bytes.TrimPrefix(line, []byte(">>graph6<<")); len(line) == 0 {
			return nil
		}
		if line[0] == ':' || line[0] == '&' || bytes.HasPrefix(line, []byte(">>")) {
			return errors.New("sparse6 and digraph6 are not supported, only graph6")
		}
		g := graph6.Graph(line)
		if !graph6.IsValid(g) {
			return errors.New("the line is not graph6: it has a wrong character, or a wrong length for its number of nodes")
		}
		nodes, first := g.Nodes().Len(), b.edgeCount()
		if err := in.claimNodes(nodes, 6*len(line)); err != nil {
			return err
		}
		bits, bit := line[len(line)-(nodes*(nodes-1)/2+5)/6:], 0
		for v := range key(nodes) {
			for u := range v {
				if (bits[bit/6]-63)>>(5-bit%6)&1 != 0 {
					b.ends = append(b.ends, u, v)
				}
				bit++
			}
		}
		d := newDraft(b, number, first, 0)
		d.count, in.drafts = nodes, append(in.drafts, d)
		return nil
	})
}
