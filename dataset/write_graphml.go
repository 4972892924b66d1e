package dataset

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// graphMLFiles returns a file for each graph. They are named by their ids if
// those are safe anywhere and keep the graphs in order, and otherwise numbered.
func (w *writer) graphMLFiles() (files []File) {
	names := make([]string, len(w.IDs))
	for i, id := range w.IDs {
		names[i] = id + ".graphml"
	}
	unsafe := func(id string) bool {
		return len(id) > 100 || strings.Trim(id, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "" || isClutter(id)
	}
	numbered := slices.ContainsFunc(w.IDs, unsafe) || !slices.IsSortedFunc(names, compareNaturally)
	for i, name := range names {
		if numbered {
			name = strconv.Itoa(i+1) + ".graphml"
		}
		files = append(files, File{name, func(out io.Writer) error { return w.writeGraphML(out, i, i+1) }})
	}
	return files
}

// writeGraphML writes the graphs first to last-1.
func (w *writer) writeGraphML(out io.Writer, first, last int) error {
	if err := w.checkNames(first, last); err != nil {
		return err
	}
	head := []byte(xml.Header + `<graphml xmlns="http://graphml.graphdrawing.org/xmlns">` + "\n")
	declare := func(owner, key, kind string) {
		head = fmt.Appendf(head, "  <key id=%q for=%q attr.name=%[1]q attr.type=%[3]q/>\n", key, owner, kind)
	}
	declare("graph", graphIDKey, "string")
	if w.Labels != nil {
		declare("graph", "graph_label", "string")
	}
	fields := w.nodeFields(false)
	for _, field := range fields {
		if field.number {
			declare("node", field.key, "int")
		} else {
			declare("node", field.key, "string")
		}
	}
	for i := range w.attributes {
		declare("node", attributeKey(i), "double")
	}
	if w.weighted {
		declare("edge", "weight", "double")
	}
	if _, err := out.Write(head); err != nil {
		return err
	}
	err := w.eachPiece(out, first, last, func(out []byte, p piece) []byte {
		x := xmlBuffer{bytes.NewBuffer(out)}
		if p.from == 0 {
			x.mix(`  <graph edgedefault="undirected">`).data(graphIDKey, w.IDs[p.index]).data("graph_label", w.label(p.index)).mix("\n")
		}
		for v := p.from; v < p.to; v++ {
			x.mix(`    <node id="`, p.Name(v), `">`)
			for _, field := range fields {
				x.data(field.key, field.value(p.Graph, v))
			}
			for i, value := range p.Attributes(v) {
				x.data(attributeKey(i), string(text.AppendFloat(nil, value)))
			}
			x.mix("</node>\n")
		}
		if p.to == p.NumNodes() { // some programs want the nodes before their edges
			for e := range p.Edges() {
				if x.mix(`    <edge source="`, p.Name(e.U), `" target="`, p.Name(e.V), `">`); w.weighted {
					x.data("weight", string(text.AppendFloat(nil, e.Weight)))
				}
				x.mix("</edge>\n")
			}
			x.mix("  </graph>\n")
		}
		return x.Bytes()
	})
	if err == nil {
		_, err = io.WriteString(out, "</graphml>\n")
	}
	return err
}

type xmlBuffer struct{ *bytes.Buffer }

// mix appends markup and users' text in turn.
func (x xmlBuffer) mix(parts ...string) xmlBuffer {
	for i, part := range parts {
		if i%2 == 0 {
			x.WriteString(part)
		} else {
			xml.EscapeText(x, []byte(part)) // a buffer cannot fail
		}
	}
	return x
}

func (x xmlBuffer) data(key, value string) xmlBuffer {
	if value == "" {
		return x
	}
	return x.mix(`<data key="`, key, `">`, value, "</data>")
}
