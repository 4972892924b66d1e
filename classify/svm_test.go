package classify

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// checkOptimal verifies the Karush-Kuhn-Tucker conditions of each machine in
// float64, from the kernel's definition. The samples must all differ.
func checkOptimal(t interface{ Fatalf(string, ...any) }, m *SVMModel, x *mat.Dense, labels Labels, bounds []float64) {
	const slack = 1.5 * tolerance // the solver's kernel values are float32
	decisions := make([][]float64, len(labels.Of))
	for sample := range decisions {
		decisions[sample] = m.decisions(x.RawRowView(sample))
	}
	for i, machine := range m.data.Machines {
		if sum := floats.Sum(machine.Coefficients); math.Abs(sum) > 1e-9*floats.Max(bounds) {
			t.Fatalf("the coefficients add up to %v", sum)
		}
		coefficient := map[int]float64{}
		for k, term := range machine.Terms {
			coefficient[m.data.Support[term].Sample] = machine.Coefficients[k]
		}
		for sample, class := range labels.Of {
			side := slices.Index(machine.Classes[:], class)
			if side < 0 {
				continue
			}
			share, margin := float64(1-2*side)*coefficient[sample]/bounds[class], float64(1-2*side)*decisions[sample][i]
			if share < 0 || share > 1+1e-12 || share < 1-1e-9 && margin < 1-slack || share > 1e-9 && margin > 1+slack {
				t.Fatalf("sample %d is at %v of its bound, with margin %v", sample, share, margin)
			}
		}
	}
}

func TestSolutionsAreOptimalInFloat64(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		classes := rapid.IntRange(2, 4).Draw(t, "classes")
		x, labels := blobs(rapid.Uint64().Draw(t, "seed"), rapid.IntRange(classes, 150).Draw(t, "samples"),
			rapid.IntRange(1, 9).Draw(t, "columns"), classes, rapid.SampledFrom([]float64{0.2, 1, 2}).Draw(t, "noise"))
		x.Scale(0.3, x)
		svm := SVM{
			Kernel:       rapid.SampledFrom(VectorKernels(true, DefaultGammas())).Draw(t, "kernel"),
			C:            rapid.SampledFrom(DefaultCosts()).Draw(t, "C"),
			ClassWeights: ClassWeights{Balanced: rapid.Bool().Draw(t, "balanced")},
			Memory:       rapid.SampledFrom([]int64{0, 1}).Draw(t, "memory"),
		}
		bounds := slices.Repeat([]float64{svm.C}, classes)
		for class, count := range labels.Counts(labels.All()) {
			if svm.ClassWeights.Balanced {
				bounds[class] *= float64(len(labels.Of)) / float64(classes*count)
			}
		}
		checkOptimal(t, must(svm.Fit(context.Background(), x, labels)), x, labels, bounds)
	})
}

func TestMoreFreeCoefficientsThanAWorkingSetOrTheCacheHolds(t *testing.T) {
	x, labels := blobs(1, 1500, 4, 2, 2)
	for _, memory := range []int64{0, 1} {
		model := must(SVM{Kernel: Kernel{RBF, 5}, C: 10, Memory: memory}.Fit(t.Context(), x, labels))
		if len(model.Support()) <= maxWorkingSet {
			t.Fatalf("only %d support vectors", len(model.Support()))
		}
		checkOptimal(t, model, x, labels, []float64{10, 10})
	}
}

func TestTwoPointsGiveTheirBisector(t *testing.T) {
	model := must(SVM{C: 100}.Fit(t.Context(), mat.NewDense(2, 1, []float64{1e6 + 1, 1e6 + 5}), Labels{Of: []int{0, 1}, Classes: 2}))
	for x, want := range map[float64]float64{1: 1, 3: 0, 4: -0.5} {
		if got := model.decisions([]float64{1e6 + x})[0]; math.Abs(got-want) > 1e-3 {
			t.Errorf("the decision at %v is %v, want %v", x, got, want)
		}
	}
}

func TestEveryRouteToAKernelGivesTheSameScores(t *testing.T) {
	x, labels := blobs(2, 200, 5, 3, 1.5)
	trial, costs := holdOut(labels, 150), []float64{0.01, 1}
	for _, k := range []Kernel{{Kind: Linear}, {RBF, 0.2}} {
		want := outcomes(t, must(SVMGrid{Kernels: []Kernel{k}, Costs: costs}.Learner(x, labels)), trial)
		for route, learner := range map[string]Learner{
			"no matrix":          must(SVMGrid{Kernels: []Kernel{k}, Costs: costs, Memory: 1}.Learner(x, labels)),
			"one matrix":         must(SVMGrid{Kernels: []Kernel{k}, Costs: costs, Memory: 300_000}.Learner(x, labels)),
			"precomputed":        must(SVMGrid{Kernels: []Kernel{{Kind: Precomputed}}, Costs: costs}.Learner(gram(x, k), labels)),
			"precomputed, cache": must(SVMGrid{Kernels: []Kernel{{Kind: Precomputed}}, Costs: costs, Memory: 1}.Learner(gram(x, k), labels)),
		} {
			for c, got := range outcomes(t, learner, trial) {
				if distance := floats.Distance(got.Scores, want[c].Scores, math.Inf(1)); !(distance < 0.01) {
					t.Errorf("%v, %s, C=%v: scores differ by %v", k, route, costs[c], distance)
				}
			}
		}
	}
}

