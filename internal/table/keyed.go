package table

import (
	"context"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// A Keyed holds one column of a table that has a row for each graph.
type Keyed struct {
	File   string
	IDs    []string // nil if the table has only the one column
	Values []string
	lines  []int
}

// ReadKeyedFile reads the file at path, as [ReadKeyed] does.
func ReadKeyedFile(ctx context.Context, path string, key, value Column) (k *Keyed, err error) {
	err = text.ReadFile(ctx, path, func(r io.Reader) error {
		k, err = ReadKeyed(text.Split(r), path, key, value)
		return err
	})
	return k, err
}

// ReadKeyed reads the ids in the key column, such as [Key], and the value beside
// each. In a table of two columns one known name is enough; with none, the ids come first.
func ReadKeyed(blocks *text.Splitter, file string, key, value Column) (*Keyed, error) {
	t, err := OpenKeyed(blocks, key, value)
	if err != nil {
		return nil, err
	}
	keys, values, err := t.FindKeyed(key, value)
	if err != nil {
		return nil, err
	}
	switch width := t.Width(); {
	case width == 1:
		keys, values = -1, 0
	case width == 2 && values >= 0:
		keys = 1 - values
	case width == 2:
		keys = max(keys, 0)
		values = 1 - keys
	case keys < 0:
		return nil, t.Missing(key)
	case values < 0:
		return nil, t.Missing(value)
	}
	k := &Keyed{File: file}
	err = t.Each(func(row *Row) error {
		if err := t.CheckWidth(row); err != nil {
			return err
		}
		if keys >= 0 {
			id, err := t.Name(row, keys)
			if err != nil {
				return err
			}
			k.IDs = append(k.IDs, id)
		}
		value, err := Text(row.Cell(values))
		k.Values, k.lines = append(k.Values, value), append(k.lines, row.Line)
		return err
	})
	if err == nil && len(k.Values) == 0 {
		err = ErrEmpty
	}
	return k, err
}

// OpenKeyed opens a table with a row for each graph.
// It looks for a header with both names before it settles for one with either.
func OpenKeyed(blocks *text.Splitter, key, value Column) (*Reader, error) {
	t, err := Open(blocks, func(cells []string) bool { return key.In(cells) && value.In(cells) })
	if err != nil || t.Header != nil {
		return t, err
	}
	if t, err = Open(blocks, func([]string) bool { return false }); err != nil {
		return nil, err
	}
	widest := 0
	for _, row := range t.Sample {
		widest = max(widest, row.Width())
	}
	if i := slices.IndexFunc(t.Sample, func(row Row) bool { return row.Width() == widest }); i >= 0 {
		cells := t.Sample[i].Strings()
		if _, indexed := t.StartsWithPositions(); indexed || (key.In(cells) || value.In(cells)) && (widest > 2 || !slices.ContainsFunc(cells, text.IsNumber)) {
			t.SetHeader(&t.Sample[i])
		}
	}
	return t, nil
}

// FindKeyed finds a column of ids and another column, as [Reader.Find] does.
func (t *Reader) FindKeyed(key, value Column) (keys, values int, err error) {
	if values, err = t.Find(value); err == nil {
		keys, err = t.Find(key, values)
	}
	return keys, values, err
}

// Name returns the id in a cell that must not be empty.
func (t *Reader) Name(row *Row, column int) (string, error) {
	cell, err := t.Required(row, column)
	if err != nil {
		return "", err
	}
	return Text(cell)
}

// Join returns the value for each of ids, and a notice if rows are left over.
// It is an error if an id has no row, or two rows that disagree.
func (k *Keyed) Join(ids []string) (values, notices []string, err error) {
	if k.IDs == nil {
		return nil, nil, k.errorf(0, "the table has one column, and needs one of graph ids too: rows are matched by id, not by their order")
	}
	index := NewIndex(ids)
	rows := slices.Repeat([]int{-1}, len(ids))
	var spare []string
	for row, id := range k.IDs {
		switch i := index.Find(id); {
		case i < 0:
			spare = append(spare, id)
		case rows[i] >= 0 && k.Values[rows[i]] != k.Values[row]:
			return nil, nil, k.errorf(row, "graph %s has %s here and %s on line %d",
				text.Quote(id), text.Quote(k.Values[row]), text.Quote(k.Values[rows[i]]), k.lines[rows[i]])
		default:
			rows[i] = row
		}
	}
	var missing []string
	for i, row := range rows {
		if row < 0 {
			missing = append(missing, ids[i])
		} else {
			values = append(values, k.Values[row])
		}
	}
	if len(missing) > 0 {
		hint := ""
		if len(spare) > 0 {
			hint = "; its ids that match no graph are " + List(spare)
		}
		return nil, nil, k.errorf(len(k.IDs)-1, "the table ends with no row for %s: %s%s", text.Count(len(missing), "graph"), List(missing), hint)
	}
	if len(spare) > 0 {
		notices = append(notices, fmt.Sprintf("%s: left out %s matching no graph: %s", k.File, text.Count(len(spare), "row"), List(spare)))
	}
	return values, notices, nil
}

// InOrder returns the values as they stand, for rows that have no ids to join by.
func (k *Keyed) InOrder(rows int) ([]string, error) {
	if len(k.Values) != rows {
		return nil, k.errorf(len(k.Values)-1, "the table has %s, and the features have %d", text.Count(len(k.Values), "row"), rows)
	}
	return k.Values, nil
}

func (k *Keyed) errorf(row int, format string, args ...any) error {
	return text.InFile(k.File, text.Errorf(k.lines[row], format, args...))
}

// An Index finds graphs by the ids that another table gives them.
type Index map[string]int

// NewIndex returns the index of ids.
func NewIndex(ids []string) Index {
	index := make(Index, len(ids))
	for i, id := range ids {
		index[text.Unfloat(id)] = i
	}
	for i, id := range ids {
		index[id] = i
	}
	return index
}

// Find returns the position of an id, or -1. Failing the very id, it accepts
// 7.0 for 7, and a file's name or path for the graph that is named after it.
func (x Index) Find(id string) int {
	if i, ok := x[id]; ok {
		return i
	}
	tries := []string{text.Unfloat(id)}
	if stem, extension := text.SplitExtension(strings.ReplaceAll(id, `\`, "/")); len(extension) > 1 && extension[1] > '9' {
		tries = append(tries, stem, path.Join(path.Base(path.Dir(stem)), path.Base(stem)), path.Base(stem))
	}
	for _, id := range tries {
		if i, ok := x[id]; ok {
			return i
		}
	}
	return -1
}
