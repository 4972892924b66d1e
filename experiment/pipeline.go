// Package experiment puts heatprint's pieces together: it takes a data set
// through summaries and features to cross-validated scores.
//
// [Compare] measures what summarizing costs, [Evaluate] scores one [Pipeline],
// and [Summarize] only shrinks.
package experiment

import (
	"cmp"
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
)

// A Pipeline leads from a graph to a class. The zero value is the paper's for
// original graphs: heat traces, and a grid of linear and RBF machines.
type Pipeline struct {
	Summarizer Summarizer
	Features   features.Extractor
	Classifier Classifier

	// Seed fixes the random choices of the summarizer and the classifier.
	Seed uint64
}

// Check reports what is wrong with the pipeline, whatever the data.
func (p Pipeline) Check() error {
	_, err := p.Features.Layout()
	return cmp.Or(p.Summarizer.Check(), err, p.Classifier.Check())
}

// learner describes the graphs of v, whose spectra are known, for the classifier.
func (p Pipeline) learner(ctx context.Context, m monitor, v *view, labels classify.Labels) (learner classify.Learner, err error) {
	err = m.during(StageFeatures, func(progress func(done, total int)) error {
		x, err := v.describe(ctx, p.Features, progress)
		if err == nil {
			learner, err = p.Classifier.learner(x, labels, p.Seed)
		}
		return err
	})
	return learner, err
}

// describe returns a row of features for each graph.
func (v *view) describe(ctx context.Context, e features.Extractor, progress func(done, total int)) (*mat.Dense, error) {
	e, err := e.For(v.graphs)
	if err != nil {
		return nil, err
	}
	columns, err := e.Columns()
	if err != nil {
		return nil, err
	}
	layout, err := e.Layout()
	if err != nil {
		return nil, err
	}
	x := mat.NewDense(len(v.graphs), len(columns), nil)
	return x, v.each(ctx, progress, func(i int, g *graph.Graph) error {
		row, err := layout.Row(ctx, g, v.spectra[i])
		copy(x.RawRowView(i), row.Values)
		return err
	})
}
