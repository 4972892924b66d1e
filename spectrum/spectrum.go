// Package spectrum computes the eigenvalues of a graph's normalized Laplacian,
// and traces of functions of it.
//
// With adjacency matrix A and degrees D, the normalized Laplacian is I - N for
// N = D^-1/2 A D^-1/2, except that an isolated node has eigenvalue 0. Its
// eigenvalues λ lie between 0 and 2, and μ = 1 - λ.
package spectrum

import (
	"math"
	"slices"
)

// A Spectrum answers the questions that the [Needs] of its [Request] named. It
// is immutable.
type Spectrum struct {
	values []float64
}

// Size returns the number of eigenvalues.
func (s *Spectrum) Size() int { return len(s.values) }

// Eigenvalues returns all eigenvalues in rising order, if they were computed.
func (s *Spectrum) Eigenvalues() (values []float64, ok bool) { return slices.Clone(s.values), true }

// Estimated reports whether traces come from random probes.
func (s *Spectrum) Estimated() bool { return false }

// StandardError returns the largest standard error of a needed trace divided
// by Size. It is 0 unless the spectrum is estimated.
func (s *Spectrum) StandardError() float64 { return 0 }

// Lift returns the spectrum with eigenvalues 1 added until there are n.
func (s *Spectrum) Lift(n int) *Spectrum {
	at, _ := slices.BinarySearch(s.values, 1)
	return &Spectrum{slices.Insert(slices.Clone(s.values), at, slices.Repeat([]float64{1}, max(n-s.Size(), 0))...)}
}

// Heat returns the heat trace, the sum of exp(-tλ), at each time.
func (s *Spectrum) Heat(times []float64) []float64 {
	traces := make([]float64, len(times))
	for i, t := range times {
		traces[i] = s.trace(func(x float64) float64 { return math.Exp(-t * x) })
	}
	return traces
}

// Wave returns the wave trace, the sum of cos(tλ), at each time.
func (s *Spectrum) Wave(times []float64) []float64 {
	traces := make([]float64, len(times))
	for i, t := range times {
		traces[i] = s.trace(func(x float64) float64 { return math.Cos(t * x) })
	}
	return traces
}

// PowerSums returns the sums of μ, μ², and so on up to the given order.
func (s *Spectrum) PowerSums(order int) []float64 {
	sums := make([]float64, order)
	for i := range sums {
		sums[i] = s.trace(func(x float64) float64 { return math.Pow(1-x, float64(i+1)) })
	}
	return sums
}

func (s *Spectrum) trace(f func(float64) float64) (sum float64) {
	for _, x := range s.values {
		sum += f(x)
	}
	return sum
}
