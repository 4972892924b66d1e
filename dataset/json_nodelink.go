package dataset

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/text"
)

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
	err := in.eachItem(members["nodes"], []string{"id"}, func(id []string, line int, data *properties) error {
		return d.addNode(cmp.Or(id[0], strconv.Itoa(len(d.batch.nodes))), line, data) // D3's nodes may have no ids
	})
	if err != nil {
		return err
	}
	err = in.eachItem(edges, []string{"source", "target"}, func(ends []string, line int, data *properties) error {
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

// eachItem visits each object in a list with the values of some keys, and its
// other properties. Both last only as long as the call.
func (in *input) eachItem(list jsonValue, keys []string, visit func(values []string, line int, data *properties) error) error {
	values, data := make([]string, len(keys)), &properties{}
	for item := range list.items {
		if !item.isObject() {
			return item.errorf("%s should be an object with %s", text.Quote(item.raw), keys[0])
		}
		clear(values)
		data.reset(nil)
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
