package experiment

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/spectrum"
)

// maxCurves is the most classes that Curves cover.
const maxCurves = 8

// curveHorizon is the latest time of [Curves].
const curveHorizon = 100

// Curves hold each class's mean heat trace, divided by the number of nodes.
type Curves struct {
	Times  []float64   `json:"times"`
	Traces [][]float64 `json:"traces"` // by class, for the first 8
}

// curvesOf averages traces at six times a decade, from 0.01 up to the horizon
// or as far as all spectra go.
func curvesOf(ctx context.Context, spectra []*spectrum.Spectrum, labels classify.Labels) (Curves, error) {
	var c Curves
	for step := -12; step <= 12; step++ {
		c.Times = append(c.Times, min(math.Pow(10, float64(step)/6), curveHorizon))
	}
	traces := make([][]float64, len(spectra))
	err := parallel.For(ctx, len(spectra), func(i int) error {
		traces[i] = spectra[i].Heat(c.Times)
		return nil
	})
	if err != nil {
		return Curves{}, err
	}
	for _, trace := range traces {
		if end := slices.IndexFunc(trace, math.IsNaN); end >= 0 {
			c.Times = c.Times[:min(end, len(c.Times))]
		}
	}
	counts := labels.Counts(labels.All())
	for range min(labels.Classes, maxCurves) {
		c.Traces = append(c.Traces, make([]float64, len(c.Times)))
	}
	for i, class := range labels.Of {
		if class < maxCurves {
			floats.AddScaled(c.Traces[class], 1/(float64(spectra[i].Size())*float64(counts[class])), traces[i][:len(c.Times)])
		}
	}
	return c, nil
}

// fallsShort reports whether a spectrum cannot give the whole of a curve.
func fallsShort(s *spectrum.Spectrum) bool {
	return s == nil || math.IsNaN(s.Heat([]float64{curveHorizon})[0])
}
