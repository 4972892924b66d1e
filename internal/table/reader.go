// Package table reads text tables as people save them, and writes tables that
// are safe to open in a spreadsheet.
//
// The reader finds the separator, the header below any title, and the decimal
// mark. Where these are ambiguous it says so and does not guess.
package table

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/heatprint/heatprint/internal/text"
)

// ErrEmpty is the error for a table with no rows of data.
var ErrEmpty = errors.New("the file holds no data")

// A Reader reads one table.
type Reader struct {
	Separator  byte
	Header     []string // nil if the table has none
	HeaderLine int
	Sample     []Row // the first rows below the header, without comments, until blocks are read

	blocks *text.Splitter
	first  text.Block
	rows   []Row // the first, as they stand
	marks  decimalMarks
}

// Open finds a table's separator, and the first row that isHeader accepts.
func Open(blocks *text.Splitter, isHeader func(cells []string) bool) (*Reader, error) {
	first, err := blocks.Peek()
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(first.Text, []byte("PK\x03\x04")) {
		return nil, errors.New("this is a workbook or an archive, not text: save the table as CSV")
	}
	t := &Reader{Separator: ',', blocks: blocks, first: first}
	var header *Row
	best := 0
	for _, separator := range []byte{'\t', ';', ',', '|', Whitespace} {
		if separator != Whitespace && bytes.IndexByte(first.Text, separator) < 0 {
			continue
		}
		if separator == Whitespace && best > 0 && !bytes.ContainsAny(first.Text, " \t") {
			continue
		}
		rows := sample(first, separator)
		found, score := findHeader(rows, isHeader), regularity(rows, separator)
		if found != nil && score > 0 && (separator != Whitespace || best == 0 || plainWords(found)) {
			score += sampleRows
		}
		if score > best || best == 0 && separator == Whitespace {
			t.Separator, t.rows, header, best = separator, rows, found, score
		}
	}
	blocks.Cut = func(lines []byte) []byte { return wholeRows(lines, t.Separator) }
	t.SetHeader(header)
	return t, nil
}

// SetHeader makes row the header and all above it a title. With nil, every row is data.
func (t *Reader) SetHeader(row *Row) {
	t.Header, t.HeaderLine = nil, 0
	if row != nil {
		t.Header, t.HeaderLine = row.Strings()[:row.Width()], row.Line
		for i, name := range t.Header {
			if plain, err := Text([]byte(name)); err == nil {
				t.Header[i] = plain
			}
		}
	}
	t.Sample = slices.DeleteFunc(slices.Clone(t.rows), func(row Row) bool { return t.skips(&row) })
	if t.hasRowNames() {
		t.Header = slices.Insert(t.Header, 0, "")
	}
	for i := 0; i < len(t.Sample) && t.Header == nil; i++ {
		t.Sample[i].dropRemark()
	}
	t.marks = findDecimalMarks(t.Sample)
}

// hasRowNames reports whether the rows start with "1", "2" and so on, in quotes
// and under no name, as R's write.table has them.
func (t *Reader) hasRowNames() bool {
	for i, row := range t.Sample {
		if n, _ := text.Natural(row.Cells[0]); n != i+1 || row.Width() != len(t.Header)+1 {
			return false
		}
	}
	return t.Header != nil && len(t.Sample) > 0 && bytes.Contains(t.first.Text, []byte("\n\"1\""))
}

// StartsWithPositions reports whether a table without a header starts with
// 0, 1, 2 and so on, as pandas heads columns that have no names. If indexed, an
// empty cell comes first, so the row cannot be data.
func (t *Reader) StartsWithPositions() (found, indexed bool) {
	if t.Header != nil || len(t.Sample) < 2 || t.Separator == Whitespace {
		return false, false
	}
	cells := t.Sample[0].Strings()
	if indexed = cells[0] == ""; indexed {
		cells = cells[1:]
	}
	found = slices.Equal(cells, text.Numbered(0, len(cells)))
	return found, found && indexed
}

// SkipFirstRow takes the first row of a table without a header for a title.
func (t *Reader) SkipFirstRow() { t.HeaderLine, t.Sample = t.Sample[0].Line, t.Sample[1:] }

// skips reports whether row is a title, a comment, or the header over again.
// Below a header, a full row is data even if it starts with #.
func (t *Reader) skips(row *Row) bool {
	if row.Line <= t.HeaderLine {
		return true
	}
	if row.Comment && (t.Header == nil || t.Separator == Whitespace || len(row.Cells) < len(t.Header)) {
		return true
	}
	return len(t.Header) > 0 && string(row.Cells[0]) == t.Header[0] &&
		slices.EqualFunc(row.Cells[:row.Width()], t.Header, func(cell []byte, name string) bool { return string(cell) == name })
}

// Width returns the number of columns.
func (t *Reader) Width() int {
	if t.Header == nil && len(t.Sample) > 0 {
		return t.Sample[0].Width()
	}
	return len(t.Header)
}

// CheckWidth makes sure that in a table without a header, row is like the first.
func (t *Reader) CheckWidth(row *Row) error {
	if t.Header == nil && row.Width() != t.Width() {
		return fmt.Errorf("the row has %s and the first has %d", text.Count(row.Width(), "cell"), t.Width())
	}
	return nil
}

// Rows calls visit on each row of data in a block, and gives its error the line.
// The row lasts only as long as the call.
func (t *Reader) Rows(block text.Block, visit func(*Row) error) error {
	s := scan(block, t.Separator)
	for s.next() {
		if t.skips(&s.row) {
			continue
		}
		if t.Header == nil {
			s.row.dropRemark()
		} else if len(s.row.Cells) > len(t.Header) && s.row.Width() > len(t.Header) {
			return text.Errorf(s.row.Line, "the row has %d cells and the header %d; a cell that holds the separator needs quotation marks", s.row.Width(), len(t.Header))
		}
		if err := visit(&s.row); err != nil {
			return text.OnLine(s.row.Line, err)
		}
	}
	return s.err
}

// Each calls visit on every row of data, in order.
func (t *Reader) Each(visit func(*Row) error) error {
	var block text.Block
	for {
		var err error
		if block, err = t.blocks.Next(block.Text); err == nil {
			err = t.Rows(block, visit)
		}
		if err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// Map parses a table's blocks in parallel, as [text.MapBlocks] does.
func Map[T any](ctx context.Context, t *Reader, parse func(text.Block) (T, error)) ([]T, error) {
	return text.MapBlocks(ctx, t.blocks, parse)
}

// Describe names a column for a message.
func (t *Reader) Describe(column int) string {
	if column < len(t.Header) && t.Header[column] != "" {
		return "column " + text.Quote(t.Header[column])
	}
	return fmt.Sprintf("column %d", column+1)
}

// Required returns a cell that must not be empty.
func (t *Reader) Required(row *Row, column int) ([]byte, error) {
	cell := row.Cell(column)
	if len(cell) == 0 {
		return nil, fmt.Errorf("the row has nothing in %s", t.Describe(column))
	}
	return cell, nil
}
