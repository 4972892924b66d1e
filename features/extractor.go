package features

import (
	"context"
	"fmt"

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

// A Layout is an [Extractor] that has been checked, ready to describe graphs
// one at a time. It is safe for concurrent use.
type Layout struct {
	descriptors Descriptors
	ends        []int // where each descriptor's columns end
	columns     []string
	request     spectrum.Request
	lift        bool
}

// Layout checks the descriptors and lays out their columns.
func (e Extractor) Layout() (*Layout, error) {
	l := &Layout{descriptors: e.descriptors(), lift: e.Lift}
	seen := map[string]bool{}
	for _, d := range l.descriptors {
		columns, err := d.Columns()
		if err != nil {
			return nil, err
		}
		for _, name := range columns {
			if seen[name] {
				return nil, fmt.Errorf("column %s would appear twice: name each descriptor once", name)
			}
			seen[name] = true
		}
		l.columns = append(l.columns, columns...)
		l.ends = append(l.ends, len(l.columns))
	}
	l.request = e.Request()
	if err := l.request.Check(); err != nil {
		return nil, err
	}
	return l, nil
}

func (e Extractor) layoutFor(graphs []*graph.Graph) (*Layout, error) {
	e, err := e.For(graphs)
	if err != nil {
		return nil, err
	}
	return e.Layout()
}

// Row returns the features of g. A caller that has g's spectrum, not lifted and
// computed for at least the needs of [Extractor.Request], passes it as s; if s
// is nil, Row computes it.
func (l *Layout) Row(ctx context.Context, g *graph.Graph, s *spectrum.Spectrum) (Row, error) {
	row := Row{Values: make([]float64, len(l.columns))}
	if l.request.Needs != (spectrum.Needs{}) {
		if s == nil {
			var err error
			if s, err = l.request.Compute(ctx, g); err != nil {
				return Row{}, err
			}
		}
		if l.lift {
			s = s.Lift(g.OriginalNodes())
		}
		row.Estimated, row.StandardError = s.Estimated(), s.StandardError()
	}
	start := 0
	for i, d := range l.descriptors {
		if err := d.Describe(ctx, row.Values[start:l.ends[i]:l.ends[i]], g, s); err != nil {
			return Row{}, err
		}
		start = l.ends[i]
	}
	return row, nil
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
