package cv

import (
	"context"
	"errors"
	"math"
	"slices"
	"testing"

	"github.com/heatprint/heatprint/classify"
)

// A scripted learner is right on a given share of each test set, or fails where that is NaN.
type scripted struct {
	classify.Learner
	labels classify.Labels
	shares []float64
	runs   [][]classify.Trial
}

func (s *scripted) Settings() (settings []classify.Setting) {
	for i := range s.shares {
		settings = append(settings, classify.Setting{C: float64(i)})
	}
	return settings
}

func (s *scripted) Run(_ context.Context, trials []classify.Trial, report func(classify.Outcome)) error {
	s.runs = append(s.runs, trials)
	for t, trial := range trials {
		for setting, share := range s.shares {
			o := classify.Outcome{Trial: t, Setting: setting, Scores: make([]float64, 2*len(trial.Test)), Capped: share == 0}
			for k, sample := range trial.Test {
				class := s.labels.Of[sample]
				if float64(k) >= math.Round(share*float64(len(trial.Test))) {
					class = 1 - class
				}
				o.Classes, o.Scores[2*k] = append(o.Classes, class), float64(sample)
			}
			if math.IsNaN(share) {
				o.Err = errors.New("it broke")
			}
			if trial.Wants(setting) {
				report(o)
			}
		}
	}
	return nil
}

func evaluate(t *testing.T, plan Plan, shares ...float64) (*Result, *scripted) {
	t.Helper()
	learner := &scripted{labels: sized(50, 50), shares: shares}
	result, err := plan.Evaluate(t.Context(), learner, learner.labels)
	if err != nil {
		t.Fatal(err)
	}
	return result, learner
}

func TestAFailedSettingIsListedAndTheFirstBestWins(t *testing.T) {
	for protocol, folds := range map[Protocol]int{Nested: 10, Flat: 10, Paper: 100} {
		done, total := 0, -1
		r, _ := evaluate(t, Plan{Protocol: protocol, Progress: func(d, n int) { done, total = d, n }}, math.NaN(), 0.6, 0.7, 0.7, 0)
		if math.Abs(r.Accuracy-0.7) > 1e-12 || r.Chosen[0].C != 2 || len(r.Folds) != folds || r.Optimistic != (protocol != Nested) {
			t.Errorf("%s: accuracy %v by %v on %d folds", protocol, r.Accuracy, r.Chosen[0], len(r.Folds))
		}
		if r.Grid[0].Failure != "it broke" || r.Grid[0].Accuracy != nil || !r.Grid[4].Capped || r.CappedFits == 0 || done != total {
			t.Errorf("%s: grid %+v, %d capped, progress %d of %d", protocol, r.Grid, r.CappedFits, done, total)
		}
	}
	broken := &scripted{labels: sized(50, 50), shares: []float64{math.NaN(), math.NaN()}}
	if _, err := (Plan{}).Evaluate(t.Context(), broken, broken.labels); err == nil {
		t.Error("a grid of failures gave a result")
	}
}

func TestNestedSearchesNeverTouchTheirTestFold(t *testing.T) {
	_, learner := evaluate(t, Plan{Repeats: 2}, 0.5, 0.6)
	searches, finals := learner.runs[0], learner.runs[1]
	if len(searches) != 200 || len(finals) != 20 || slices.Equal(finals[0].Test, finals[10].Test) {
		t.Fatalf("%d searches and %d final fits, or repeats that are alike", len(searches), len(finals))
	}
	for i, search := range searches {
		used := slices.Sorted(slices.Values(slices.Concat(search.Train, search.Test)))
		if !slices.Equal(used, finals[i/10].Train) {
			t.Fatalf("search %d uses %v, and its fold trains on %v", i, used, finals[i/10].Train)
		}
	}
}

func TestChooseReturnsEachSamplesHeldOutScores(t *testing.T) {
	learner := &scripted{labels: sized(3, 2), shares: []float64{0, 1}}
	choice, err := Plan{}.Choose(t.Context(), learner, learner.labels)
	if err != nil || choice.Setting != 1 || !slices.Equal(choice.Scores, []float64{0, 0, 1, 0, 2, 0, 3, 0, 4, 0}) {
		t.Errorf("got %+v (%v)", choice, err)
	}
}

func TestMetricsByHand(t *testing.T) {
	labels := classify.Labels{Of: []int{0, 0, 0, 0, 1, 1}, Classes: 4}
	counts := newTally(4)
	counts.add(labels, labels.All(), []int{0, 0, 0, 1, 1, 2})
	for metric, want := range map[Metric]float64{Accuracy: 4. / 6, BalancedAccuracy: (3./4 + 1./2) / 2, MacroF1: (6./7 + 2./4 + 0) / 3} {
		if got := counts.score(metric); math.Abs(got-want) > 1e-15 {
			t.Errorf("%s is %v, want %v", metric, got, want)
		}
	}
	// Of the six pairs of a first and a second class, four are in order and one is tied.
	area, _ := rocAUC(sized(3, 2), []int{0, 1, 2, 3, 4}, []float64{5, -5, 3, -3, 2, -2, 3, -3, 1, -1})
	if math.Abs(area-4.5/6) > 1e-15 {
		t.Errorf("the area is %v, want 0.75", area)
	}
}

func TestIntervalHasNadeauAndBengiosCorrection(t *testing.T) {
	a := &Result{Folds: []float64{0.8, 0.7, 0.9, 0.6, 0.75}, TestToTrain: 0.25}
	b := &Result{Folds: []float64{0.7, 0.7, 0.7, 0.7, 0.7}, TestToTrain: 0.25}
	got, err := a.Minus(b)
	reach := 2.776445 * math.Sqrt((1./5+1./4)*0.0125) // t from a table, for 4 degrees of freedom
	if err != nil || math.Abs(got.Low-(0.05-reach)) > 1e-6 || math.Abs(got.High-(0.05+reach)) > 1e-6 {
		t.Errorf("got %+v (%v), want 0.05 ± %v", got, err, reach)
	}
}
