package dataset

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// contents says what any of a set's graphs has besides plain edges.
type contents struct {
	weighted, isolated bool
	named              bool // a node's name is not its position
	labelled           bool
	tallied            bool // a node has several labels, or one several times
	sized              bool
	attributes         int
}

func contentsOf(graphs []*graph.Graph) (c contents) {
	for _, g := range graphs {
		c.weighted = c.weighted || g.Weighted()
		c.labelled = c.labelled || g.HasLabels()
		c.sized = c.sized || g.OriginalNodes() != g.NumNodes()
		c.attributes = g.NumAttributes()
		for v := range g.NumNodes() {
			labels := g.Labels(v)
			c.tallied = c.tallied || len(labels) > 1 || len(labels) == 1 && (labels[0].Count != 1 || labels[0].Label == "")
			c.isolated = c.isolated || len(g.Neighbors(v)) == 0
			if !c.named {
				position, ok := text.Natural(g.Name(v))
				c.named = !ok || position != v
			}
		}
	}
	return c
}

// lostWithoutNodes lists what only a list of the nodes can hold.
func (c contents) lostWithoutNodes() (lost []string) {
	if c.labelled {
		lost = append(lost, "node labels")
	}
	if c.attributes > 0 {
		lost = append(lost, "node attributes")
	}
	if c.sized {
		lost = append(lost, "sizes of the summaries' nodes")
	}
	return lost
}

// A nodeField is something that the nodes have, as text. Attributes are apart.
type nodeField struct {
	key    string
	number bool
	value  func(g *graph.Graph, v int) string
}

// nodeFields lists the fields that the set needs, with names if they are not the nodes' ids.
func (c contents) nodeFields(names bool) (fields []nodeField) {
	if names && c.named {
		fields = append(fields, nodeField{nodeNameKey, false, (*graph.Graph).Name})
	}
	if c.labelled {
		fields = append(fields, nodeField{nodeLabelKey, false, commonestLabel})
	}
	if c.tallied {
		fields = append(fields, nodeField{labelCountsKey, false, labelCounts})
	}
	if c.sized {
		fields = append(fields, nodeField{nodeSizeKey, true, func(g *graph.Graph, v int) string { return strconv.Itoa(g.Size(v)) }})
	}
	return fields
}

// commonestLabel is a node's label for programs that know of only one.
func commonestLabel(g *graph.Graph, v int) string {
	labels := g.Labels(v)
	if len(labels) == 0 {
		return ""
	}
	return slices.MaxFunc(labels, func(a, b graph.LabelCount) int { return a.Count - b.Count }).Label
}

func labelCounts(g *graph.Graph, v int) string {
	out := []byte("{")
	for i, label := range g.Labels(v) {
		out = append(appendJSON(comma(out, i), label.Label), ':')
		out = strconv.AppendInt(out, int64(label.Count), 10)
	}
	return string(append(out, '}'))
}

// comma appends a comma, unless item i is the first.
func comma(out []byte, i int) []byte {
	if i > 0 {
		return append(out, ',')
	}
	return out
}

func appendJSON(out []byte, s string) []byte {
	if _, plain := text.Natural(s); plain {
		return append(append(append(out, '"'), s...), '"')
	}
	quoted, _ := json.Marshal(s) // a string cannot fail
	return append(out, quoted...)
}

func attributeKey(i int) string { return "attribute_" + strconv.Itoa(i+1) }

// checkNames makes sure that names tell the nodes apart, for formats that use them as ids.
func (w *writer) checkNames(first, last int) error {
	for i := first; i < last && w.named; i++ {
		g, seen := w.Graphs[i], map[string]bool{}
		for v := range g.NumNodes() {
			name := text.Unfloat(g.Name(v))
			if seen[name] {
				return fmt.Errorf("graph %s has two nodes named %s, which this format cannot tell apart: write TU or JSON Lines", text.Quote(w.IDs[i]), text.Quote(name))
			}
			seen[name] = true
		}
	}
	return nil
}