func TestEqualRowsWeighAsMuchAsNearlyEqualOnes(t *testing.T) {
	distinct, _ := blobs(3, 12, 3, 3, 1)
	_, labels := blobs(4, 600, 1, 3, 1)
	equal, near := mat.NewDense(600, 3, nil), mat.NewDense(600, 3, nil)
	equal.Apply(func(i, j int, _ float64) float64 { return distinct.At((i%7+labels.Of[i]*2)%12, j) }, equal)
	near.Apply(func(i, _ int, v float64) float64 { return v + 1e-9*float64(i) }, equal)
	grid := SVMGrid{Kernels: []Kernel{{RBF, 1}}}
	merged := must(grid.learner(equal, labels))
	if merged.layout.points() > 64 {
		t.Errorf("600 samples of 21 kinds take %d points", merged.layout.points())
	}
	want := outcomes(t, must(grid.Learner(near, labels)), holdOut(labels, 500))
	for c, got := range outcomes(t, merged, holdOut(labels, 500)) {
		if distance := floats.Distance(got.Scores, want[c].Scores, math.Inf(1)); !(distance < 0.02) || got.Capped {
			t.Errorf("cost %d: scores differ by %v, capped %v", c, distance, got.Capped)
		}
	}
}

func TestATestSamplesLabelHasNoSayInItsScores(t *testing.T) {
	noise, labels := blobs(7, 60, 3, 2, 1)
	for i := range labels.Of {
		labels.Of[i] = i % 2
	}
	trial := holdOut(labels, 40)
	flipped := Labels{Of: slices.Clone(labels.Of), Classes: 2}
	for _, sample := range trial.Test {
		flipped.Of[sample] ^= 1
	}
	around := func(offset, spread float64) *mat.Dense {
		var x mat.Dense
		x.Apply(func(_, _ int, v float64) float64 { return offset + spread*v }, noise)
		return &x
	}
	for name, c := range map[string]struct {
		x       *mat.Dense
		kernels []Kernel
	}{
		"equal but for rounding": {around(0.7, 1e-15), nil},
		"a large offset":         {around(1e11, 0.1), []Kernel{{RBF, 10}}},
		"precomputed":            {gram(around(0.7, 1e-15), Kernel{}), []Kernel{{Kind: Precomputed}}},
	} {
		grid := SVMGrid{Kernels: c.kernels}
		want := outcomes(t, must(grid.Learner(c.x, labels)), trial)
		for setting, got := range outcomes(t, must(grid.Learner(c.x, flipped)), trial) {
			if !slices.Equal(got.Classes, want[setting].Classes) {
				t.Errorf("%s, setting %d: predicted %v, and %v with other test labels", name, setting, got.Classes, want[setting].Classes)
				break
			}
		}
	}
}

func TestLargeUnscaledFeaturesAreSolvedExactly(t *testing.T) {
	x, labels := blobs(5, 200, 5, 2, 3)
	x.Scale(100, x)
	checkOptimal(t, must(SVM{C: 10}.Fit(t.Context(), x, labels)), x, labels, []float64{10, 10})
}

func TestAHopelessFitEndsAndSaysSo(t *testing.T) {
	x, labels := blobs(5, 200, 5, 2, 10)
	x.Scale(1e6, x)
	if must(SVM{C: 1000}.Fit(t.Context(), x, labels)).Converged() {
		t.Error("the fit claims to have converged")
	}
}

func TestSVMRefusesBadInput(t *testing.T) {
	x, labels := blobs(6, 10, 2, 2, 1)
	spoilt := mat.DenseCopyOf(x)
	spoilt.Set(3, 1, math.NaN())
	fit := func(s SVM, x *mat.Dense, labels Labels) error {
		_, err := s.Fit(t.Context(), x, labels)
		return err
	}
	for cause, err := range map[string]error{
		"sample 4 has the value NaN in column 2": fit(SVM{}, spoilt, labels),
		"only one class":                         fit(SVM{}, x, Labels{Of: make([]int, 10), Classes: 2}),
		"2 labels for 10":                        fit(SVM{}, x, Labels{Of: []int{0, 1}, Classes: 2}),
		"cost C":                                 fit(SVM{C: -1}, x, labels),
		"gamma":                                  fit(SVM{Kernel: Kernel{Kind: RBF}}, x, labels),
		"square":                                 fit(SVM{Kernel: Kernel{Kind: Precomputed}}, x, labels),
		"class weights":                          fit(SVM{ClassWeights: ClassWeights{Of: []float64{1, 0}}}, x, labels),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (SVM{}).Fit(ctx, x, labels); !errors.Is(err, context.Canceled) {
		t.Errorf("a cancelled fit gave %v", err)
	}
}
