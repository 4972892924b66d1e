package experiment

import (
	"bytes"
	"cmp"
	"context"
	"io"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
)

// An Export says what the user should know about features that were written.
type Export struct {
	Estimated []Estimate
	Notices   []string
}

// ExportFeatures writes the features of the graphs, or of their summaries, as it
// computes them, and so holds only a few rows at a time. Graph kernels give their
// matrix, at the greatest depth, and Auto gives its descriptors.
func ExportFeatures(ctx context.Context, w io.Writer, format features.Format, data *dataset.Dataset, p Pipeline, progress Progress) (*Export, error) {
	v, err := viewOf(data)
	if err := cmp.Or(err, p.Check(), p.CheckExport()); err != nil {
		return nil, err
	}
	if p.Summarizer.Shrinks() {
		summaries, err := Summarize(ctx, data, p.Summarizer, SummarizeOptions{SkipLosses: true, Seed: p.Seed, Progress: progress})
		if err != nil {
			return nil, err
		}
		data = summaries.Data
	}
	if len(p.Kernels) > 0 {
		return exportKernels(ctx, w, format, data, p, progress)
	}
	d, err := p.describer(data.Graphs)
	if err != nil {
		return nil, err
	}
	extractor := d.Vectors
	if progress != nil {
		extractor.Progress = func(done, total int) { progress(StageFeatures, done, total) }
		extractor.Progress(0, len(data.Graphs))
	}
	export, table := &Export{}, &features.Table{IDs: v.ids, Labels: data.Labels}
	if table.Columns, err = extractor.Columns(); err != nil {
		return nil, err
	}
	if legend := table.Legend(format); legend != "" {
		export.Notices = append(export.Notices, legend)
	}
	out := &heldWriter{to: w}
	err = table.Stream(ctx, out, format, func(write func([]float64) error) error {
		return extractor.Stream(ctx, data.Graphs, func(i int, row features.Row) error {
			if err := out.release(); err != nil {
				return err
			}
			if row.Estimated {
				export.Estimated = append(export.Estimated, Estimate{v.ids[i], row.StandardError})
			}
			return write(row.Values)
		})
	})
	if err != nil {
		return nil, err
	}
	return export, nil
}

// A heldWriter keeps back a table's header until there is a row to follow it,
// so that a refusal of the first graphs leaves no output.
type heldWriter struct {
	to       io.Writer
	held     bytes.Buffer
	released bool
}

func (h *heldWriter) Write(p []byte) (int, error) {
	if h.released {
		return h.to.Write(p)
	}
	return h.held.Write(p)
}

func (h *heldWriter) release() error {
	h.released = true
	_, err := h.held.WriteTo(h.to)
	return err
}
