package table

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/heatprint/heatprint/internal/text"
)

// None is the name by which a user says that a table has no such column.
const None = "none"

// A Column is a role that a column can play.
type Column struct {
	Role  string   // such as "graph ids"
	Flag  string   // the flag that names the column
	Usual []string // its usual names, as Fold gives them, the likeliest first
	Given string   // the user's choice: a name, a position from 1, or None
}

// The columns that several kinds of table share.
var (
	Graph = Column{Role: "graph ids", Flag: "--graph-column", Usual: strings.Fields(
		"graph graphid graphname graphidx graphindex graphno graphnumber gid network networkid molecule moleculeid molid")}
	Class = Column{Role: "classes", Flag: "--label-column", Usual: strings.Fields(
		"label graphlabel class graphclass classlabel target y labels category")}
	Source = Column{Role: "sources", Flag: "--source-column", Usual: strings.Fields(
		"source src from sourceid srcid fromid sourcenode srcnode fromnode fromnodeid sourcenodeid startid startnode node1 nodea vertex1 id1 origin u")}
	Target = Column{Role: "targets", Flag: "--target-column", Usual: strings.Fields(
		"target dst to targetid dstid toid targetnode dstnode tonode tonodeid targetnodeid endid endnode node2 nodeb vertex2 id2 destination dest tgt v")}

	// Key is the graph column of a table with one row for each graph.
	Key = Graph.Or("id", "name", "file", "filename", "path", "sample", "sampleid")

	// RowNumbers is a column of ids, or of row numbers as pandas and R add. Rows
	// are often sorted by class, so as a feature it would give the class away.
	RowNumbers = Key.Or("", "unnamed0", "unnamed01", "index", "indexlevel0", "rowid", "rownames")
)

// Named returns c with the user's choice.
func (c Column) Named(given string) Column {
	c.Given = given
	return c
}

// Or returns c with more usual names.
func (c Column) Or(usual ...string) Column {
	c.Usual = slices.Concat(c.Usual, usual)
	return c
}

// MayHoldClasses reports whether a column of this name could give the classes
// away if it were taken for data. y is left out, since it is as often a coordinate.
func MayHoldClasses(name, given string) bool {
	names := []string{name}
	return Fold(name) != "y" && Class.In(names) || given != "" && Class.Named(given).In(names)
}

// Fold reduces a name to its letters and digits, in lower case.
func Fold(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, name)
}

// Index returns the position of the column among names, or -1.
func (c Column) Index(names []string) int {
	wanted := c.Usual
	if c.Given != "" {
		if i := slices.Index(names, c.Given); i >= 0 || c.Given == None || Fold(c.Given) == "" {
			return i
		}
		wanted = []string{Fold(c.Given)}
	}
	found, rank := -1, len(wanted)
	for i, name := range names {
		if r := slices.Index(wanted[:rank], Fold(name)); r >= 0 {
			found, rank = i, r
		}
	}
	return found
}

// In reports whether names has the column by name. A row of data that holds
// the number that the user gave as a position does not count.
func (c Column) In(names []string) bool {
	if _, positional := text.Natural(c.Given); positional {
		c.Given = ""
	}
	return c.Index(names) >= 0
}

// Find returns the position of a column, or -1 if the table lacks it and the
// user did not ask for it. Columns that are taken do not count.
func (t *Reader) Find(c Column, taken ...int) (int, error) {
	names := slices.Clone(t.Header)
	for _, i := range taken {
		if i >= 0 && i < len(names) {
			names[i] = ""
		}
	}
	i := c.Index(names)
	if i >= 0 && slices.Contains(names[i+1:], names[i]) {
		return -1, text.Errorf(t.HeaderLine, "two columns are named %s", text.Quote(names[i]))
	}
	if i >= 0 || c.Given == "" || c.Given == None {
		return i, nil
	}
	if position, ok := text.Natural(c.Given); ok && position >= 1 && position <= t.Width() && !slices.Contains(taken, position-1) {
		return position - 1, nil
	}
	return -1, t.Missing(c)
}

// Missing returns the error for a table that lacks a column.
func (t *Reader) Missing(c Column) error {
	seen, line := t.Header, t.HeaderLine
	if seen == nil {
		if len(t.Sample) == 0 {
			return ErrEmpty
		}
		seen, line = t.Sample[0].Strings(), t.Sample[0].Line
	}
	if c.Given != "" && c.Given != None {
		return text.Errorf(line, "%s names the column %s, which is not among %s", c.Flag, text.Quote(c.Given), List(seen))
	}
	return text.Errorf(line, "no column of %s is among %s: call it %q, or name it with %s", c.Role, List(seen), c.Usual[0], c.Flag)
}

// List quotes the first few names, for a message.
func List(names []string) string {
	const most = 6
	var quoted []string
	for _, name := range names[:min(len(names), most)] {
		quoted = append(quoted, text.Quote(name))
	}
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(quoted, ", "), len(names)-most)
	}
	return strings.Join(quoted, ", ")
}
