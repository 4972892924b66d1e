package dataset

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// An edgeLayout says which column of a table is which. An absent one is -1.
type edgeLayout struct {
	graph, source, target, weight, class int

	numbered   bool // nodes go by numbers, so NA or NULL is none
	dictionary bool // the rest of a line is like {'weight': 2}, as NetworkX writes it
}

func (in *input) readEdgeTable(blocks *text.Splitter) error { return in.readEdges(blocks, EdgeTable) }
func (in *input) readEdgeList(blocks *text.Splitter) error  { return in.readEdges(blocks, EdgeList) }

func (in *input) findEdgeColumns(t *table.Reader, format Format) (layout edgeLayout, err error) {
	var taken []int
	find := func(c table.Column) (column int) {
		if err != nil {
			return -1
		}
		if column, err = t.Find(c, taken...); column >= 0 {
			in.use(c)
			taken = append(taken, column)
		}
		return column
	}
	free := func() (columns []int) {
		for column := range t.Width() {
			if !slices.Contains(taken, column) && (t.Header == nil || t.Header[column] != "") {
				columns = append(columns, column)
			}
		}
		return columns
	}
	c := in.Columns
	layout = edgeLayout{source: find(c.source()), target: find(c.target()), graph: find(c.graph()), weight: -1, class: -1}
	layout.dictionary = t.Header == nil && bytes.HasPrefix(t.Sample[0].Cell(2), []byte("{"))
	if !layout.dictionary {
		layout.weight = find(c.weight())
	}
	if in.Labels == "" && (layout.graph >= 0 || c.Label != "") {
		layout.class = find(c.class())
	}
	if err != nil {
		return layout, err
	}

	if rest := free(); layout.source < 0 && layout.target < 0 && len(rest) >= 2 && (t.Header == nil || len(rest) == 2 && !measures(t, rest)) {
		layout.source, layout.target = rest[0], rest[1]
		taken = append(taken, rest[:2]...)
		if t.Header == nil && !layout.dictionary {
			return layout, in.assumeColumns(t, &layout, rest[2:], format)
		}
	}
	switch {
	case t.Width() == 1:
		return layout, text.Errorf(t.Sample[0].Line, "an edge needs two nodes, and the line is %s", text.Quote(t.Sample[0].Cell(0)))
	case layout.source < 0:
		return layout, t.Missing(c.source())
	case layout.target < 0:
		return layout, t.Missing(c.target())
	case t.Header == nil:
		return layout, nil
	}
	return layout, in.checkSpareColumns(t, &layout, free())
}

// measures reports whether any of columns holds fractions, as no node's name does.
func measures(t *table.Reader, columns []int) bool {
	return slices.ContainsFunc(t.Sample, func(row table.Row) bool {
		return slices.ContainsFunc(columns, func(column int) bool {
			x, err := t.Number(&row, column)
			return err == nil && x != math.Trunc(x)
		})
	})
}

// assumeColumns reads a file without a header as source, target, weight and
// time, where it can hardly be anything else.
func (in *input) assumeColumns(t *table.Reader, layout *edgeLayout, spare []int, format Format) error {
	told := in.Format == EdgeList || in.Columns.Graph != "" || in.Columns.Weight != ""
	switch {
	case told:
	case len(spare) > 2:
		return noHeader(t, fmt.Sprintf("its %d columns are too many for an edge list (adjacency matrices are read as Matrix Market only)", t.Width()))
	case len(spare) > 0 && format == EdgeTable && in.alone:
		return noHeader(t, "its columns could be graph, source and target, or source, target and weight")
	}
	if len(spare) > 0 && in.Columns.Weight == "" {
		layout.weight = spare[0]
	}
	return nil
}

// checkSpareColumns guards against graph ids under an unusual name, which would
// run all graphs together. They come before the ends of an edge, and repeat.
func (in *input) checkSpareColumns(t *table.Reader, layout *edgeLayout, spare []int) error {
	var unused []string
	for _, column := range spare {
		name := t.Header[column]
		suspect := layout.graph < 0 && in.Columns.Graph == "" && in.alone && column < min(layout.source, layout.target) && t.Repeats(column)
		switch {
		case suspect && table.Key.In([]string{name}):
			layout.graph = column
		case suspect:
			return text.Errorf(t.HeaderLine, "%s may hold graph ids: give --graph-column %q if so, or --graph-column none if the table is one graph", t.Describe(column), name)
		case layout.weight < 0 && in.Columns.Weight == "" && t.Numeric(column) || layout.graph < 0 && in.Columns.Graph == "" && in.alone && t.Repeats(column):
			unused = append(unused, name)
		}
	}
	if unused != nil {
		in.notice("columns not used: " + table.List(unused) + "; name weights with --weight-column, and graph ids with --graph-column")
	}
	return nil
}

// noHeader returns the error for a file that is ambiguous without a header.
func noHeader(t *table.Reader, cause string) error {
	return text.Errorf(t.Sample[0].Line, "the file has no header that names source and target, and %s: "+
		"add a header, name the columns with --source-column and --target-column, or give --format edgelist", cause)
}
