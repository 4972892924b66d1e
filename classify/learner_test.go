package classify

import (
	"encoding/json"
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// eachMaker runs a test that every learner must pass.
func eachMaker(t *testing.T, test func(t *testing.T, maker Maker)) {
	svm := SVMGrid{Kernels: VectorKernels(true, []float64{0.3}), Costs: []float64{0.1, 1}}
	for name, maker := range map[string]Maker{
		"svm":    svm,
		"scaled": Scaled{svm},
		"forest": Forest{Trees: 30, MinLeaves: []int{1, 4}, ClassWeights: ClassWeights{Balanced: true}},
	} {
		t.Run(name, func(t *testing.T) { test(t, maker) })
	}
}

func TestLearnersSeparateDistantClasses(t *testing.T) {
	x, labels := blobs(1, 200, 6, 4, 0.1)
	eachMaker(t, func(t *testing.T, maker Maker) {
		for _, o := range outcomes(t, must(maker.Learner(x, labels)), holdOut(labels, 150)) {
			if !slices.Equal(o.Classes, labels.Of[150:]) {
				t.Errorf("setting %d predicts %v, want %v", o.Setting, o.Classes, labels.Of[150:])
			}
		}
	})
}

func TestATrialIsAFitOnItsTrainingSamplesAlone(t *testing.T) {
	x, labels := blobs(2, 160, 5, 3, 1.5)
	x.Set(159, 0, 40) // an outlier, which would shift any scaling that saw it
	eachMaker(t, func(t *testing.T, maker Maker) {
		alone := must(maker.Learner(x.Slice(0, 120, 0, 5), Labels{Of: labels.Of[:120], Classes: 3}))
		for setting, o := range outcomes(t, must(maker.Learner(x, labels)), holdOut(labels, 120)) {
			model := must(alone.Fit(t.Context(), setting))
			for k, want := range o.Classes {
				class, scores, err := model.Predict(x.RawRowView(120 + k))
				if err != nil || class != want || !floats.EqualApprox(scores, o.Scores[3*k:][:3], 1e-3) {
					t.Fatalf("setting %d, sample %d: class %d with %v (%v), and the trial has %d with %v", setting, k, class, scores, err, want, o.Scores[3*k:][:3])
				}
			}
		}
	})
}

func TestOutcomesDependNeitherOnCoresNorOnOtherSettings(t *testing.T) {
	x, labels := blobs(3, 150, 4, 3, 1.5)
	eachMaker(t, func(t *testing.T, maker Maker) {
		learner, trial := must(maker.Learner(x, labels)), holdOut(labels, 100)
		defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
		want := outcomes(t, learner, trial)
		runtime.GOMAXPROCS(3)
		for trial.Setting = range want {
			if got := outcomes(t, learner, trial)[trial.Setting]; !reflect.DeepEqual(got, want[trial.Setting]) {
				t.Errorf("setting %d changed", trial.Setting)
			}
		}
	})
}

func TestClassesMissingFromTrainingAreNeverPredicted(t *testing.T) {
	x, labels := blobs(4, 30, 2, 3, 1)
	eachMaker(t, func(t *testing.T, maker Maker) {
		for _, train := range [][]int{{1}, {1, 2}} {
			for _, o := range outcomes(t, must(maker.Learner(x, labels)), Trial{train, labels.All()[3:], EverySetting}) {
				if o.Err != nil || math.IsInf(floats.Sum(o.Scores), 0) || slices.ContainsFunc(o.Classes, func(c int) bool { return !slices.Contains(train, c) }) {
					t.Errorf("trained on classes %v: %+v", train, o)
				}
			}
		}
	})
}

func TestStoredModelsPredictExactlyAsBefore(t *testing.T) {
	x, labels := blobs(5, 80, 3, 3, 1.5)
	fresh, _ := blobs(6, 40, 3, 3, 2)
	eachMaker(t, func(t *testing.T, maker Maker) {
		model := must(must(maker.Learner(x, labels)).Fit(t.Context(), 1))
		var back Stored
		if err := json.Unmarshal(must(json.Marshal(Stored{model})), &back); err != nil {
			t.Fatal(err)
		}
		for i := range 40 {
			_, want, _ := model.Predict(fresh.RawRowView(i))
			if _, got, err := back.Predict(fresh.RawRowView(i)); err != nil || !slices.Equal(got, want) {
				t.Fatalf("scores %v (%v), want %v", got, err, want)
			}
		}
		for _, sample := range [][]float64{{1, 2}, {1, 2, math.Inf(1)}} {
			if _, _, err := model.Predict(sample); err == nil {
				t.Errorf("the sample %v was accepted", sample)
			}
		}
	})
}

func TestDamagedModelsAreRefused(t *testing.T) {
	for _, text := range []string{
		`{}`, `{"perceptron":{}}`, `{"svm":{}}`, `{"svm":null}`, `{"forest":null}`, `{"scaled":{"mean":[0],"deviation":[1]}}`,
		`{"svm":{"classes":2,"columns":1,"machines":[{"classes":[0,1],"terms":[0],"coefficients":[1]}]}}`,
		`{"forest":{"classes":2,"columns":1,"trees":[{"column":[0],"threshold":[0],"next":[0]}]}}`,
	} {
		if err := json.Unmarshal([]byte(text), new(Stored)); err == nil {
			t.Errorf("%s was accepted", text)
		}
	}
}

func TestScalingUndoesAChangeOfUnits(t *testing.T) {
	x, labels := blobs(7, 120, 3, 2, 1.5)
	var other mat.Dense
	other.Apply(func(_, j int, v float64) float64 { return 5 + v*math.Pow(1000, float64(j-1)) }, x)
	maker := Scaled{SVMGrid{Kernels: []Kernel{{RBF, 0.5}}, Costs: []float64{1}}}
	want := outcomes(t, must(maker.Learner(x, labels)), holdOut(labels, 90))[0]
	if got := outcomes(t, must(maker.Learner(&other, labels)), holdOut(labels, 90))[0]; !floats.EqualApprox(got.Scores, want.Scores, 5e-3) {
		t.Errorf("scores %v, want %v", got.Scores, want.Scores)
	}
}
