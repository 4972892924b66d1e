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

const defaultMemory = 1600 << 20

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

	// Memory is the bytes to spend on kernel values; 0 means 1.6 GB, which holds
	// the whole matrix of 20,000 samples. If the matrix is larger, rows are
	// cached, and the linear kernel needs none.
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
	g.Memory = cmp.Or(g.Memory, defaultMemory)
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
	l := &svmLearner{grid: g, x: x, labels: labels, layout: newLayout(labels, compareRows(x))}
	for i := range samples * oneIf(samples == columns) {
		l.diagonal = append(l.diagonal, x.At(i, i))
	}
	return l, nil
}

type svmLearner struct {
	grid   SVMGrid
	labels Labels
	layout *layout

	x        mat.Matrix
	ready    func() space // takes the place of x where H is already computed
	diagonal []float64    // of a precomputed kernel
}

func (g SVMGrid) settings() []Setting {
	var settings []Setting
	for _, k := range g.Kernels {
		for _, c := range g.Costs {
			settings = append(settings, Setting{Kernel: k.Kind.String(), C: c, Gamma: k.Gamma})
		}
	}
	return settings
}

func (l *svmLearner) Settings() []Setting { return l.grid.settings() }

func (l *svmLearner) Run(ctx context.Context, trials []Trial, report func(Outcome)) error {
	return l.run(ctx, new(workspace), trials, report)
}

// run takes one kernel at a time, so that all trials share its matrix. Within a
// trial the costs rise, each starting from the solution for the one before.
func (l *svmLearner) run(ctx context.Context, memory *workspace, trials []Trial, report func(Outcome)) error {
	costs := len(l.grid.Costs)
	parts, wanted := make([]gridPart, len(l.grid.Kernels)), 0
	for k := range parts {
		parts[k] = newGridPart(trials, k*costs, costs)
		wanted += oneIf(len(parts[k].trials) > 0)
	}
	geometry := geometry{svmLearner: l, workspace: memory, several: wanted > 1}
	for k, part := range parts {
		if len(part.trials) == 0 {
			continue
		}
		newSpace, err := geometry.open(ctx, l.grid.Kernels[k])
		if err == nil {
			err = l.runKernel(ctx, newSpace, part.trials, part.renumber(report))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// runKernel runs trials whose settings are positions among the costs.
func (l *svmLearner) runKernel(ctx context.Context, newSpace func() space, trials []Trial, report func(Outcome)) error {
	return parallel.WithScratch(ctx, parallel.Loop{Count: len(trials)}, func(w *svmWorker, t int) error {
		if w.space == nil {
			w.svmLearner, w.space = l, newSpace()
		}
		costs := l.grid.Costs
		if trials[t].Setting != EverySetting {
			costs = costs[:trials[t].Setting+1]
		}
		outcomes, err := w.try(ctx, trials[t], costs)
		for c, outcome := range outcomes {
			if outcome.Trial, outcome.Setting = t, c; trials[t].Wants(c) {
				report(outcome)
			}
		}
		return err
	})
}
