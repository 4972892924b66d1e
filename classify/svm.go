package classify

import (
	"cmp"
	"context"
	"fmt"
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

// An SVMModel is a fitted [SVM]. It is immutable.
type SVMModel struct {
	kernel   Kernel
	classes  int
	columns  int
	support  []int       // the training samples that any machine uses
	vectors  [][]float64 // their coordinates, unless the kernel is precomputed
	machines []machine
	capped   bool
}

// A machine separates two classes. Its decision value, positive for the first,
// is bias + Σ coefficients[i] K(x, support vector terms[i]).
type machine struct {
	classes      [2]int
	terms        []int
	coefficients []float64
	bias         float64
}

// Fit trains on the rows of x.
func (s SVM) Fit(ctx context.Context, x mat.Matrix, labels Labels) (*SVMModel, error) {
	cost := cmp.Or(s.C, 1)
	learner, err := SVMGrid{[]Kernel{s.Kernel}, []float64{cost}, s.ClassWeights, s.Memory}.learner(x, labels)
	if err != nil {
		return nil, err
	}
	newSpace, err := learner.geometry().open(ctx, s.Kernel)
	if err != nil {
		return nil, err
	}
	// Climbing to a high cost is quicker than starting there.
	costs := []float64{cost}
	for costs[0] > 0.01 {
		costs = slices.Insert(costs, 0, costs[0]/10)
	}
	w := svmWorker{svmLearner: learner, solver: solver{space: newSpace()}}
	duals, err := w.fit(ctx, labels.All(), costs)
	if err != nil {
		return nil, err
	}
	_, columns := x.Dims()
	model := &SVMModel{kernel: s.Kernel, classes: labels.Classes, columns: columns}
	termOf := map[int]int{}
	for _, d := range duals {
		if d.cost == cost {
			model.addMachine(d, x, learner.layout, termOf)
		}
	}
	return model, nil
}

// addMachine restates a dual in terms of the kernel. termOf gives the position
// in m.support of each sample that is there already.
func (m *SVMModel) addMachine(d dual, x mat.Matrix, l *layout, termOf map[int]int) {
	added := machine{classes: d.classes, bias: d.cost * d.bias}
	for side, points := range d.spans {
		for i, beta := range d.beta[side] {
			if beta == 0 {
				continue
			}
			sample := int(l.sampleAt[points.start+i])
			term, known := termOf[sample]
			if !known {
				term, termOf[sample] = len(m.support), len(m.support)
				m.support = append(m.support, sample)
				if m.kernel.Kind != Precomputed {
					m.vectors = append(m.vectors, mat.Row(nil, sample, x))
				}
			}
			var self float64
			if m.kernel.Kind == Precomputed {
				self = x.At(sample, sample)
			} else {
				self = m.kernel.between(m.vectors[term], m.vectors[term])
			}
			added.terms = append(added.terms, term)
			added.coefficients = append(added.coefficients, d.cost*beta)
			added.bias -= d.cost * beta * self / 2
		}
	}
	m.machines, m.capped = append(m.machines, added), m.capped || d.capped
}

// Converged reports whether the solver reached the optimum before its limit on steps.
func (m *SVMModel) Converged() bool { return !m.capped }

// Support returns the positions of the training samples that the model uses.
// With a precomputed kernel, a new sample's other values are not read.
func (m *SVMModel) Support() []int { return slices.Clone(m.support) }

// Predict returns the class of a sample, and a score for each class: its votes,
// adjusted by less than a third of a vote for the margins of those votes.
func (m *SVMModel) Predict(x []float64) (class int, scores []float64, err error) {
	if len(x) != m.columns {
		return 0, nil, fmt.Errorf("the sample has %d values, and the model needs %d", len(x), m.columns)
	}
	poll := newPoll(m.classes)
	for i, decision := range m.decisions(x) {
		poll.vote(m.machines[i].classes, decision)
	}
	scores = make([]float64, m.classes)
	return poll.close(scores), scores, nil
}

// decisions returns each machine's decision value.
func (m *SVMModel) decisions(x []float64) []float64 {
	similarities := make([]float64, len(m.support))
	for term, sample := range m.support {
		if m.kernel.Kind == Precomputed {
			similarities[term] = x[sample]
		} else {
			similarities[term] = m.kernel.between(x, m.vectors[term])
		}
	}
	decisions := make([]float64, len(m.machines))
	for i, machine := range m.machines {
		decisions[i] = machine.bias
		for k, term := range machine.terms {
			decisions[i] += machine.coefficients[k] * similarities[term]
		}
	}
	return decisions
}
