package features

import (
	"context"
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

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
	l := &Layout{descriptors: slices.Clone(e.descriptors()), lift: e.Lift}
	seen := map[string]bool{}
	for i, d := range l.descriptors {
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
		if labels, ok := d.(Labels); ok {
			l.descriptors[i] = labels.prepare()
		}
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
