// Package report presents the results of experiments: as a [Table] for a
// terminal or a paper, as a [Figure], and as a [Page] that holds both.
//
// Users' names stay text in every format.
package report

import (
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// A Table is a result laid out for people. The first columns name each row,
// and the others hold figures.
type Table struct {
	Title  []string
	Header []string // a line break splits a long heading
	Rows   [][]string
	Notes  []string

	// Names is the number of columns that name a row; 0 means 1.
	Names int
}

func (t Table) holdsFigures(column int) bool { return column >= max(t.Names, 1) }

// withoutEmptyColumns drops the columns that no row fills.
func (t Table) withoutEmptyColumns() Table {
	for i := len(t.Header) - 1; i >= 0; i-- {
		if slices.ContainsFunc(t.Rows, func(row []string) bool { return row[i] != "" }) {
			continue
		}
		t.Header = slices.Delete(t.Header, i, i+1)
		for r, row := range t.Rows {
			t.Rows[r] = slices.Delete(row, i, i+1)
		}
		if i < t.Names {
			t.Names--
		}
	}
	return t
}

const noteWidth = 100

// WriteText writes the table for a terminal.
func (t Table) WriteText(w io.Writer) error {
	grid := table.NewWriter()
	grid.SetStyle(table.StyleRounded)
	grid.Style().Format.Header = text.FormatDefault
	var columns []table.ColumnConfig
	var header table.Row
	for i, heading := range t.Header {
		header = append(header, heading)
		if t.holdsFigures(i) {
			columns = append(columns, table.ColumnConfig{Number: i + 1, Align: text.AlignRight, AlignHeader: text.AlignRight})
		}
	}
	grid.AppendHeader(header)
	grid.SetColumnConfigs(columns)
	for _, cells := range t.Rows {
		var row table.Row
		for _, cell := range cells {
			row = append(row, cell)
		}
		grid.AppendRow(row)
	}

	var out strings.Builder
	for _, line := range t.Title {
		fmt.Fprintln(&out, line)
	}
	if len(t.Rows) > 0 {
		fmt.Fprintln(&out, grid.Render())
	}
	for _, note := range t.Notes {
		for line := range strings.Lines(text.WrapSoft(note, noteWidth)) {
			fmt.Fprintln(&out, strings.TrimSpace(line))
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// printable quotes a user's name if it holds characters that a terminal would
// act on, or that XML cannot hold.
func printable(name string) string {
	if !utf8.ValidString(name) || strings.ContainsAny(name, "\ufffe\uffff") || strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}
