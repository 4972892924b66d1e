package experiment

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

// Predict classifies graphs. The answer for each depends on that graph alone.
func (m *Model) Predict(ctx context.Context, data *dataset.Dataset, progress Progress) (*Predictions, error) {
	d := &m.data
	if d.Vectors == nil && d.Kernels == nil {
		return nil, errors.New("the model was trained on a table of features, so it needs such a table, not graphs")
	}
	v, err := viewOf(data)
	if err != nil {
		return nil, err
	}
	var notices []string
	if v.graphs, notices, err = d.Input.impose(data); err != nil {
		return nil, err
	}
	if err := v.each(ctx, nil, func(_ int, g *graph.Graph) error { return d.Nodes.admit(g) }); err != nil {
		return nil, err
	}
	var request spectrum.Request
	if d.Vectors != nil {
		request = d.Vectors.Request()
	}
	monitor := newMonitor(progress)
	if v, err = v.prepare(ctx, monitor, d.Summarizer, d.Seed, request); err != nil {
		return nil, err
	}
	described, err := d.describe(ctx, monitor, v)
	if err != nil {
		return nil, err
	}
	indexes := make([]*features.Index, len(d.Kernels))
	for k, kernel := range d.Kernels {
		if indexes[k], err = kernel.Index(ctx, d.References[k]); err != nil {
			return nil, err
		}
	}
	p := &Predictions{IDs: v.ids, Labels: data.Labels, Notices: append(notices, d.Nodes.strangers(data.Graphs)...)}
	return m.classify(ctx, monitor, p, func(x []float64, i int) []float64 {
		if described.rows != nil {
			x = append(x, described.rows.RawRowView(i)...)
		}
		for k, index := range indexes {
			start := len(x)
			x = append(x, make([]float64, len(d.References[k]))...)
			index.Compare(x[start:], described.patterns[k][i])
		}
		return x
	})
}

// PredictTable classifies rows of features, whose columns it finds by name. If
// the table or the model has no names for them, they go by position.
func (m *Model) PredictTable(ctx context.Context, t *features.Table, progress Progress) (*Predictions, error) {
	if m.data.Kernels != nil {
		return nil, errors.New("the model uses graph kernels, so it needs graphs, not a table of features")
	}
	t, err := t.Checked()
	if err != nil {
		return nil, err
	}
	positions, err := findColumns(m.data.Columns, t.Columns)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return m.classify(ctx, newMonitor(progress), &Predictions{IDs: t.IDs, Labels: t.Labels}, func(x []float64, i int) []float64 {
		row := mat.Row(nil, i, t.Rows)
		for _, position := range positions {
			x = append(x, row[position])
		}
		return x
	})
}

// findColumns returns the position of each wanted column among the given ones.
func findColumns(wanted, given []string) ([]int, error) {
	nameless := func(columns []string) bool {
		return columns[0] == "feature_1" && columns[len(columns)-1] == "feature_"+strconv.Itoa(len(columns))
	}
	if nameless(wanted) || nameless(given) {
		if len(wanted) != len(given) {
			return nil, fmt.Errorf("the table has %s, and the model needs %d", text.Count(len(given), "feature"), len(wanted))
		}
		if !nameless(wanted) || !nameless(given) {
			given = wanted
		}
	}
	positionOf := map[string]int{}
	for position, name := range given {
		positionOf[name] = position
	}
	positions := make([]int, len(wanted))
	for i, name := range wanted {
		var found bool
		if positions[i], found = positionOf[name]; !found {
			return nil, fmt.Errorf("the table has no column %s, which the model needs", text.Quote(name))
		}
	}
	return positions, nil
}

// classify completes p. sample appends to x the classifier's input for one graph.
func (m *Model) classify(ctx context.Context, monitor monitor, p *Predictions, sample func(x []float64, i int) []float64) (*Predictions, error) {
	p.Classes, p.Predicted = m.Classes(), make([]string, len(p.IDs))
	if m.data.Calibration != nil {
		p.Probabilities = make([][]float64, len(p.IDs))
	}
	err := monitor.during(StageClassify, func(progress func(done, total int)) error {
		return parallel.WithScratch(ctx, parallel.Loop{Count: len(p.IDs), Progress: progress}, func(x *[]float64, i int) error {
			*x = sample((*x)[:0], i)
			class, scores, err := m.data.Classifier.Predict(*x)
			if err == nil && len(scores) != len(p.Classes) {
				err = errors.New("the model's classes do not fit its classifier")
			}
			if err == nil && m.data.Calibration != nil {
				p.Probabilities[i], err = m.data.Calibration.Probabilities(scores)
			}
			if err != nil {
				return fmt.Errorf("graph %s: %w", text.Quote(p.IDs[i]), err)
			}
			p.Predicted[i] = p.Classes[class]
			return nil
		})
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}
