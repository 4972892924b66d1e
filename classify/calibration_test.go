package classify

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestCalibrationRecoversBayesRule(t *testing.T) {
	// Unit normals at ±1, one four times as common: the log odds are 2s + log 4.
	rng := rand.New(rand.NewPCG(1, 0))
	var scores []float64
	labels := Labels{Classes: 2}
	for range 20000 {
		class := rng.IntN(5) / 4
		s := float64(1-2*class) + rng.NormFloat64()
		scores, labels.Of = append(scores, s, -s), append(labels.Of, class)
	}
	calibration := must(Calibrate(scores, labels))
	for _, s := range []float64{-2, -0.5, 0, 1} {
		got, want := must(calibration.Probabilities([]float64{s, -s})), 1/(1+math.Exp(-2*s)/4)
		if math.Abs(got[0]-want) > 0.02 || math.Abs(got[0]+got[1]-1) > 1e-12 {
			t.Errorf("at %v the probabilities are %v, want %v for the first", s, got, want)
		}
	}
}

func TestCalibrationOfFewOrMisleadingScoresStaysModest(t *testing.T) {
	labels := Labels{Of: []int{0, 0, 1, 1}, Classes: 2}
	for flip, want := range map[float64]float64{1: 0.75, -1: 0.5, 0: 0.5} {
		calibration := must(Calibrate([]float64{flip, -flip, flip, -flip, -flip, flip, -flip, flip}, labels))
		if got := must(calibration.Probabilities([]float64{1, -1}))[0]; math.Abs(got-want) > 1e-3 {
			t.Errorf("with scores of %v, the probability is %v, want %v", flip, got, want)
		}
	}
}
