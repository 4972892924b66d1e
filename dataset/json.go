package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/text"
)

// readJSON reads one value from each line, or else one from the whole file.
func (in *input) readJSON(blocks *text.Splitter) error {
	first, err := blocks.Peek()
	if err != nil {
		return err
	}
	line, rest, _ := bytes.Cut(bytes.TrimSpace(first.Text), []byte("\n"))
	if len(rest) == 0 || !json.Valid(line) {
		all, err := io.ReadAll(blocks.Rest())
		if err != nil || len(bytes.TrimSpace(all)) == 0 {
			return err
		}
		return in.readJSONText(all, 1)
	}
	parts, err := text.MapBlocks(in.ctx, blocks, func(block text.Block) (*input, error) {
		part := &input{loader: in.loader, file: in.file}
		for number, line := range block.Lines() {
			if err := part.readJSONText(line, number); err != nil {
				return nil, err
			}
		}
		return part, nil
	})
	for _, part := range parts {
		in.drafts = append(in.drafts, part.drafts...)
		in.notice(part.notices...)
	}
	return err
}

func (in *input) readJSONText(raw []byte, line int) error {
	value, err := parseJSON(raw, line)
	if err != nil {
		return err
	}
	if !value.isArray() {
		return in.readJSONObject(value)
	}
	for item := range value.items {
		if err := cmp.Or(in.ctx.Err(), in.readJSONObject(item)); err != nil {
			return err
		}
	}
	return nil
}

// readJSONObject tells the three layouts apart by their keys.
func (in *input) readJSONObject(object jsonValue) error {
	if !object.isObject() {
		return object.errorf("%s is not a graph, which is an object with edge_index, or with nodes and edges", text.Quote(object.raw))
	}
	members := map[string]jsonValue{}
	for key, value := range object.members {
		members[key] = value
	}
	has := func(key string) bool { return members[key].raw != nil }
	switch {
	case has("edge_index"):
		return in.readRecord(object, members)
	case has("num_nodes"):
		return object.errorf("the graph has no edge_index")
	case has("nodes") || has("links") || has("edges"):
		return in.readNodeLink(object, members)
	}
	return in.readKarate(object)
}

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
		if count, err = text.Whole([]byte(given.String())); err != nil {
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
			v, err := text.Whole(bytes.Trim(item.raw, `"`))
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
			weight, err = text.Float([]byte(values[i].String()))
			line = values[i].line
		}
		if err = cmp.Or(err, b.addEdge(u, sides[1][i], weight, line)); err != nil {
			return 0, text.OnLine(line, err)
		}
	}
	return highest, nil
}

// readNodeLink reads a graph as NetworkX's node_link_data and D3 have it.
func (in *input) readNodeLink(object jsonValue, members map[string]jsonValue) error {
	d := in.newDocument(object.line)
	d.closed, d.directed = true, members["directed"].String() == "true"
	for key, value := range members["graph"].members {
		d.data.add(key, value.String())
	}
	edges := members["links"]
	if edges.isNull() {
		edges = members["edges"]
	}
	if !members["nodes"].isArray() || !edges.isArray() {
		return object.errorf("node-link data needs a list of nodes, and a list of links or edges")
	}
	// each passes the values of some keys in each item of a list, and the item's other properties.
	each := func(list jsonValue, keys []string, visit func(values []string, line int, data *properties) error) error {
		for item := range list.items {
			if !item.isObject() {
				return item.errorf("%s should be an object with %s", text.Quote(item.raw), keys[0])
			}
			values, data := make([]string, len(keys)), &properties{}
			for key, value := range item.members {
				if i := slices.Index(keys, key); i >= 0 {
					values[i] = text.Unfloat(value.String())
				} else {
					value.spread(key, data.add)
				}
			}
			if err := cmp.Or(in.ctx.Err(), visit(values, item.line, data)); err != nil {
				return err
			}
		}
		return nil
	}
	err := each(members["nodes"], []string{"id"}, func(id []string, line int, data *properties) error {
		return d.addNode(cmp.Or(id[0], strconv.Itoa(len(d.batch.nodes))), line, data) // D3's nodes may have no ids
	})
	if err != nil {
		return err
	}
	err = each(edges, []string{"source", "target"}, func(ends []string, line int, data *properties) error {
		return d.addEdge(ends[0], ends[1], line, data)
	})
	if err != nil {
		return err
	}
	// D3 and NetworkX 1 refer to named nodes by their positions.
	if b := d.batch; len(b.ends) > 0 && len(b.nodes) > 0 && slices.Max(b.nodes) < 0 && slices.Min(b.ends) >= 0 && int(slices.Max(b.ends)) < len(b.nodes) {
		for i, position := range b.ends {
			b.ends[i] = b.nodes[position]
		}
	}
	return d.finish(in)
}

// readKarate reads an object from each graph's id to its list of node pairs.
func (in *input) readKarate(object jsonValue) error {
	b := &batch{file: in.file.name}
	for id, pairs := range object.members {
		if !pairs.isArray() {
			return pairs.errorf("the object has no edge_index and no nodes, and %s is not a list of node pairs", text.Quote(id))
		}
		first := b.edgeCount()
		for pair := range pairs.items {
			before := len(b.ends)
			for node := range pair.items {
				k, err := b.key(node.raw, func(raw []byte) (string, error) { return text.Name([]byte(text.Unfloat(jsonValue{raw: raw}.String()))) })
				if err != nil || node.isNull() {
					break
				}
				b.ends = append(b.ends, k)
			}
			if len(b.ends) != before+2 || !pair.isArray() {
				return pair.errorf("graph %s has %s in place of a pair of nodes", text.Quote(id), text.Quote(pair.raw))
			}
		}
		d := newDraft(b, pairs.line, first, 0)
		d.id, in.drafts = id, append(in.drafts, d)
		if err := in.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
