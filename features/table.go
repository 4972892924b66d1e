package features

import (
	"context"
	"errors"
	"fmt"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/dataset"
)

// A Table holds features, with one row for each graph.
type Table struct {
	Name    string
	IDs     []string // one for each row
	Columns []string
	Rows    *mat.Dense
	Labels  []string // one for each row, or nil

	// Notices tells the user what reading did that they might not expect.
	Notices []string
}

// Table returns the features of a data set's graphs.
func (e Extractor) Table(ctx context.Context, d *dataset.Dataset) (*Table, error) {
	e, err := e.For(d.Graphs)
	if err != nil {
		return nil, err
	}
	columns, err := e.Columns()
	if err != nil {
		return nil, err
	}
	if len(d.Graphs) == 0 {
		return nil, errors.New("the data set has no graphs")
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

// Classes numbers the labels, as [dataset.Dataset.Classes] does.
func (t *Table) Classes() (names []string, of []int, err error) {
	if t.Labels == nil {
		return nil, nil, fmt.Errorf("the rows of %s have %w: name their column with --label-column, or give a table of them with --labels", t.Name, dataset.ErrUnlabelled)
	}
	return (&dataset.Dataset{Name: t.Name, IDs: t.IDs, Labels: t.Labels}).Classes()
}
