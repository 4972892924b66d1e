package classify

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/mat"
)

// An SVM is a C-support vector classifier as LIBSVM defines it (Chang and Lin,
// 2011): solved to a tolerance of 0.001, and one against one for several classes.
type SVM struct {
	Kernel Kernel

	// C is the cost of a sample on the wrong side of its margin; 0 means 1.
	C float64

	ClassWeights ClassWeights

	// Memory is as in [SVMGrid].
	Memory int64
}

// Fit trains on the rows of x.
func (s SVM) Fit(ctx context.Context, x mat.Matrix, labels Labels) (*SVMModel, error) {
	grid := SVMGrid{Kernels: []Kernel{s.Kernel}, Costs: []float64{cmp.Or(s.C, 1)}, ClassWeights: s.ClassWeights, Memory: s.Memory}
	learner, err := grid.learner(x, labels)
	if err != nil {
		return nil, err
	}
	return learner.fit(ctx, labels.All(), 0)
}

func (l *svmLearner) Fit(ctx context.Context, setting int) (Model, error) {
	return asModel(l.fit(ctx, l.labels.All(), setting))
}

// fit returns a model that knows its samples by their positions in train.
func (l *svmLearner) fit(ctx context.Context, train []int, setting int) (*SVMModel, error) {
	kernel, costs := l.grid.Kernels[setting/len(l.grid.Costs)], l.grid.Costs[:setting%len(l.grid.Costs)+1]
	newSpace, err := (&geometry{svmLearner: l, workspace: new(workspace)}).open(ctx, kernel)
	if err != nil {
		return nil, err
	}
	w := svmWorker{svmLearner: l, solver: solver{space: newSpace()}}
	err = w.solveAll(ctx, train, costs, func(d dual) {
		if d.cost == len(costs)-1 {
			w.keepWhole(d)
		}
	})
	if err != nil {
		return nil, err
	}
	return w.model(train, kernel, costs[len(costs)-1])
}

// model restates the duals in terms of the kernel, with support vectors class by class.
func (w *svmWorker) model(train []int, kernel Kernel, cost float64) (*SVMModel, error) {
	points := w.layout.points()
	used, positionOf := make([]bool, points), make([]int, points)
	for _, t := range w.terms {
		used[t.Row] = true
	}
	for position, sample := range slices.Backward(train) {
		positionOf[w.layout.pointOf[sample]] = position
	}
	m := svmData{Kernel: kernel, Classes: w.labels.Classes, Columns: len(train)}
	if kernel.Kind != Precomputed {
		_, m.Columns = w.x.Dims()
	}
	termOf, halfNorms := make([]int, points), make([]float64, points)
	for p, position := range positionOf {
		if !used[p] {
			continue
		}
		sample := train[position]
		s := supportVector{Class: w.labels.Of[sample], Sample: position}
		if kernel.Kind == Precomputed {
			halfNorms[p] = w.diagonal[sample] / 2
		} else {
			s.Values = mat.Row(nil, sample, w.x)
			halfNorms[p] = kernel.between(s.Values, s.Values) / 2
		}
		termOf[p], m.Support = len(m.Support), append(m.Support, s)
	}
	for _, d := range w.duals {
		added := machine{Classes: d.classes, Bias: cost * d.bias}
		for _, t := range w.terms[d.terms.start:d.terms.end] {
			added.Terms, added.Coefficients = append(added.Terms, termOf[t.Row]), append(added.Coefficients, cost*t.Factor)
			added.Bias -= cost * t.Factor * halfNorms[t.Row]
		}
		if !isFinite(added.Bias) {
			return nil, errOverflow
		}
		m.Machines, m.Capped = append(m.Machines, added), m.Capped || d.capped
	}
	return &SVMModel{m}, nil
}
