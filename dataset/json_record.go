package dataset

import (
	"cmp"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// readRecord reads a graph as Hugging Face's sets have it, after PyTorch Geometric.
func (in *input) readRecord(object jsonValue, members map[string]jsonValue) error {
	d := in.newDocument(object.line)
	var weights jsonValue
	listed := 0 // nodes that have something of their own
	for key, value := range object.members {
		switch column, aboutNodes := recordColumns[key]; {
		case aboutNodes:
			v := 0
			for item := range value.items {
				item.spread(column, func(key, value string) { d.set(v, key, value) })
				v++
			}
			if v > 0 && listed > 0 && v != listed {
				return value.errorf("%s has %s, and another list has %d", key, text.Count(v, "node"), listed)
			}
			listed = max(listed, v)
		case key == "edge_index":
		case in.index(in.Columns.weight(), []string{key}) == 0:
			weights = value
		case key == "id" || key == "graph":
			d.id = value.String()
		case key != "edge_attr":
			d.data.add(key, value.String())
		}
	}
	highest, err := readEdgeIndex(d.batch, members["edge_index"], weights)
	if err != nil {
		return err
	}
	count := cmp.Or(listed, highest+1)
	if given := members["num_nodes"]; !given.isNull() {
		if count, err = text.Whole(given.String()); err != nil {
			return given.errorf("num_nodes: %w", err)
		}
	}
	if err := in.claimNodes(count, d.batch.edgeCount()+listed); err != nil {
		return text.OnLine(object.line, err)
	}
	if highest >= count {
		return members["edge_index"].errorf("node %d is out of range: the graph has the nodes 0 to %d", highest, count-1)
	}
	if listed > 0 && listed != count {
		return object.errorf("the graph has %s, and its lists of nodes have %d", text.Count(count, "node"), listed)
	}
	for v := range listed {
		d.batch.addNode(key(v), object.line)
	}
	if err := d.finish(in); err != nil {
		return err
	}
	in.drafts[len(in.drafts)-1].count = count
	return nil
}

// recordColumns are the keys of a record that hold an entry for each node.
var recordColumns = map[string]string{
	"node_feat": "node_feat", "x": "node_feat", "node_labels": nodeLabelKey,
	nodeLabelKey: nodeLabelKey, nodeNameKey: nodeNameKey, nodeSizeKey: nodeSizeKey, labelCountsKey: labelCountsKey,
}

// readEdgeIndex reads a list of sources and a list of targets, and returns the highest node.
func readEdgeIndex(b *batch, index, weights jsonValue) (highest int, err error) {
	var sides [][]key
	highest = -1
	for side := range index.items {
		var keys []key
		for item := range side.items {
			v, err := text.Whole(strings.Trim(item.raw, `"`))
			if err == nil && (v < 0 || checkNodeCount(v+1) != nil) {
				return 0, item.errorf("node %d is out of range", v)
			} else if err != nil {
				return 0, item.errorf("edge_index: %w", err)
			}
			keys, highest = append(keys, key(v)), max(highest, v)
		}
		if sides = append(sides, keys); !side.isArray() || len(sides) > 2 {
			break
		}
	}
	if len(sides) == 0 && index.isArray() {
		sides = [][]key{nil, nil}
	}
	if len(sides) != 2 || len(sides[0]) != len(sides[1]) || !index.isArray() {
		return 0, index.errorf("edge_index should be two lists of the same length: the sources and the targets")
	}
	values := slices.Collect(weights.items)
	if !weights.isNull() && len(values) != len(sides[0]) {
		return 0, weights.errorf("the graph has %s and %s", text.Count(len(sides[0]), "edge"), text.Count(len(values), "weight"))
	}
	b.ends = make([]key, 0, 2*len(sides[0]))
	for i, u := range sides[0] {
		weight, line := 1.0, index.line
		if values != nil {
			weight, err = text.Float(values[i].String())
			line = values[i].line
		}
		if err = cmp.Or(err, b.addEdge(u, sides[1][i], weight, line)); err != nil {
			return 0, text.OnLine(line, err)
		}
	}
	return highest, nil
}
