package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/text"
)

// A dgcnnReader reads a line with the number of graphs; for each graph a line
// "nodes class"; and for each node "label count neighbour... attribute...".
type dgcnnReader struct {
	*input
	batch      *batch
	graphs     int // as announced; -1 before the first line
	nodes      int // of the open graph; 0 between graphs
	class      string
	line       int
	edge, node int // the open graph's first, in the batch
	numbers    []int
}

func (in *input) readDGCNN(blocks *text.Splitter) error {
	r := &dgcnnReader{input: in, batch: &batch{file: in.file.name}, graphs: -1}
	var fields [][]byte
	last := 0
	err := blocks.EachLine(func(number int, line []byte) (err error) {
		fields, last = slices.AppendSeq(fields[:0], bytes.FieldsSeq(line)), number
		switch {
		case r.graphs < 0:
			if r.graphs, err = text.Whole(line); err != nil || r.graphs < 0 {
				return fmt.Errorf("the first line should be the number of graphs, and is %s", text.Quote(line))
			}
			return nil
		case r.nodes == 0:
			return r.startGraph(fields, number)
		}
		return r.readNode(fields, number)
	})
	if err == nil && len(in.drafts) < r.graphs {
		return text.Errorf(last, "the file ends after %d of the %d graphs that its first line announces", len(in.drafts), r.graphs)
	}
	return err
}

func (r *dgcnnReader) startGraph(fields [][]byte, line int) (err error) {
	if len(r.drafts) == r.graphs {
		return fmt.Errorf("there are more graphs than the %d that the first line announces", r.graphs)
	}
	if len(fields) != 2 {
		return errors.New("a graph should start with its number of nodes and its class")
	}
	r.line, r.edge, r.node = line, r.batch.edgeCount(), len(r.batch.nodes)
	if r.class, err = text.Name(fields[1]); err != nil {
		return err
	}
	if r.nodes, err = text.Whole(fields[0]); err != nil {
		return err
	}
	return checkNodeCount(r.nodes)
}

func (r *dgcnnReader) readNode(fields [][]byte, line int) (err error) {
	b, degree := r.batch, -1
	if len(fields) >= 2 {
		degree, err = text.Whole(fields[1])
	}
	if err != nil || degree < 0 || degree > len(fields)-2 {
		return errors.New("a node should have a label, its number of neighbours, and as many neighbours")
	}
	if r.numbers, err = wholes(r.numbers[:0], fields[2:2+degree]); err != nil {
		return err
	}
	u := key(len(b.nodes) - r.node)
	for _, v := range r.numbers {
		if v < 0 || v >= r.nodes {
			return fmt.Errorf("neighbour %d is out of range: the graph has the nodes 0 to %d", v, r.nodes-1)
		}
		b.ends = append(b.ends, u, key(v))
	}
	attributes := fields[2+degree:]
	if len(b.nodes) == 0 {
		for i := range attributes {
			b.attributeNames = append(b.attributeNames, strconv.Itoa(i+1))
		}
	}
	if len(attributes) != len(b.attributeNames) {
		return fmt.Errorf("the node has %s after its neighbours, and the first node has %d", text.Count(len(attributes), "attribute"), len(b.attributeNames))
	}
	for _, field := range attributes {
		x, err := text.Float(field)
		if err != nil {
			return err
		}
		b.attributes = append(b.attributes, x)
	}
	b.addNode(u, line)
	if b.labels, err = tuLabel(b.labels, fields[0]); err != nil {
		return err
	}
	if int(u) == r.nodes-1 {
		d := newDraft(b, r.line, r.edge, r.node)
		d.count, d.label, r.nodes = r.nodes, r.class, 0
		r.drafts = append(r.drafts, d)
	}
	return nil
}
