// Package golearn hands heatprint's features to github.com/sjwhitworth/golearn.
//
// It is a module of its own, so that heatprint does not depend on golearn, parts
// of which need cgo.
package golearn

import (
	"errors"
	"fmt"

	"github.com/sjwhitworth/golearn/base"

	"github.com/heatprint/heatprint/features"
)

// Instances copies a table into golearn's form: a float attribute for each
// column, and a categorical class named label.
//
// golearn takes two class attributes for the same only if they list the same
// classes in the same order. For a table to predict on, pass the classes of
// the training table, as [features.Table.Classes] names them; with none, the
// table's own are used. Unlabelled rows hold the first class as a placeholder.
func Instances(table *features.Table, classes ...string) (*base.DenseInstances, error) {
	if table.Rows == nil {
		return nil, errors.New("the table has no rows")
	}
	rows, columns := table.Rows.Dims()
	if columns != len(table.Columns) || table.Labels != nil && len(table.Labels) != rows {
		return nil, fmt.Errorf("a table of %d by %d values has %d columns and %d labels", rows, columns, len(table.Columns), len(table.Labels))
	}
	if len(classes) == 0 {
		var err error
		if classes, _, err = table.Classes(); err != nil {
			return nil, err
		}
	}
	instances := base.NewDenseInstances()
	specs := make([]base.AttributeSpec, columns)
	for j, name := range table.Columns {
		attribute := base.NewFloatAttribute(name)
		attribute.Precision = 17 // golearn prints, and writes CSV, with this many decimals
		specs[j] = instances.AddAttribute(attribute)
	}
	class := base.NewCategoricalAttribute()
	class.SetName("label")
	for _, name := range classes {
		class.GetSysValFromString(name)
	}
	classSpec := instances.AddAttribute(class)
	if err := errors.Join(instances.AddClassAttribute(class), instances.Extend(rows)); err != nil {
		return nil, err
	}
	for i := range rows {
		for j, x := range table.Rows.RawRowView(i) {
			instances.Set(specs[j], i, base.PackFloatToBytes(x))
		}
		if table.Labels != nil {
			instances.Set(classSpec, i, class.GetSysValFromString(table.Labels[i]))
		}
	}
	return instances, nil
}
