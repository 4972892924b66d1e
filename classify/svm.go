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
	learner, err := SVMGrid{[]Kernel{s.Kernel}, []float64{cmp.Or(s.C, 1)}, s.ClassWeights, s.Memory}.learner(x, labels)
	if err != nil {
		return nil, err
	}
	return learner.fitAll(ctx, 0)
}

func (l *svmLearner) Fit(ctx context.Context, setting int) (Model, error) {
	return asModel(l.fitAll(ctx, setting))
}

func (l *svmLearner) fitAll(ctx context.Context, setting int) (*SVMModel, error) {
	kernel, cost := l.grid.Kernels[setting/len(l.grid.Costs)], l.grid.Costs[setting%len(l.grid.Costs)]
	newSpace, err := l.geometry().open(ctx, kernel)
	if err != nil {
		return nil, err
	}
	w := svmWorker{svmLearner: l, solver: solver{space: newSpace()}}
	duals, err := w.fit(ctx, l.labels.All(), l.grid.Costs[:setting%len(l.grid.Costs)+1])
	if err != nil {
		return nil, err
	}
	duals = slices.DeleteFunc(duals, func(d dual) bool { return d.cost != cost })
	return l.model(kernel, duals), nil
}

// model restates duals in terms of the kernel, with support vectors class by class.
func (l *svmLearner) model(kernel Kernel, duals []dual) *SVMModel {
	used := make([]bool, l.layout.points())
	for _, d := range duals {
		for p := range d.support() {
			used[p] = true
		}
	}
	_, columns := l.x.Dims()
	m := svmData{Kernel: kernel, Classes: l.labels.Classes, Columns: columns}
	termOf, halfNorms := make([]int, len(used)), make([]float64, len(used))
	for p, sample := range l.layout.sampleAt {
		if !used[p] {
			continue
		}
		s := supportVector{Class: l.labels.Of[sample], Sample: int(sample)}
		if kernel.Kind == Precomputed {
			halfNorms[p] = l.x.At(s.Sample, s.Sample) / 2
		} else {
			s.Values = mat.Row(nil, s.Sample, l.x)
			halfNorms[p] = kernel.between(s.Values, s.Values) / 2
		}
		termOf[p], m.Support = len(m.Support), append(m.Support, s)
	}
	for _, d := range duals {
		added := machine{Classes: d.classes, Bias: d.cost * d.bias}
		for p, beta := range d.support() {
			added.Terms, added.Coefficients = append(added.Terms, termOf[p]), append(added.Coefficients, d.cost*beta)
			added.Bias -= d.cost * beta * halfNorms[p]
		}
		m.Machines, m.Capped = append(m.Machines, added), m.Capped || d.capped
	}
	return &SVMModel{m}
}
