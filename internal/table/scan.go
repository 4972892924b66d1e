package table

import (
	"bytes"
	"errors"
	"unicode/utf8"

	"github.com/heatprint/heatprint/internal/text"
)

// Whitespace is the separator that stands for any run of spaces and tabs.
const Whitespace = ' '

// A Row holds the cells of a line, without their quotes or the space around them.
type Row struct {
	Line    int
	Cells   [][]byte
	Comment bool // it starts with # or %, outside quotes
}

// Cell returns a cell, or nil if the row has no such column.
func (r *Row) Cell(column int) []byte {
	if uint(column) < uint(len(r.Cells)) {
		return r.Cells[column]
	}
	return nil
}

// Strings returns a copy of the cells.
func (r *Row) Strings() []string {
	cells := make([]string, len(r.Cells))
	for i, cell := range r.Cells {
		cells[i] = string(cell)
	}
	return cells
}

// Width returns the number of cells, less the empty ones at the end.
func (r *Row) Width() int {
	width := len(r.Cells)
	for width > 0 && len(r.Cells[width-1]) == 0 {
		width--
	}
	return width
}

var errOpenQuote = errors.New("a quotation mark is never closed")

// dropRemark removes a comment that follows two or more cells.
func (r *Row) dropRemark() {
	for i := 2; i < len(r.Cells); i++ {
		if cell := r.Cells[i]; len(cell) > 0 && (cell[0] == '#' || cell[0] == '%') {
			r.Cells = r.Cells[:i]
		}
	}
}

// A scanner splits a block into rows. Unlike encoding/csv it copies nothing and
// takes padded cells, and blocks can be scanned side by side.
type scanner struct {
	rest      []byte // ends in a newline
	line      int
	separator byte
	row       Row
	err       error
}

func scan(block text.Block, separator byte) *scanner {
	return &scanner{rest: block.Text, line: block.First, separator: separator}
}

// next moves to the next row that is not empty, and reports whether there is one.
func (s *scanner) next() bool {
	for len(s.rest) > 0 && s.err == nil {
		s.split()
		if s.err == nil && s.row.Width() > 0 {
			return true
		}
	}
	return false
}

func (s *scanner) split() {
	in, separator, other := s.rest, s.separator, s.separator
	if separator == Whitespace {
		other = '\t'
	}
	cells, i := s.row.Cells[:0], 0
	s.row.Line = s.line
	for {
		for in[i] == ' ' || in[i] == '\t' && separator != '\t' {
			i++
		}
		if len(cells) == 0 {
			s.row.Comment = in[i] == '#' || in[i] == '%'
		}
		start := i
		var quoted []byte
		if in[i] == '"' && !(s.row.Comment && separator == Whitespace) {
			length := quotedLength(in[i:])
			if length < 0 {
				s.err = text.OnLine(s.line, errOpenQuote)
				return
			}
			quoted = in[i+1 : i+length-1 : i+length-1]
			s.line += bytes.Count(quoted, []byte{'\n'})
			i += length
		}
		after := i
		for c := in[i]; c != separator && c != '\n' && c != other; c = in[i] {
			i++
		}
		cell := in[start:i]
		switch {
		case quoted != nil && len(bytes.TrimSpace(in[after:i])) == 0:
			if cell = quoted; bytes.IndexByte(cell, '"') >= 0 {
				cell = bytes.ReplaceAll(cell, []byte(`""`), []byte(`"`))
			}
		case quoted != nil && bytes.IndexByte(quoted, '\n') >= 0:
			s.err = text.Errorf(s.row.Line, "a quotation mark is not closed at the end of its cell")
			return
		case i > start && (mayBeSpace(in[start]) || mayBeSpace(in[i-1])):
			cell = bytes.TrimSpace(cell)
		}
		if separator != Whitespace || len(cell) > 0 || quoted != nil {
			cells = append(cells, cell)
		}
		if i++; in[i-1] == '\n' {
			break
		}
	}
	s.rest, s.row.Cells = in[i:], cells
	s.line++
}

func mayBeSpace(c byte) bool { return c <= ' ' || c >= utf8.RuneSelf }

// quotedLength returns the length of the quoted text that in starts with, quotes
// included, or -1 if it does not end.
func quotedLength(in []byte) int {
	for i := 1; ; i++ {
		n := bytes.IndexByte(in[i:], '"')
		if n < 0 {
			return -1
		}
		if i += n + 1; i == len(in) || in[i] != '"' {
			return i
		}
	}
}

// wholeRows drops the last row of lines if it ends inside quotes.
func wholeRows(lines []byte, separator byte) []byte {
	if bytes.IndexByte(lines, '"') < 0 {
		return lines
	}
	s := scan(text.Block{Text: lines}, separator)
	for len(s.rest) > 0 && s.err == nil {
		s.split()
	}
	if errors.Is(s.err, errOpenQuote) {
		return lines[:len(lines)-len(s.rest)]
	}
	return lines
}
