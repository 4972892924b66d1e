package features

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/text"
)

// A Table holds features, with one row for each graph.
type Table struct {
	Name    string
	IDs     []string // one for each row; nil means 1, 2 and so on
	Columns []string // nil means feature_1, feature_2 and so on
	Rows    *mat.Dense
	Labels  []string // one for each row, or nil

	// Notices tells the user what reading did that they might not expect.
	Notices []string
}

// Table returns the features of a data set's graphs.
func (e Extractor) Table(ctx context.Context, d *dataset.Dataset) (*Table, error) {
	d, err := d.Checked()
	if err != nil {
		return nil, err
	}
	if e, err = e.For(d.Graphs); err != nil {
		return nil, err
	}
	columns, err := e.Columns()
	if err != nil {
		return nil, err
	}
	t := &Table{Name: d.Name, IDs: d.IDs, Columns: columns, Labels: d.Labels, Rows: mat.NewDense(len(d.Graphs), len(columns), nil)}
	err = e.Stream(ctx, d.Graphs, func(i int, row Row) error {
		t.Rows.SetRow(i, row.Values)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// Checked returns a shallow copy of a table that was put together by hand, with
// a name, ids and columns if it lacked them, or says why the table cannot be used.
func (t *Table) Checked() (*Table, error) {
	if t == nil || t.Rows == nil || t.Rows.IsEmpty() {
		return nil, errors.New("the table has no rows")
	}
	rows, columns := t.Rows.Dims()
	whole := *t
	if whole.Name = cmp.Or(t.Name, "unnamed"); t.IDs == nil {
		whole.IDs = text.Numbered(1, rows)
	}
	if t.Columns == nil {
		whole.Columns = numberedColumns(columns)
	}
	if len(whole.IDs) != rows || len(whole.Columns) != columns || t.Labels != nil && len(t.Labels) != rows {
		return nil, fmt.Errorf("the table has %d by %d values, %s, %s and %s", rows, columns,
			text.Count(len(whole.IDs), "id"), text.Count(len(t.Labels), "label"), text.Count(len(whole.Columns), "column name"))
	}
	return &whole, nil
}

// Classes numbers the labels, as [dataset.Dataset.Classes] does.
func (t *Table) Classes() (names []string, of []int, err error) {
	if t.Labels == nil {
		return nil, nil, fmt.Errorf("the rows of %s have %w: name their column with --label-column, or give a table of them with --labels", t.Name, dataset.ErrUnlabelled)
	}
	return (&dataset.Dataset{Name: t.Name, IDs: t.IDs, Labels: t.Labels}).Classes()
}
