package classify

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/parallel"
)

// DefaultMemory is the bytes that an SVM may spend on kernel values. It holds
// the whole matrix of 20,000 samples.
const DefaultMemory = 1600 << 20

// DefaultCosts returns the powers of ten from 0.001 to 100.
func DefaultCosts() []float64 { return []float64{1e-3, 1e-2, 1e-1, 1, 1e1, 1e2} }

// DefaultGammas returns the powers of ten from 0.001 to 1000.
func DefaultGammas() []float64 { return append(DefaultCosts(), 1e3) }

// VectorKernels lists the linear kernel, if asked to, and then an RBF for each
// gamma in rising order: simplest first, since a tie goes to the earlier.
func VectorKernels(linear bool, gammas []float64) []Kernel {
	var kernels []Kernel
	if linear {
		kernels = append(kernels, Kernel{Kind: Linear})
	}
	for _, gamma := range slices.Compact(slices.Sorted(slices.Values(gammas))) {
		kernels = append(kernels, Kernel{RBF, gamma})
	}
	return kernels
}

// An SVMGrid is every pairing of some kernels with some costs C.
type SVMGrid struct {
	// Kernels are tried in this order. Nil means linear, then RBF with each of
	// DefaultGammas.
	Kernels []Kernel

	// Costs are tried in rising order. Nil means DefaultCosts.
	Costs []float64

	ClassWeights ClassWeights

	// Memory is the bytes to spend on kernel values; 0 means DefaultMemory. If
	// the matrix is larger, rows are cached, and the linear kernel needs none.
	Memory int64
}

// Learner returns the grid's learner for the rows of x, which must not change
// while it is in use.
func (g SVMGrid) Learner(x mat.Matrix, labels Labels) (Learner, error) {
	learner, err := g.learner(x, labels)
	if err != nil {
		return nil, err
	}
	return learner, nil
}

func (g SVMGrid) withDefaults() SVMGrid {
	if len(g.Kernels) == 0 {
		g.Kernels = VectorKernels(true, DefaultGammas())
	}
	if len(g.Costs) == 0 {
		g.Costs = DefaultCosts()
	}
	g.Costs = slices.Compact(slices.Sorted(slices.Values(g.Costs)))
	g.Memory = cmp.Or(g.Memory, DefaultMemory)
	return g
}

// Check reports what is wrong with the parameters, whatever the data.
func (g SVMGrid) Check() error {
	if slices.ContainsFunc(g.Costs, func(c float64) bool { return !(c >= 1/maxMagnitude && c <= maxMagnitude) }) {
		return errors.New("the cost C must be between 1e-12 and 1e12")
	}
	var err error
	for _, k := range g.Kernels {
		err = cmp.Or(err, k.check())
	}
	return err
}

func (g SVMGrid) learner(x mat.Matrix, labels Labels) (*svmLearner, error) {
	g = g.withDefaults()
	samples, columns := x.Dims()
	limit := maxMagnitude * maxMagnitude
	for _, k := range g.Kernels {
		if k.Kind != Precomputed {
			limit = maxMagnitude
		} else if samples != columns {
			return nil, fmt.Errorf("a precomputed kernel matrix must be square, not %d by %d", samples, columns)
		}
	}
	if err := cmp.Or(g.Check(), labels.Check(samples), g.ClassWeights.check(labels.Classes), checkValues(x, limit)); err != nil {
		return nil, err
	}
	return &svmLearner{grid: g, x: x, labels: labels, layout: newLayout(labels, compareRows(x))}, nil
}

type svmLearner struct {
	grid   SVMGrid
	x      mat.Matrix
	labels Labels
	layout *layout

	// workspace, if not nil, is memory for the matrix H. Calls must then take turns.
	workspace []float32
}

func (l *svmLearner) Settings() []Setting {
	var settings []Setting
	for _, k := range l.grid.Kernels {
		for _, c := range l.grid.Costs {
			settings = append(settings, Setting{Kernel: k.Kind.String(), C: c, Gamma: k.Gamma})
		}
	}
	return settings
}

func (l *svmLearner) geometry() *geometry {
	return &geometry{layout: l.layout, x: l.x, matrix: l.workspace, memory: l.grid.Memory, cost: slices.Max(l.grid.Costs)}
}

// Run takes one kernel at a time, so that all trials share its matrix. Within a
// trial the costs rise, each starting from the solution for the one before.
func (l *svmLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	geometry := l.geometry()
	for k, kernel := range l.grid.Kernels {
		first := k * len(l.grid.Costs)
		var wanting []int
		for t, trial := range trials {
			if trial.Setting == EverySetting || trial.Setting/len(l.grid.Costs) == k {
				wanting = append(wanting, t)
			}
		}
		if len(wanting) == 0 {
			continue
		}
		newSpace, err := geometry.open(ctx, kernel)
		if err != nil {
			return err
		}
		err = parallel.WithScratch(ctx, parallel.Loop{Count: len(wanting)}, func(w *svmWorker, i int) error {
			if w.space == nil {
				w.svmLearner, w.space = l, newSpace()
			}
			trial, costs := trials[wanting[i]], l.grid.Costs
			if trial.Setting != EverySetting {
				costs = costs[:trial.Setting-first+1]
			}
			outcomes, err := w.try(ctx, trial, costs)
			for c, outcome := range outcomes {
				if outcome.Trial, outcome.Setting = wanting[i], first+c; trial.Wants(outcome.Setting) {
					report(outcome)
				}
			}
			return err
		})
		if err != nil {
			return err
		}
	}
	return nil
}
