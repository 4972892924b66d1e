package dataset

import (
	"io"
	"maps"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// tuLayout returns the files of a TU set. Other programs want whole numbers as
// labels, so other labels are numbered there, and spelt out in tables beside them.
func (w *writer) tuLayout() folderLayout {
	var files []File
	prefix := w.fileName() + "_"
	add := func(part string, write func(io.Writer) error) { files = append(files, File{prefix + part, write}) }
	perNode := func(part string, format func(out []byte, p piece, v int) []byte) {
		add(part, func(out io.Writer) error { return w.eachNode(out, format) })
	}
	perNode(tuEdges, func(out []byte, p piece, u int) []byte {
		source := append(strconv.AppendInt(make([]byte, 0, 24), int64(p.offset+u+1), 10), ", "...)
		for _, v := range p.Neighbors(u) {
			out = append(strconv.AppendInt(append(out, source...), int64(p.offset)+int64(v)+1, 10), '\n')
		}
		return out
	})
	perNode(tuIndicator, func(out []byte, p piece, _ int) []byte {
		return append(strconv.AppendInt(out, int64(p.index+1), 10), '\n')
	})
	if w.weighted {
		perNode(tuWeights, func(out []byte, p piece, u int) []byte {
			for i := range p.Neighbors(u) {
				out = append(text.AppendFloat(out, p.Weights(u).At(i)), '\n')
			}
			return out
		})
	}
	if w.attributes > 0 {
		perNode(tuAttributes, func(out []byte, p piece, v int) []byte {
			return (&table.Line{Bytes: out}).Float(p.Attributes(v)...).End()
		})
	}

	nodeCodes, plainNodes := tuCodes(w.nodeLabels())
	if w.labelled {
		perNode(tuNodeLabels, func(out []byte, p piece, v int) []byte {
			return append(append(out, nodeCodes[commonestLabel(p.Graph, v)]...), '\n')
		})
	}
	if !plainNodes || w.named || w.tallied || w.sized {
		add(tuNodeTable, func(out io.Writer) error { return w.writeNodeTable(out, true) })
	}

	classCodes, plainClasses := tuCodes(w.Labels)
	if w.Labels != nil {
		add(tuGraphLabels, func(out io.Writer) error {
			var lines []byte
			for _, label := range w.Labels {
				lines = append(append(lines, classCodes[label]...), '\n')
			}
			_, err := out.Write(lines)
			return err
		})
	}
	if !plainClasses || !slices.Equal(w.IDs, text.Numbered(1, len(w.IDs))) {
		add(tuGraphTable, func(out io.Writer) error { return table.WriteKeyed(out, ',', "label", w.IDs, w.Labels) })
	}

	layout := folderLayout{files: files}
	for _, part := range slices.Concat(tuParts, []string{"edge_labels.txt", "edge_attributes.txt", "graph_attributes.txt"}) {
		layout.siblings = append(layout.siblings, prefix+part)
	}
	return layout
}

// nodeLabels lists the labels that stand for nodes.
func (w *writer) nodeLabels() []string {
	seen := map[string]bool{}
	for _, g := range w.Graphs {
		for v := 0; v < g.NumNodes() && w.labelled; v++ {
			seen[commonestLabel(g, v)] = true
		}
	}
	return slices.Collect(maps.Keys(seen))
}

// tuCodes returns the whole number that stands for each label, and whether each is its own.
func tuCodes(labels []string) (codes map[string]string, plain bool) {
	names, _ := NumberClasses(labels)
	plain = !slices.ContainsFunc(names, func(name string) bool {
		n, err := strconv.Atoi(name)
		return err != nil || strconv.Itoa(n) != name
	})
	codes = make(map[string]string, len(names))
	for i, name := range names {
		if codes[name] = name; !plain {
			codes[name] = strconv.Itoa(i)
		}
	}
	return codes, plain
}
