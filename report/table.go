// Package report presents the results of experiments.
package report

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode"

	"github.com/jedib0t/go-pretty/v6/table"
	"github.com/jedib0t/go-pretty/v6/text"
)

// A Table is a result laid out for people. The first column names each row,
// and the others hold figures.
type Table struct {
	Title  []string
	Header []string // a line break splits a long heading
	Rows   [][]string
	Notes  []string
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
		if i > 0 {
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
	fmt.Fprintln(&out, grid.Render())
	for _, note := range t.Notes {
		for line := range strings.Lines(text.WrapSoft(note, noteWidth)) {
			fmt.Fprintln(&out, strings.TrimSpace(line))
		}
	}
	_, err := io.WriteString(w, out.String())
	return err
}

// printable quotes a user's name if it holds characters that a terminal would act on.
func printable(name string) string {
	if strings.ContainsFunc(name, unicode.IsControl) {
		return strconv.Quote(name)
	}
	return name
}
