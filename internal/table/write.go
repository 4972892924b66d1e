package table

import (
	"io"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// A Line builds rows of CSV or TSV in memory, cell by cell.
type Line struct {
	Bytes     []byte
	Separator byte // a comma if zero
	started   bool
}

// Escape returns a cell that a spreadsheet will not run. Text that starts like a
// formula gets an apostrophe, which [Text] removes; a number such as -1 does not.
func Escape(cell string) string {
	if likeFormula(cell) {
		cell = "'" + cell
	}
	if strings.ContainsAny(cell, "\",;|#%\t\r\n") || strings.TrimSpace(cell) != cell {
		cell = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
	}
	return cell
}

// Text adds users' text, through [Escape].
func (l *Line) Text(cells ...string) *Line {
	for _, cell := range cells {
		l.Escaped(Escape(cell))
	}
	return l
}

// Escaped adds a cell that [Escape] returned.
func (l *Line) Escaped(cell string) *Line {
	l.separate()
	l.Bytes = append(l.Bytes, cell...)
	return l
}

// Int adds a whole number.
func (l *Line) Int(n int) *Line {
	l.separate()
	l.Bytes = strconv.AppendInt(l.Bytes, int64(n), 10)
	return l
}

// Float adds numbers that read back exactly.
func (l *Line) Float(values ...float64) *Line {
	for _, x := range values {
		l.separate()
		l.Bytes = text.AppendFloat(l.Bytes, x)
	}
	return l
}

// End ends the row, and returns all the rows so far.
func (l *Line) End() []byte {
	l.Bytes, l.started = append(l.Bytes, '\n'), false
	return l.Bytes
}

// Send ends the row, writes the rows so far to w, and forgets them.
func (l *Line) Send(w io.Writer) error {
	_, err := w.Write(l.End())
	l.Bytes = l.Bytes[:0]
	return err
}

func (l *Line) separate() {
	if l.Separator == 0 {
		l.Separator = ','
	}
	if l.started {
		l.Bytes = append(l.Bytes, l.Separator)
	}
	l.started = true
}

// likeFormula looks past apostrophes, so that escaping can always be undone.
func likeFormula(cell string) bool {
	cell = strings.TrimLeft(cell, "' \t\r\n")
	return cell != "" && strings.IndexByte("=+-@", cell[0]) >= 0 && !text.IsNumber(cell)
}

// Text returns the id or label in a cell, as it was before [Line.Text].
func Text(cell []byte) (string, error) {
	name, err := text.Name(cell)
	if strings.HasPrefix(name, "'") && likeFormula(name) {
		name = name[1:]
	}
	return name, err
}

// SeparatorOf returns the separator that a file's name stands for.
func SeparatorOf(path string) byte {
	if _, extension := text.SplitExtension(path); extension == ".tsv" || extension == ".tab" {
		return '\t'
	}
	return ','
}

// WriteKeyed writes a table of graph ids and one more column, whose values may be nil.
func WriteKeyed(w io.Writer, separator byte, column string, ids, values []string) error {
	line := Line{Separator: separator}
	line.Text("graph", column)
	for i, id := range ids {
		line.End()
		if line.Text(id); values != nil {
			line.Text(values[i])
		} else {
			line.Text("")
		}
	}
	return line.Send(w)
}
