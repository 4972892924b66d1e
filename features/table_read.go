package features

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// maxTableValues is the most values that a table is read with, zeros included.
const maxTableValues = 1 << 30

// IsTable reports whether source is a file of features and not of graphs. A
// text table is one unless it has the columns of an edge table. Options that
// only graphs have, such as a format, settle the matter.
func IsTable(ctx context.Context, source string, options dataset.Options) bool {
	if options.Format != "" || options.Nodes != "" || options.Columns.Source != "" || !isRegularFile(source) {
		return false
	}
	switch format, _ := FormatOf(source); format {
	case Parquet, NPY, LIBSVM:
		return true
	}
	found := false
	err := text.ReadFile(ctx, source, func(r io.Reader) error {
		blocks := text.Split(r)
		found = looksLikeLIBSVM(blocks) || isDelimited(source) && looksLikeFeatures(blocks, options)
		return nil
	})
	return err == nil && found
}

// ReadTable reads features from a file in any [Format]. Of the options it uses
// Labels, and the Graph and Label columns. Rows that have no ids are numbered
// from 0, and take the labels of a separate table in order.
func ReadTable(ctx context.Context, path string, options dataset.Options) (*Table, error) {
	key, class := table.Key.Named(options.Columns.Graph), table.Class.Named(options.Columns.Label)
	inline := classColumn{class, options.Columns.Label}
	if options.Labels != "" {
		inline.Column = table.Class // the flag is about the other table
	}
	var t *Table
	var err error
	switch format, _ := FormatOf(path); format {
	case Parquet:
		t, err = readParquet(ctx, path, key, inline)
	case NPY:
		t, err = readNPY(path)
	default:
		err = text.ReadFile(ctx, path, func(r io.Reader) (err error) {
			if blocks := text.Split(r); format == LIBSVM || looksLikeLIBSVM(blocks) {
				t, err = readLIBSVM(blocks)
			} else {
				t, err = readDelimited(ctx, blocks, key, inline)
			}
			return err
		})
	}
	if err != nil {
		return nil, text.InFile(path, err)
	}
	t.Name, _ = text.SplitExtension(filepath.Base(path))
	if options.Labels != "" {
		if err := t.label(ctx, options.Labels, key, class); err != nil {
			return nil, err
		}
	}
	if t.IDs == nil {
		t.IDs = text.Numbered(0, t.Rows.RawMatrix().Rows)
	}
	if !slices.ContainsFunc(t.Labels, func(label string) bool { return label != "" }) {
		t.Labels = nil
	}
	t.Notices = append(t.Notices, table.DoubtfulClasses(t.Labels)...)
	return t, nil
}

func (t *Table) label(ctx context.Context, path string, key, class table.Column) error {
	labels, err := table.ReadKeyedFile(ctx, path, key, class)
	if err != nil {
		return err
	}
	if t.IDs == nil {
		t.IDs = labels.IDs
		t.Labels, err = labels.InOrder(t.Rows.RawMatrix().Rows)
		return err
	}
	var notices []string
	t.Labels, notices, err = labels.Join(t.IDs)
	t.Notices = append(t.Notices, notices...)
	return err
}

// A classColumn is the column of classes in a table of features.
type classColumn struct {
	table.Column
	named string // the user's name for the classes, in whichever table: never a feature
}

// A tableLayout says what each column of a table is for.
type tableLayout struct {
	id, label int // -1 if absent
	values    []int
}

// newTable returns a table with these columns' features and no rows yet.
func newTable(names []string, id, label int, class classColumn, numeric func(column int) bool) (*Table, tableLayout, error) {
	t, layout := &Table{}, tableLayout{id: id, label: label}
	var ignored []string
	for column, name := range names {
		switch {
		case column == id || column == label:
		case numeric(column) && !table.RowNumbers.In(names[column:column+1]) && !table.MayHoldClasses(name, class.named):
			layout.values, t.Columns = append(layout.values, column), append(t.Columns, name)
		case name != "":
			ignored = append(ignored, name)
		}
	}
	if len(ignored) > 0 {
		t.Notices = append(t.Notices, "not used as features, since they hold text, ids or classes: "+table.List(ignored))
	}
	if len(t.Columns) == 0 {
		return nil, layout, errors.New("the table has no column of numbers")
	}
	return t, layout, nil
}

// setRows gives t its values, row after row.
func (t *Table) setRows(values []float64) error {
	if len(values) == 0 {
		return table.ErrEmpty
	}
	width := len(t.Columns)
	if i := slices.IndexFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }); i >= 0 {
		return fmt.Errorf("row %d, column %s: the value is missing or not finite", i/width+1, text.Quote(t.Columns[i%width]))
	}
	t.Rows = mat.NewDense(len(values)/width, width, values)
	return nil
}

func checkTableSize(rows, columns int) error {
	if rows < 0 || columns < 0 || rows > maxTableValues/max(columns, 1) {
		return fmt.Errorf("%d rows of %d columns are more than the limit of %d values", rows, columns, maxTableValues)
	}
	return nil
}

// numberedColumns names columns that have no names.
func numberedColumns(count int) []string { return numbered("feature", 1, count) }
