package cv

import (
	"slices"

	"gonum.org/v1/gonum/integrate"
	"gonum.org/v1/gonum/stat"

	"github.com/heatprint/heatprint/classify"
)

// A Metric scores predicted classes from 0 to 1.
type Metric string

const (
	// Accuracy is the share of right predictions.
	Accuracy Metric = "accuracy"

	// BalancedAccuracy is the mean recall of the classes that were tested.
	BalancedAccuracy Metric = "balanced-accuracy"

	// MacroF1 is the mean F1 score of the classes that were tested or predicted.
	MacroF1 Metric = "macro-f1"
)

// A tally counts predictions, class by class.
type tally []struct{ actual, predicted, right float64 }

func newTally(classes int) tally { return make(tally, classes) }

func (t tally) add(labels classify.Labels, test, predicted []int) {
	for k, sample := range test {
		actual := labels.Of[sample]
		t[actual].actual++
		t[predicted[k]].predicted++
		if predicted[k] == actual {
			t[actual].right++
		}
	}
}

func (t tally) score(metric Metric) float64 {
	var sum, count float64
	for _, class := range t {
		switch {
		case metric == Accuracy:
			sum, count = sum+class.right, count+class.actual
		case metric == BalancedAccuracy && class.actual > 0:
			sum, count = sum+class.right/class.actual, count+1
		case metric == MacroF1 && class.actual+class.predicted > 0:
			sum, count = sum+2*class.right/(class.actual+class.predicted), count+1
		}
	}
	return sum / count
}

// rocAUC returns the mean area under the ROC curve of each tested class against
// the rest. It is not defined if only one class was tested.
func rocAUC(labels classify.Labels, test []int, scores []float64) (area float64, defined bool) {
	var areas []float64
	column, positive := make([]float64, len(test)), make([]bool, len(test))
	for class := range labels.Classes {
		for k, sample := range test {
			column[k], positive[k] = scores[k*labels.Classes+class], labels.Of[sample] == class
		}
		if slices.Contains(positive, true) && slices.Contains(positive, false) {
			stat.SortWeightedLabeled(column, positive, nil)
			truePositive, falsePositive, _ := stat.ROC(nil, column, positive, nil)
			areas = append(areas, integrate.Trapezoidal(falsePositive, truePositive))
		}
	}
	return stat.Mean(areas, nil), areas != nil
}
