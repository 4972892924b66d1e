package spectrum

import (
	"math"
	"math/cmplx"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/vec"
)

// A measure gives the trace of a function f of the Laplacian as the sum of
// weights[i] * f(points[i]). Its points are eigenvalues with their counts, or
// those of a quadrature rule, or some of each.
type measure struct{ points, weights []float64 }

// counted returns the measure of eigenvalues in rising order, with room for more
// points.
func counted(values []float64, room int) measure {
	points := make([]float64, 0, len(values)+room)
	weights := make([]float64, 0, len(values)+room)
	for i, x := range values {
		if i == 0 || x != values[i-1] {
			points, weights = append(points, x), append(weights, 0)
		}
		weights[len(weights)-1]++
	}
	return measure{points, weights}
}

func (m measure) heat(times []float64) []float64 {
	traces := make([]float64, len(times))
	for i, x := range m.points {
		vec.AddExp(m.weights[i], -x, times, traces)
	}
	return traces
}

func (m measure) wave(times []float64) []float64 {
	traces := make([]float64, len(times))
	for i, x := range m.points {
		vec.AddCos(m.weights[i], x, times, traces)
	}
	return traces
}

func (m measure) powerSums(order int) []float64 {
	sums, terms := make([]float64, order), slices.Clone(m.weights)
	for k := range sums {
		for i, x := range m.points {
			terms[i] *= 1 - x
		}
		sums[k] = floats.Sum(terms)
	}
	return sums
}

// chebyshevSums returns the traces of the Chebyshev polynomials of μ, from
// degree 0 up.
func (m measure) chebyshevSums(degree int) []float64 {
	sums, now, before := make([]float64, degree+1), slices.Clone(m.weights), slices.Clone(m.weights)
	for i, x := range m.points {
		before[i] *= 1 - x // T₋₁ = T₁
	}
	for k := range sums {
		sums[k] = floats.Sum(now)
		for i, x := range m.points {
			before[i] = 2*(1-x)*now[i] - before[i]
		}
		now, before = before, now
	}
	return sums
}

// degreePerBin makes the smoothing of the density, at its widest, about 0.4 of a bin.
const degreePerBin = 4

func (m measure) density(bins int) []float64 {
	// With μ = cos θ, the smoothed count up to θ is a θ + Σ series[k] sin kθ.
	series := m.chebyshevSums(degreePerBin * bins)
	step := math.Pi / float64(len(series)+1)
	turn, phase := cmplx.Rect(1, step), complex(1, 0)
	for k := 1; k < len(series); k++ {
		phase *= turn
		jackson := (float64(len(series)+1-k)*real(phase) + imag(phase)*real(turn)/imag(turn)) / float64(len(series)+1)
		series[k] *= 2 * jackson / float64(k)
	}
	counts, below := make([]float64, bins), 0.0
	for bin := range counts {
		mu := 1 - 2*float64(bin+1)/float64(bins)
		upTo, sin, before := series[0]*math.Acos(mu), math.Sqrt(1-mu*mu), 0.0
		for _, term := range series[1:] {
			upTo += term * sin
			sin, before = 2*mu*sin-before, sin
		}
		counts[bin], below = (upTo-below)/math.Pi, upTo
	}
	return counts
}

// entropySums returns the sums of λ and of λ ln λ.
func (m measure) entropySums() (sum, logs float64) {
	for i, x := range m.points {
		if x > 0 {
			sum += m.weights[i] * x
			logs += m.weights[i] * x * math.Log(x)
		}
	}
	return sum, logs
}

// sample returns enough of the needed traces to judge the error of all.
func (m measure) sample(needs Needs) []float64 {
	var heatTimes []float64
	for t := needs.HeatTime; t > min(needs.HeatTime/2, 0.1); t /= 1.2 {
		heatTimes = append(heatTimes, t)
	}
	traces := slices.Concat(m.heat(heatTimes), m.powerSums(needs.Order), m.density(needs.Bins))
	if needs.WaveTime > 0 {
		traces = append(traces, m.wave(floats.Span(make([]float64, 2+int(8*needs.WaveTime)), 0, needs.WaveTime))...)
	}
	if needs.Entropy {
		_, logs := m.entropySums()
		traces = append(traces, logs)
	}
	return traces
}
