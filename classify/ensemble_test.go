package classify

import (
	"context"
	"encoding/json"
	"math"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// gramOf is an RBF kernel on the rows of hidden.
func gramOf(hidden *mat.Dense, gamma float64) Gram {
	return func(_ context.Context, references []int) (func([]float64, int), error) {
		return func(dst []float64, sample int) {
			for k, reference := range references {
				dst[k] = Kernel{RBF, gamma}.between(hidden.RawRowView(sample), hidden.RawRowView(reference))
			}
		}, nil
	}
}

func thirds(train []int) []Trial {
	folds := make([]Trial, 3)
	for f := range folds {
		for i := range train {
			if i%3 == f {
				folds[f].Test = append(folds[f].Test, i)
			} else {
				folds[f].Train = append(folds[f].Train, i)
			}
		}
	}
	return folds
}

// gramLearners make each kind of learner that takes grams. Depth is the RBF's gamma, in tenths.
var gramLearners = map[string]func(x, hidden *mat.Dense, labels Labels) (learner Learner, vectors bool){
	"grams": func(_, hidden *mat.Dense, labels Labels) (Learner, bool) {
		return mixtureOf(nil, hidden, labels), false
	},
	"mixed": func(x, hidden *mat.Dense, labels Labels) (Learner, bool) { return mixtureOf(x, hidden, labels), true },
	"ensemble": func(x, hidden *mat.Dense, labels Labels) (Learner, bool) {
		return must(Ensemble{Folds: thirds}.Learner(x, gramsAt(hidden, 0), labels)), true
	},
}

func gramsAt(hidden *mat.Dense, depth int) []Gram {
	return []Gram{gramOf(hidden, 0.1+float64(depth)/10), gramOf(hidden, 1)}
}

func mixtureOf(x, hidden *mat.Dense, labels Labels) Learner {
	return must(Mixture{Depths: []int{0, 3}, Costs: []float64{1, 10}}.Learner(x, func(depth int) []Gram { return gramsAt(hidden, depth) }, labels))
}

// halves splits the columns of some blobs into vectors and what the grams see.
func halves(samples, classes int) (x, hidden *mat.Dense, labels Labels) {
	both, labels := blobs(5, samples, 8, classes, 1.3)
	return mat.DenseCopyOf(both.Slice(0, samples, 0, 4)), mat.DenseCopyOf(both.Slice(0, samples, 4, 8)), labels
}

func TestAGramTrialIsAStoredFitOnItsTrainingSamplesAlone(t *testing.T) {
	const train = 70
	x, hidden, labels := halves(100, 3)
	for name, newLearner := range gramLearners {
		whole, vectors := newLearner(x, hidden, labels)
		part, _ := newLearner(mat.DenseCopyOf(x.Slice(0, train, 0, 4)), hidden, Labels{Of: labels.Of[:train], Classes: 3})
		for setting, o := range outcomes(t, whole, holdOut(labels, train)) {
			fitted := must(part.Fit(t.Context(), setting)).(GramModel)
			var stored Stored
			if err := json.Unmarshal(must(json.Marshal(Stored{fitted})), &stored); err != nil {
				t.Fatal(err)
			}
			for k := range o.Classes {
				var sample []float64
				if vectors {
					sample = mat.Row(nil, train+k, x)
				}
				for _, gram := range gramsAt(hidden, whole.Settings()[setting].Depth) {
					values := make([]float64, train)
					must(gram(t.Context(), fitted.References()))(values, train+k)
					sample = append(sample, values...)
				}
				_, before, errBefore := fitted.Predict(sample)
				_, after, errAfter := stored.Predict(sample)
				if errBefore != nil || errAfter != nil || !slices.Equal(before, after) || !floats.EqualApprox(before, o.Scores[3*k:][:3], 0.01) {
					t.Fatalf("%s, setting %d: the trial gave %v, the fit %v (%v) and its copy %v (%v)", name, setting, o.Scores[3*k:][:3], before, errBefore, after, errAfter)
				}
			}
		}
	}
}

func TestGramOutcomesDoNotDependOnCores(t *testing.T) {
	x, hidden, labels := halves(90, 2)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for name, newLearner := range gramLearners {
		learner, _ := newLearner(x, hidden, labels)
		runtime.GOMAXPROCS(1)
		one := outcomes(t, learner, holdOut(labels, 70))
		runtime.GOMAXPROCS(4)
		for setting, o := range outcomes(t, learner, holdOut(labels, 70)) {
			if !slices.Equal(o.Scores, one[setting].Scores) {
				t.Errorf("%s, setting %d: the scores differ", name, setting)
			}
		}
	}
}

func TestRankKernelMatchesItsDefinition(t *testing.T) {
	const samples, references = 45, 37
	x, labels := blobs(2, samples, 3, 2, 1)
	for i := range samples {
		x.Set(i, 0, math.Round(x.At(i, 0))) // ties
		x.Set(i, 1, float64(i/references))  // constant among the references
	}
	ranks := mat.NewDense(samples, 2, nil)
	ranks.Apply(func(i, j int, rank float64) float64 {
		for r := range references {
			if own, other := x.At(i, 2*j), x.At(r, 2*j); other < own {
				rank++
			} else if other == own {
				rank += 0.5
			}
		}
		return rank
	}, ranks)
	squared := func(i, j int) float64 {
		return math.Pow(floats.Distance(ranks.RawRowView(i), ranks.RawRowView(j), 2), 2)
	}
	mean := 0.0
	for pair := range references * references {
		mean += squared(pair/references, pair%references) / (references * references)
	}

	k, _ := newRankKernel(x, labels.All()[:references])
	var matrix square
	if err := inPanels(k.rankRows(x, labels.All())).fill(t.Context(), &matrix, k.fromDistances); err != nil {
		t.Fatal(err)
	}
	for i := range samples {
		row := k.compare(k.rank(x.RawRowView(i)))
		for j := range samples {
			want := math.Exp(-2 * squared(i, j) / mean)
			if math.Abs(float64(matrix.row(i)[j])-want) > 1e-5 || j < references && row[j] != float64(matrix.row(i)[j]) {
				t.Fatalf("the value at %d, %d is %v, want %v", i, j, float64(matrix.row(i)[j]), want)
			}
		}
	}
}

func TestEnsembleFollowsTheMemberThatKnows(t *testing.T) {
	telling, labels := blobs(3, 300, 4, 3, 0.2)
	noise, _ := blobs(4, 300, 4, 1, 1)
	for name, c := range map[string][2]*mat.Dense{"vectors": {telling, noise}, "gram": {noise, telling}} {
		learner := must(Ensemble{Folds: thirds}.Learner(c[0], []Gram{gramOf(c[1], 0.5), gramOf(noise, 2)}, labels))
		if got := outcomes(t, learner, holdOut(labels, 200))[0].Classes; !slices.Equal(got, labels.Of[200:]) {
			t.Errorf("with telling %s, the classes are %v, want %v", name, got, labels.Of[200:])
		}
		if w := must(learner.Fit(t.Context(), 0)).(*ensembleModel).Weights; w[1] > slices.Max(w)/2 {
			t.Errorf("with telling %s, the weights are %v, and the second member knows nothing", name, w)
		}
	}
}

func TestEnsembleTakesDegenerateTrainingSets(t *testing.T) {
	same, labels := mat.NewDense(9, 2, nil), Labels{Of: []int{1, 1, 1, 1, 1, 0, 1, 2, 2}, Classes: 3}
	for _, folds := range []func([]int) []Trial{nil, thirds} {
		learner := must(Ensemble{Folds: folds}.Learner(same, []Gram{gramOf(same, 1)}, labels))
		for _, train := range []int{1, 5, 7} {
			if got := outcomes(t, learner, holdOut(labels, train))[0].Classes; slices.Min(got) != 1 || slices.Max(got) != 1 {
				t.Errorf("trained on %d equal samples, it predicts %v, want the commonest class", train, got)
			}
		}
	}
}

func TestALargeTrainingSetIsSampledByClass(t *testing.T) {
	labels := Labels{Of: make([]int, 4*maxReferences), Classes: 3}
	for i := range maxReferences {
		labels.Of[i] = 1
	}
	labels.Of[0] = 2
	chosen := ensembleLearner{labels: labels}.references(labels.All())
	counts := labels.Counts(chosen)
	if len(slices.Compact(chosen)) != maxReferences || counts[2] != 1 || math.Abs(float64(counts[1])-maxReferences/4) > 1 {
		t.Errorf("the classes have %v references", counts)
	}
}
