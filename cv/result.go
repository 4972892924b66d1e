package cv

import (
	"errors"
	"math"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heatprint/heatprint/classify"
)

// A Result holds the scores of a cross-validation, as fractions.
type Result struct {
	Protocol   Protocol `json:"protocol"`
	Optimistic bool     `json:"optimistic"`
	Repeats    int      `json:"repeats"`

	// Accuracy and Std are the mean and the sample standard deviation of Folds,
	// the accuracy on each test fold, repeat by repeat.
	Accuracy float64   `json:"accuracy"`
	Std      float64   `json:"std"`
	Folds    []float64 `json:"folds"`

	// Chosen is the setting that was scored on each fold.
	Chosen []classify.Setting `json:"chosen"`

	// Confusion[actual][predicted] counts the predictions of all folds.
	// BalancedAccuracy and MacroF1 follow from it.
	Confusion        [][]int `json:"confusion"`
	BalancedAccuracy float64 `json:"balanced_accuracy"`
	MacroF1          float64 `json:"macro_f1"`

	// ROCAUC is the area under the curve of each class against the rest, averaged
	// over classes and then folds. It is nil if no fold holds two classes.
	ROCAUC *float64 `json:"roc_auc"`

	// Grid has each setting's mean over all folds that were searched.
	Grid []GridScore `json:"grid,omitempty"`

	// Fits counts the models that were fitted, and CappedFits those whose solver
	// stopped at its limit on steps.
	Fits       int `json:"fits"`
	CappedFits int `json:"capped_fits"`

	// TestToTrain is the size of a test fold over that of its training set.
	TestToTrain float64 `json:"test_to_train"`
}

// A GridScore is how one setting did in a search.
type GridScore struct {
	classify.Setting
	Accuracy *float64 `json:"accuracy"` // nil after a failure
	Capped   bool     `json:"capped,omitempty"`
	Failure  string   `json:"failure,omitempty"`
}

func (e *evaluation) result(trials []classify.Trial, outcomes []classify.Outcome, table [][]cell) *Result {
	r := &Result{
		Protocol: e.Protocol, Optimistic: e.Protocol.Optimistic(), Repeats: e.Repeats,
		Fits: e.done, CappedFits: e.capped, Grid: e.grid(table), Confusion: make([][]int, e.labels.Classes),
	}
	for class := range r.Confusion {
		r.Confusion[class] = make([]int, e.labels.Classes)
	}
	pooled := newTally(e.labels.Classes)
	var areas []float64
	tested, trained := 0, 0
	for i, trial := range trials {
		fold := newTally(e.labels.Classes)
		fold.add(e.labels, trial.Test, outcomes[i].Classes)
		pooled.add(e.labels, trial.Test, outcomes[i].Classes)
		r.Folds, r.Chosen = append(r.Folds, fold.score(Accuracy)), append(r.Chosen, e.settings[trial.Setting])
		for k, sample := range trial.Test {
			r.Confusion[e.labels.Of[sample]][outcomes[i].Classes[k]]++
		}
		if area, defined := rocAUC(e.labels, trial.Test, outcomes[i].Scores); defined {
			areas = append(areas, area)
		}
		tested, trained = tested+len(trial.Test), trained+len(trial.Train)
	}
	r.Accuracy, r.TestToTrain = stat.Mean(r.Folds, nil), float64(tested)/float64(trained)
	if len(r.Folds) > 1 {
		r.Std = stat.StdDev(r.Folds, nil)
	}
	r.BalancedAccuracy, r.MacroF1 = pooled.score(BalancedAccuracy), pooled.score(MacroF1)
	if areas != nil {
		r.ROCAUC = new(stat.Mean(areas, nil))
	}
	return r
}

func (e *evaluation) grid(table [][]cell) []GridScore {
	if len(table) == 0 {
		return nil
	}
	grid := make([]GridScore, len(e.settings))
	for i, setting := range e.settings {
		mean := meanCell(table, i)
		grid[i] = GridScore{Setting: setting, Capped: mean.outcome.Capped}
		if mean.outcome.Err != nil {
			grid[i].Failure = mean.outcome.Err.Error()
		} else {
			grid[i].Accuracy = &mean.accuracy
		}
	}
	return grid
}

// An Interval is a mean over folds with its 95% confidence interval.
//
// Folds share most of their training samples, so their scores vary less than
// independent ones would. Following Nadeau and Bengio (2003), the variance of
// the mean of J folds is taken as (1/J + test size / training size) times the
// variance between them, with Student's t for J - 1 degrees of freedom.
type Interval struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// Interval returns the accuracy with its interval. It needs two folds or more.
func (r *Result) Interval() (Interval, error) { return interval(r.Folds, r.TestToTrain) }

// Minus returns r's accuracy less that of another result on the same folds.
func (r *Result) Minus(other *Result) (Interval, error) {
	if len(r.Folds) != len(other.Folds) || r.TestToTrain != other.TestToTrain {
		return Interval{}, errors.New("the results are from different folds")
	}
	differences := make([]float64, len(r.Folds))
	for i := range differences {
		differences[i] = r.Folds[i] - other.Folds[i]
	}
	return interval(differences, r.TestToTrain)
}

func interval(scores []float64, testToTrain float64) (Interval, error) {
	if len(scores) < 2 {
		return Interval{}, errors.New("an interval needs at least two folds")
	}
	folds := float64(len(scores))
	mean, variance := stat.MeanVariance(scores, nil)
	t := distuv.StudentsT{Sigma: 1, Nu: folds - 1}.Quantile(0.975)
	reach := t * math.Sqrt((1/folds+testToTrain)*max(variance, 0))
	return Interval{mean, mean - reach, mean + reach}, nil
}
