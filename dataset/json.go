package dataset

import (
	"bytes"
	"cmp"
	"encoding/json"
	"strings"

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
		all, err := blocks.All()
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
	has := func(key string) bool { return members[key].raw != "" }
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
				k, err := b.keyOf(text.Unfloat(node.String()), text.Name)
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
		d.id, in.drafts = strings.Clone(id), append(in.drafts, d)
		if err := in.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}
