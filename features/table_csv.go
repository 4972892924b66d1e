package features

import (
	"context"
	"io"
	"os"
	"slices"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

func isRegularFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

func isDelimited(path string) bool {
	format, _ := FormatOf(path)
	_, extension := text.SplitExtension(path)
	return format == CSV || format == TSV || extension == ".txt"
}

func looksLikeFeatures(blocks *text.Splitter, options dataset.Options) bool {
	key, class := table.Key.Named(options.Columns.Graph), table.Class.Named(options.Columns.Label)
	isEdges := func(cells []string) bool { return table.Source.In(cells) && table.Target.In(cells) }
	t, err := table.Open(blocks, func(cells []string) bool { return isEdges(cells) || class.In(cells) || key.In(cells) })
	if err != nil || isEdges(t.Header) {
		return false
	}
	if id := key.Index(t.Header); id >= 0 {
		return !t.Repeats(id) // a graph has many edges, and one row of features
	}
	const widestEdgeList = 4 // source, target, weight and time
	return t.Header != nil || t.Width() > widestEdgeList
}

func readDelimited(ctx context.Context, blocks *text.Splitter, key table.Column, class classColumn) (*Table, error) {
	r, err := table.OpenKeyed(blocks, key, class.Column)
	if err != nil {
		return nil, err
	}
	positions, _ := r.StartsWithPositions()
	if positions && r.Width() > 2 || r.Header == nil && len(r.Sample) > 1 && !slices.ContainsFunc(r.Sample[0].Strings(), text.IsNumber) {
		r.SetHeader(&r.Sample[0])
	}
	if len(r.Sample) == 0 {
		return nil, table.ErrEmpty
	}
	id, label, err := r.FindKeyed(key, class.Column)
	if err != nil {
		return nil, err
	}
	names := r.Header
	if names == nil {
		names = numberedColumns(r.Width())
	} else if id < 0 && names[0] == "" && len(r.Sample[0].Cells[0]) > 0 {
		id = 0 // the index of pandas, or the row names of R
	}
	t, layout, err := newTable(names, id, label, class, func(column int) bool { return r.Numeric(column) && !r.CountsRows(column) })
	if err != nil {
		return nil, err
	}
	parts, err := table.Map(ctx, r, func(block text.Block) (*tablePart, error) {
		part := &tablePart{}
		return part, r.Rows(block, func(row *table.Row) error { return part.add(r, layout, row) })
	})
	if err != nil {
		return nil, err
	}
	values, seen := make([][]float64, len(parts)), map[string]int{}
	for i, part := range parts {
		for row, id := range part.ids {
			if earlier, found := seen[id]; found {
				return nil, text.Errorf(part.lines[row], "graph %s already has a row of features, on line %d", text.Quote(id), earlier)
			}
			seen[id] = part.lines[row]
		}
		t.IDs, t.Labels, values[i] = append(t.IDs, part.ids...), append(t.Labels, part.labels...), part.values
	}
	return t, t.setRows(slices.Concat(values...))
}

// A tablePart holds the rows of one block.
type tablePart struct {
	ids, labels []string
	lines       []int
	values      []float64
}

func (p *tablePart) add(r *table.Reader, layout tableLayout, row *table.Row) error {
	if err := r.CheckWidth(row); err != nil {
		return err
	}
	if layout.id >= 0 {
		id, err := r.Name(row, layout.id)
		if err != nil {
			return err
		}
		p.ids, p.lines = append(p.ids, id), append(p.lines, row.Line)
	}
	for _, column := range layout.values {
		x, err := r.Number(row, column)
		if err != nil {
			return err
		}
		p.values = append(p.values, x)
	}
	label, err := table.Text(row.Cell(layout.label))
	p.labels = append(p.labels, label)
	return err
}

func encodeDelimited(separator byte) encoder {
	return func(ctx context.Context, w io.Writer, t *Table, rows rowBatches) error {
		header := table.Line{Separator: separator}
		if err := header.Text("graph").Text(t.Columns...).Text("label").Send(w); err != nil {
			return err
		}
		return writeLines(ctx, w, rows, func(out []byte, i int, values []float64) []byte {
			line := table.Line{Bytes: out, Separator: separator}
			return line.Text(t.IDs[i]).Float(values...).Text(t.labelOf(i)).End()
		})
	}
}

// golearnClass returns a label as the [Golearn] format has it. golearn takes a
// column that starts with a number for a quantity, so numbers get a prefix.
func golearnClass(label string) string {
	switch {
	case label == "":
		return "unlabelled"
	case text.IsNumber(label):
		return "class_" + label
	}
	return label
}

func encodeGolearn(ctx context.Context, w io.Writer, t *Table, rows rowBatches) error {
	if err := new(table.Line).Text(t.Columns...).Text("label").Send(w); err != nil {
		return err
	}
	return writeLines(ctx, w, rows, func(out []byte, i int, values []float64) []byte {
		line := table.Line{Bytes: out}
		return line.Float(values...).Text(golearnClass(t.labelOf(i))).End()
	})
}
