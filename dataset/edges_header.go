package dataset

import (
	"bytes"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// openEdges finds the header, if there is one, and the columns. A table and a
// list differ only in what they are assumed to be where there is none.
func (in *input) openEdges(blocks *text.Splitter, format Format) (*table.Reader, edgeLayout, error) {
	c := in.Columns
	t, err := table.Open(blocks, func(cells []string) bool {
		if len(cells) < 2 || cells[0] != "" && cells[0][0]-'0' <= 9 || len(cells) > 2 && strings.HasPrefix(cells[2], "{") {
			return false
		}
		return c.source().In(cells) && c.target().In(cells) ||
			len(cells) > 2 && (c.graph().In(cells) || c.weight().In(cells)) && !slices.ContainsFunc(cells, text.IsNumber)
	})
	if err != nil {
		return nil, edgeLayout{}, err
	}
	if format == EdgeList && slices.Equal(t.Header, []string{"u", "v"}) && mentions(t.Sample, t.Header) {
		t.SetHeader(nil) // nodes named u and v
	}
	if len(t.Sample) == 0 {
		return nil, edgeLayout{}, table.ErrEmpty
	}
	if err := in.checkHoldsEdges(t); err != nil {
		return nil, edgeLayout{}, err
	}
	switch found, indexed := t.StartsWithPositions(); {
	case indexed:
		t.SetHeader(&t.Sample[0])
	case found && !slices.ContainsFunc(t.Sample[1:], func(row table.Row) bool { return text.IsNumber(string(row.Cell(1))) }):
		t.SkipFirstRow()
	case found && in.Format != EdgeList && format == EdgeTable:
		in.notice("took a first line of 0,1 as an edge; if it is a header, as pandas writes for unnamed columns, make it source,target")
	}
	if t.Header == nil && headsNumbers(t.Sample) {
		t.SetHeader(&t.Sample[0])
		in.notice("took a first line of text above numbers as the header: " + table.List(t.Header))
	}
	if t.Header == nil && in.Format != EdgeList && namesTwoSides(t.Sample) {
		t.SetHeader(&t.Sample[0])
		in.notice("took the first line as the header: " + table.List(t.Header))
	}
	layout, err := in.findEdgeColumns(t, format)
	layout.numbered = allNumbers(t.Sample, layout.source) && allNumbers(slices.DeleteFunc(slices.Clone(t.Sample), func(row table.Row) bool {
		target := string(row.Cell(layout.target))
		return target == "" || table.IsMissing(target)
	}), layout.target)
	return t, layout, err
}

// checkHoldsEdges refuses a table of classes or nodes, whose two columns would pass for edges.
func (in *input) checkHoldsEdges(t *table.Reader) error {
	names, c := t.Sample[0].Strings(), in.Columns
	if t.Header != nil || in.Format == EdgeList || c.Source != "" || len(names) < 2 || mentions(t.Sample[1:], names) ||
		!table.Key.In(names[:1]) && !nodeColumn.In(names[:1]) || !table.Class.In(names[1:]) && !nodeLabelColumn.In(names[1:]) {
		return nil
	}
	return text.Errorf(t.Sample[0].Line, "the columns %s are about graphs or nodes, and not edges: give the table with --labels or --nodes", table.List(names))
}

func allNumbers(rows []table.Row, column int) bool {
	return !slices.ContainsFunc(rows, func(row table.Row) bool { return !text.IsNumber(string(row.Cell(column))) })
}

// mentions reports whether any of names is among the first two cells of a row.
func mentions(rows []table.Row, names []string) bool {
	return slices.ContainsFunc(rows, func(row table.Row) bool {
		return slices.Contains(names, string(row.Cell(0))) || slices.Contains(names, string(row.Cell(1)))
	})
}

// headsNumbers reports whether the first row is all text, and has a column of numbers below.
func headsNumbers(rows []table.Row) bool {
	names := rows[0].Strings()
	if len(rows) < 2 || rows[0].Width() != rows[1].Width() || slices.ContainsFunc(names, text.IsNumber) || mentions(rows[1:], names) ||
		bytes.HasPrefix(rows[0].Cell(2), []byte("{")) {
		return false
	}
	for column := range names {
		if allNumbers(rows[1:], column) {
			return true
		}
	}
	return false
}

// opposites are headers whose words say too little alone to be usual names of columns.
var opposites = []string{"parent child", "child parent", "head tail", "tail head", "start end", "source sink", "sender receiver", "sender recipient"}

// namesTwoSides reports whether the first row is two opposites, or like gene1,
// gene2 or ProteinA, ProteinB, and no node below is named in that way.
func namesTwoSides(rows []table.Row) bool {
	a, b := table.Fold(string(rows[0].Cell(0))), table.Fold(string(rows[0].Cell(1)))
	if len(rows) > 1 && slices.Contains(opposites, a+" "+b) {
		return !mentions(rows[1:], rows[0].Strings())
	}
	stem := a[:max(len(a)-1, 0)]
	if len(rows) < 2 || len(stem) < 3 || text.IsNumber(stem) || (a != stem+"1" || b != stem+"2") && (a != stem+"a" || b != stem+"b") {
		return false
	}
	return !slices.ContainsFunc(rows[1:], func(row table.Row) bool {
		return strings.HasPrefix(table.Fold(string(row.Cell(0))), stem) || strings.HasPrefix(table.Fold(string(row.Cell(1))), stem)
	})
}
