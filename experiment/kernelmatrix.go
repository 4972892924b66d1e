package experiment

import (
	"context"
	"errors"
	"fmt"
	"io"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/parallel"
)

// maxMatrixGraphs is the most graphs whose kernel matrix is written: 8 GiB of values.
const maxMatrixGraphs = 1 << 15

// CheckExport reports why the pipeline's features make no single table.
func (p Pipeline) CheckExport() error {
	if len(p.Kernels) > 0 && p.hasVectors() {
		return errors.New("descriptors make a table and graph kernels a matrix; write them one at a time")
	}
	return nil
}

// exportKernels writes the mean of the kernels' matrices, with a column for each graph.
func exportKernels(ctx context.Context, w io.Writer, format features.Format, data *dataset.Dataset, p Pipeline, progress Progress) (*Export, error) {
	v, err := viewOf(data)
	if err != nil {
		return nil, err
	}
	count := len(v.graphs)
	if count > maxMatrixGraphs {
		return nil, fmt.Errorf("%d graphs are too many for a kernel matrix; the limit is %d", count, maxMatrixGraphs)
	}
	m := newMonitor(progress)
	d, err := p.describe(ctx, m, v)
	if err != nil {
		return nil, err
	}
	var compares []func([]float64, int)
	for _, gram := range d.grams(features.MaxDepth) {
		compare, err := gram(ctx, classify.Labels{Of: make([]int, count)}.All())
		if err != nil {
			return nil, err
		}
		compares = append(compares, compare)
	}

	export, table := &Export{}, &features.Table{IDs: v.ids, Labels: data.Labels}
	for _, id := range v.ids {
		table.Columns = append(table.Columns, "kernel_"+id)
	}
	if legend := table.Legend(format); legend != "" {
		export.Notices = append(export.Notices, legend)
	}
	if depths := p.depths(); len(depths) > 1 {
		export.Notices = append(export.Notices, fmt.Sprintf("the matrix is that of depth %d; --depth chooses another", depths[len(depths)-1]))
	}
	const batch = 64
	return export, table.Stream(ctx, w, format, func(write func([]float64) error) (err error) {
		for first := 0; first < count && err == nil; first += batch {
			rows := make([][]float64, min(batch, count-first))
			err = parallel.WithScratch(ctx, parallel.Loop{Count: len(rows)}, func(values *[]float64, i int) error {
				if rows[i] = make([]float64, count); *values == nil {
					*values = make([]float64, count)
				}
				for _, compare := range compares {
					compare(*values, first+i)
					floats.AddScaled(rows[i], 1/float64(len(compares)), *values)
				}
				return nil
			})
			for i := 0; i < len(rows) && err == nil; i++ {
				err = write(rows[i])
			}
			if progress != nil {
				progress(StageWrite, first+len(rows), count)
			}
		}
		return err
	})
}
