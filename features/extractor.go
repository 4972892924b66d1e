package features

import (
	"context"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/spectrum"
)

// An Extractor computes the values of descriptors. Its zero value gives the
// default heat traces.
type Extractor struct {
	// Descriptors define the columns. None means Heat{}.
	Descriptors Descriptors `json:"descriptors"`

	// Lift describes a summary by its lifted spectrum, which has as many
	// eigenvalues as the original graph had nodes.
	Lift bool `json:"lift,omitzero"`

	// Tolerance, Exact and Seed govern estimates, as in [spectrum.Request].
	Tolerance float64 `json:"tolerance,omitzero"`
	Exact     bool    `json:"exact,omitzero"`
	Seed      uint64  `json:"seed,omitzero"`

	// Progress, if not nil, is called after each graph, one call at a time.
	Progress func(done, total int) `json:"-"`
}

// A Row holds the features of one graph.
type Row struct {
	Values []float64

	// Estimated says that traces came from random probes, and StandardError how
	// well, as in [spectrum.Spectrum.StandardError].
	Estimated     bool
	StandardError float64
}

func (e Extractor) descriptors() Descriptors {
	if len(e.Descriptors) == 0 {
		return Descriptors{Heat{}}
	}
	return e.Descriptors
}

// An adaptive descriptor takes its columns, though not their values, from the
// graphs that it is first used on.
type adaptive interface {
	adapt(graphs []*graph.Graph) (Descriptor, error)
}

// For returns the extractor with a column for each node label and attribute of
// these graphs, where a descriptor has not been given its own.
func (e Extractor) For(graphs []*graph.Graph) (Extractor, error) {
	e.Descriptors = slices.Clone(e.Descriptors)
	for i, d := range e.Descriptors {
		if d, ok := d.(adaptive); ok {
			var err error
			if e.Descriptors[i], err = d.adapt(graphs); err != nil {
				return Extractor{}, err
			}
		}
	}
	return e, nil
}

// Request returns what the descriptors need of each graph's spectrum.
func (e Extractor) Request() spectrum.Request {
	request := spectrum.Request{Tolerance: e.Tolerance, Exact: e.Exact, Seed: e.Seed}
	for _, d := range e.descriptors() {
		request.Needs = request.Needs.Merge(d.Needs())
	}
	return request
}

// Columns names the values of a row, or says what is wrong with a descriptor.
// [Labels] and [Attributes] have no columns before [Extractor.For].
func (e Extractor) Columns() ([]string, error) {
	layout, err := e.Layout()
	if err != nil {
		return nil, err
	}
	return layout.columns, nil
}

// Rows returns the features of all graphs.
func (e Extractor) Rows(ctx context.Context, graphs []*graph.Graph) ([]Row, error) {
	layout, err := e.layoutFor(graphs)
	if err != nil {
		return nil, err
	}
	return e.batch(ctx, layout, graphs, 0, len(graphs))
}

// batchValues is about how many values Stream computes before it yields them.
const batchValues = 1 << 16

// Stream computes the features of the graphs in parallel and passes them to
// yield in input order, on the caller's goroutine. It holds only a few hundred
// rows at a time, and stops at the first error.
func (e Extractor) Stream(ctx context.Context, graphs []*graph.Graph, yield func(i int, row Row) error) error {
	layout, err := e.layoutFor(graphs)
	if err != nil {
		return err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()

	// The next batch is computed while the caller deals with this one.
	batches, size := make(chan []Row), max(256, batchValues/(len(layout.columns)+1))
	var failure error
	go func() {
		defer close(batches)
		for start := 0; start < len(graphs) && failure == nil; start += size {
			var rows []Row
			rows, failure = e.batch(ctx, layout, graphs, start, min(start+size, len(graphs)))
			batches <- rows
		}
	}()
	next := 0
	for rows := range batches {
		for i := 0; i < len(rows) && err == nil; i++ {
			err = yield(next, rows[i])
			next++
		}
		if err != nil {
			cancel()
		}
	}
	if err != nil {
		return err
	}
	return failure
}

// batch returns the rows of graphs[start:end].
func (e Extractor) batch(ctx context.Context, layout *Layout, graphs []*graph.Graph, start, end int) ([]Row, error) {
	rows := make([]Row, end-start)
	loop := parallel.Loop{Count: len(rows), Cost: func(i int) float64 { return float64(graphs[start+i].NumNodes()) }}
	if e.Progress != nil {
		loop.Progress = func(done, _ int) { e.Progress(start+done, len(graphs)) }
	}
	err := loop.Run(ctx, func(i int) (err error) {
		if rows[i], err = layout.Row(ctx, graphs[start+i], nil); err != nil {
			return fmt.Errorf("graph %d of %d: %w", start+i+1, len(graphs), err)
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return rows, nil
}
