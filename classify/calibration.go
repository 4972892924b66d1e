package classify

import (
	"errors"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/optimize"
	"gonum.org/v1/gonum/stat"
)

// A Calibration turns a model's scores into probabilities, in proportion to
// exp(Sharpness × score + Offsets[class]). For two classes that is Platt's sigmoid.
type Calibration struct {
	Sharpness float64   `json:"sharpness"`
	Offsets   []float64 `json:"offsets"`
}

// Calibrate fits a calibration by maximum likelihood. scores has a row for each
// sample, which must come from a model that was not trained on that sample.
//
// As Platt (1999) does, it aims at (n+1)/(n+2) for a sample's own class of n
// samples, so that separable classes do not give probabilities of 0 and 1.
func Calibrate(scores []float64, labels Labels) (Calibration, error) {
	samples, classes := len(labels.Of), labels.Classes
	if err := labels.Check(samples); err != nil {
		return Calibration{}, err
	}
	if err := checkSample(scores, samples*classes); err != nil {
		return Calibration{}, fmt.Errorf("calibrating: %w", err)
	}
	counts, spread := labels.Counts(labels.All()), stat.StdDev(scores, nil)+1e-9
	unpack := func(x []float64) Calibration { return Calibration{x[0] / spread, x[1:]} }

	logs := make([]float64, classes)
	crossEntropy := func(gradient, x []float64) (loss float64) {
		clear(gradient)
		for sample, own := range labels.Of {
			row, doubt := scores[sample*classes:][:classes], 1/float64(counts[own]+2)
			unpack(x).logProbabilities(logs, row)
			for class, logP := range logs {
				target := doubt / float64(classes-1)
				if class == own {
					target = 1 - doubt
				}
				excess := (math.Exp(logP) - target) / float64(samples)
				loss -= target * logP / float64(samples)
				gradient[0] += excess * row[class] / spread
				gradient[1+class] += excess
			}
		}
		return loss
	}
	unused := make([]float64, 1+classes)
	problem := optimize.Problem{
		Func: func(x []float64) float64 { return crossEntropy(unused, x) },
		Grad: func(gradient, x []float64) { crossEntropy(gradient, x) },
	}
	result, err := optimize.Minimize(problem, make([]float64, 1+classes), &optimize.Settings{GradientThreshold: 1e-6}, &optimize.LBFGS{})
	if err != nil && !errors.Is(err, optimize.ErrNoProgress) && !errors.Is(err, optimize.ErrLinesearcherFailure) {
		return Calibration{}, fmt.Errorf("calibrating: %w", err)
	}
	if result.X[0] < 0 { // scores that mislead by chance say nothing: fall back on the classes' shares
		result.X[0] = 0
		for class, count := range counts {
			result.X[1+class] = math.Log(float64(count + 1))
		}
	}
	return unpack(result.X), nil
}

// Probabilities returns each class's probability, given a sample's scores.
func (c Calibration) Probabilities(scores []float64) ([]float64, error) {
	if err := checkSample(scores, len(c.Offsets)); err != nil {
		return nil, err
	}
	probabilities := make([]float64, len(scores))
	c.logProbabilities(probabilities, scores)
	for class, logP := range probabilities {
		probabilities[class] = math.Exp(logP)
	}
	return probabilities, nil
}

func (c Calibration) logProbabilities(dst, scores []float64) {
	floats.AddScaledTo(dst, c.Offsets, c.Sharpness, scores)
	floats.AddConst(-floats.LogSumExp(dst), dst)
}
