package table

import (
	"bytes"
	"slices"

	"github.com/heatprint/heatprint/internal/text"
)

// sampleRows is the most rows that a table's layout is judged by.
const sampleRows = 200

// plainWords reports whether no cell holds another separator.
func plainWords(row *Row) bool {
	return !slices.ContainsFunc(row.Cells, func(cell []byte) bool { return bytes.ContainsAny(cell, ",;|") })
}

func sample(block text.Block, separator byte) []Row {
	rows := make([]Row, 0, min(block.Count, sampleRows))
	cells := make([][]byte, 0, 2*cap(rows)) // of all rows
	for s, data := scan(block, separator), 0; data < sampleRows && s.next(); {
		row := s.row
		cells = append(cells, row.Cells...)
		row.Cells = slices.Clip(cells[len(cells)-len(row.Cells):])
		if rows = append(rows, row); !row.Comment {
			data++
		}
	}
	return rows
}

// findHeader prefers a plain row to a comment. It looks no further than the
// first row of numbers, so that no data passes for a title.
func findHeader(rows []Row, isHeader func([]string) bool) (header *Row) {
	data := slices.IndexFunc(rows, func(r Row) bool { return !r.Comment })
	for i := range rows {
		row := &rows[i]
		if row.Comment && len(row.Cells) > 1 && len(bytes.Trim(row.Cells[0], "#%")) == 0 {
			row = &Row{row.Line, row.Cells[1:], true}
		}
		switch {
		case row.Comment:
			// A comment is a header only if it is as wide as the data.
			if data >= 0 && rows[data].Width() == row.Width() && isHeader(row.Strings()) {
				header = row
			}
		case !belowData(row, rows[:i]) && isHeader(row.Strings()):
			return row
		case len(row.Cells) > 1 && text.IsNumber(string(row.Cells[0])) && text.IsNumber(string(row.Cells[1])):
			return header
		}
	}
	return header
}

// belowData reports whether several rows above row are as full as it is, which no title is.
func belowData(row *Row, above []Row) bool {
	full := 0
	for _, other := range above {
		if width := other.Width(); !other.Comment && width == row.Width() && !slices.ContainsFunc(other.Cells[:width], func(cell []byte) bool { return len(cell) == 0 }) {
			if full++; full > 1 {
				return true
			}
		}
	}
	return false
}

// regularity counts the rows that a separator cuts into several cells. For
// other separators than whitespace, "1 2" is taken to be two cells left uncut.
func regularity(rows []Row, separator byte) (count int) {
	widths := map[int]int{}
	for _, row := range rows {
		if row.Comment || len(row.Cells) < 2 {
			continue
		}
		if separator != Whitespace && isUncut(row.Cells[0]) {
			continue
		}
		if separator == Whitespace {
			row.dropRemark()
			widths[len(row.Cells)]++ // any prose has spaces, so here only equal widths count
			count = max(count, widths[len(row.Cells)])
		} else {
			count++
		}
	}
	return count
}

// isUncut reports whether a cell starts like a line of an edge list.
func isUncut(cell []byte) bool {
	if !bytes.ContainsAny(cell, " \t") {
		return false
	}
	words := bytes.Fields(cell)
	return len(words) > 1 && (bytes.Contains(cell, []byte(" {'")) || text.IsNumber(string(words[0])) && text.IsNumber(string(words[1])))
}
