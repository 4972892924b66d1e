package features

import (
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

func readParquet(ctx context.Context, path string, key table.Column, class classColumn) (t *Table, err error) {
	defer recoverDamage(&err)
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	in, err := parquet.OpenFile(file, info.Size(), parquet.SkipBloomFilters(true), parquet.SkipPageIndex(true))
	if err != nil {
		return nil, fmt.Errorf("%w: %w", errDamaged, err)
	}
	fields, header := in.Schema().Fields(), &table.Reader{}
	for _, field := range fields {
		if !field.Leaf() || field.Repeated() {
			return nil, fmt.Errorf("column %s holds lists or records; give each feature a column of its own", text.Quote(field.Name()))
		}
		header.Header = append(header.Header, field.Name())
	}
	id, label, err := header.FindKeyed(key, class.Column)
	if err != nil {
		return nil, err
	}
	t, layout, err := newTable(header.Header, id, label, class, func(column int) bool {
		return slices.Contains([]parquet.Kind{parquet.Boolean, parquet.Int32, parquet.Int64, parquet.Float, parquet.Double}, fields[column].Type().Kind())
	})
	if err != nil {
		return nil, err
	}
	if err := checkTableSize(int(in.NumRows()), len(fields)); err != nil {
		return nil, err
	}
	r := parquet.NewReader(in)
	defer r.Close()
	var values []float64
	for rows := make([]parquet.Row, 256); err != io.EOF; {
		var n int
		if n, err = r.ReadRows(rows); err != nil && err != io.EOF {
			return nil, fmt.Errorf("%w: %w", errDamaged, err)
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		for _, row := range rows[:n] {
			if id >= 0 {
				t.IDs = append(t.IDs, parquetText(row[id]))
			}
			if label >= 0 {
				t.Labels = append(t.Labels, parquetText(row[label]))
			}
			for _, column := range layout.values {
				values = append(values, parquetNumber(row[column]))
			}
		}
	}
	return t, t.setRows(values)
}

func parquetText(v parquet.Value) string {
	if v.IsNull() {
		return ""
	}
	return strings.Clone(v.String()) // the reader reuses its pages
}

func parquetNumber(v parquet.Value) float64 {
	switch v.Kind() {
	case parquet.Double:
		return v.Double()
	case parquet.Float:
		return float64(v.Float())
	case parquet.Int32:
		return float64(v.Int32())
	case parquet.Boolean, parquet.Int64:
		return float64(v.Int64())
	}
	return math.NaN()
}

// An orderedGroup keeps its columns in order, where a parquet.Group sorts them by name.
type orderedGroup struct {
	parquet.Group
	fields []parquet.Field
}

func (g *orderedGroup) Fields() []parquet.Field { return g.fields }

func (g *orderedGroup) add(name string, node parquet.Node) {
	g.Group[name] = node
	g.fields = append(g.fields, parquet.Group{name: node}.Fields()...)
}

func encodeParquet(_ context.Context, w io.Writer, t *Table, rows rowBatches) error {
	const valuesPerGroup = 4 << 20 // a row group stays in memory until it is full
	columns := &orderedGroup{Group: parquet.Group{}}
	columns.add("graph", parquet.String())
	for _, name := range t.Columns {
		columns.add(name, parquet.Leaf(parquet.DoubleType))
	}
	columns.add("label", parquet.Optional(parquet.String()))
	last := len(columns.fields) - 1
	out := parquet.NewWriter(w, parquet.NewSchema("features", columns), parquet.Compression(&parquet.Snappy),
		parquet.DataPageVersion(1), parquet.DefaultEncoding(&parquet.Plain), // for older readers
		parquet.PageBufferSize(32<<10), parquet.MaxRowsPerRowGroup(int64(1+valuesPerGroup/last)))
	var records []parquet.Row
	err := rows(func(first int, batch [][]float64) error {
		records = slices.Grow(records[:0], len(batch))[:len(batch)]
		for i, values := range batch {
			record := append(records[i][:0], parquet.ValueOf(t.IDs[first+i]).Level(0, 0, 0))
			for j, x := range values {
				record = append(record, parquet.DoubleValue(x).Level(0, 0, j+1))
			}
			label := parquet.NullValue().Level(0, 0, last)
			if name := t.labelOf(first + i); name != "" {
				label = parquet.ValueOf(name).Level(0, 1, last)
			}
			records[i] = append(record, label)
		}
		_, err := out.WriteRows(records)
		return err
	})
	if err != nil {
		return err
	}
	return out.Close()
}
