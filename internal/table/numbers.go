package table

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"sync"

	"github.com/heatprint/heatprint/internal/text"
)

// decimalMarks says which marks a table shows where they cannot be grouping thousands.
type decimalMarks struct{ comma, point bool }

// grouped matches numbers such as 1,234 and 1.234, which may be whole.
var grouped = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?[1-9]\d{0,2}[.,]\d{3}$`) })

func findDecimalMarks(rows []Row) (marks decimalMarks) {
	for _, row := range rows {
		for _, cell := range row.Cells {
			comma, point := !marks.comma && bytes.IndexByte(cell, ',') >= 0, !marks.point && bytes.IndexByte(cell, '.') >= 0
			if (comma || point) && isNumber(cell) && !grouped().Match(cell) {
				marks = decimalMarks{marks.comma || comma, marks.point || point}
			}
		}
	}
	return marks
}

func isNumber(cell []byte) bool {
	return text.IsNumber(strings.Replace(string(bytes.TrimSpace(cell)), ",", ".", 1))
}

// Number returns the finite number in a cell, which may have a decimal comma.
func (t *Reader) Number(row *Row, column int) (float64, error) {
	cell, err := t.Required(row, column)
	if err != nil {
		return 0, err
	}
	cell = bytes.TrimSpace(cell)
	spelt, doubtful := cell, t.marks.comma
	if bytes.IndexByte(cell, ',') >= 0 && isNumber(cell) {
		spelt = bytes.Replace(cell, []byte(","), []byte("."), 1)
		doubtful = t.marks.point || !t.marks.comma && t.Separator != ';'
	}
	x, err := text.Float(spelt)
	switch {
	case err == nil && doubtful && grouped().Match(cell):
		err = fmt.Errorf("%s could have a decimal mark or a thousands separator: save numbers with a decimal point and no thousands separators", text.Quote(cell))
	case err != nil && len(cell) > len("1,234") && len(bytes.Trim(cell, "0123456789+-,.' \u00a0\u202f")) == 0:
		err = fmt.Errorf("%w: save numbers without thousands separators", err)
	}
	if err != nil {
		return 0, fmt.Errorf("%s: %w", t.Describe(column), err)
	}
	return x, nil
}

// Numeric reports whether a column is one of numbers, as a fifth of its first cells must be.
// A column with a few bad cells must fail on them, and not pass for text.
func (t *Reader) Numeric(column int) bool {
	numbers, others := 0, 0
	for _, row := range t.Sample {
		if cell := row.Cell(column); isNumber(cell) {
			numbers++
		} else if len(cell) > 0 {
			others++
		}
	}
	return numbers > 0 && 4*numbers >= others
}

// Repeats reports whether a value occurs twice among a column's first cells.
func (t *Reader) Repeats(column int) bool {
	seen := map[string]bool{}
	for _, row := range t.Sample {
		cell := string(row.Cell(column))
		if seen[cell] && cell != "" {
			return true
		}
		seen[cell] = true
	}
	return false
}

// CountsRows reports whether a column numbers the first rows from 0 or 1, as
// no measure does by chance. Rows are often sorted by class.
func (t *Reader) CountsRows(column int) bool {
	const fewest = 10
	first := 0
	for i, row := range t.Sample {
		n, ok := text.Natural(row.Cell(column))
		if i == 0 {
			first = min(n, 1)
		}
		if !ok || n != first+i {
			return false
		}
	}
	return len(t.Sample) >= fewest
}
