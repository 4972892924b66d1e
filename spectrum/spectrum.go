// Package spectrum computes the eigenvalues of a graph's normalized Laplacian,
// and traces of functions of it.
//
// With adjacency matrix A and degrees D, the normalized Laplacian is I - N for
// N = D^-1/2 A D^-1/2, except that an isolated node has eigenvalue 0. Its
// eigenvalues λ lie between 0 and 2, and μ = 1 - λ.
//
// [Eigenvalues] and [Decompose] take time that grows as the cube of a
// component's size. Traces do not need them: a [Request] says which traces are
// wanted, and gets them for a graph of any size by the quickest of several ways.
package spectrum

import (
	"math"
	"slices"
)

// A Spectrum answers the questions that the [Needs] of its [Request] named. An
// answer that lies beyond those needs is right or else NaN. A Spectrum is immutable.
//
// Unless it is estimated, each trace is within 1e-9 times Size of the truth.
type Spectrum struct {
	measure
	size int

	complete bool      // the points are the eigenvalues, in rising order
	needs    Needs     // what the measure is good for, if it is not complete
	lowest   []float64 // the smallest positive eigenvalues, if it is not complete

	estimated bool
	variance  float64 // the largest of any needed trace
}

// Size returns the number of eigenvalues.
func (s *Spectrum) Size() int { return s.size }

// Estimated reports whether traces come from random probes.
func (s *Spectrum) Estimated() bool { return s.estimated }

// StandardError returns the largest standard error of a needed trace divided
// by Size. It is 0 unless the spectrum is estimated.
func (s *Spectrum) StandardError() float64 { return math.Sqrt(s.variance) / float64(max(s.size, 1)) }

// Eigenvalues returns all eigenvalues in rising order, if they were computed.
func (s *Spectrum) Eigenvalues() (values []float64, ok bool) {
	if !s.complete {
		return nil, false
	}
	return s.expand(0, s.size), true
}

// expand lists up to count eigenvalues, starting with those at the first point.
func (s *Spectrum) expand(first, count int) []float64 {
	values := make([]float64, 0, count)
	for i := first; i < len(s.points) && len(values) < count; i++ {
		for range min(int(s.weights[i]), count-len(values)) {
			values = append(values, s.points[i])
		}
	}
	return values
}

// Lowest returns the k smallest positive eigenvalues in rising order, or all of
// them if there are fewer.
func (s *Spectrum) Lowest(k int) []float64 {
	switch {
	case s.complete:
		first, _ := slices.BinarySearch(s.points, smallestPositive)
		return s.expand(first, min(k, s.size))
	case k > s.needs.Lowest:
		return slices.Repeat([]float64{math.NaN()}, k)
	}
	return slices.Clone(s.lowest[:min(k, len(s.lowest))])
}

// Lift returns the spectrum with eigenvalues 1 added until there are n.
func (s *Spectrum) Lift(n int) *Spectrum {
	if n <= s.size {
		return s
	}
	lifted, added, at := *s, n-s.size, 0
	if s.complete {
		at, _ = slices.BinarySearch(s.points, 1)
	} else {
		lifted.lowest = append(slices.Repeat([]float64{1}, min(added, s.needs.Lowest)), s.lowest...)
		slices.Sort(lifted.lowest)
	}
	lifted.size = n
	lifted.points = slices.Insert(slices.Clip(s.points), at, 1)
	lifted.weights = slices.Insert(slices.Clip(s.weights), at, float64(added))
	return &lifted
}

// Heat returns the heat trace, the sum of exp(-tλ), at each time t >= 0.
func (s *Spectrum) Heat(times []float64) []float64 {
	return s.only(s.heat(times), func(i int) bool { return 0 <= times[i] && times[i] <= s.needs.HeatTime })
}

// Wave returns the wave trace, the sum of cos(tλ), at each time t.
func (s *Spectrum) Wave(times []float64) []float64 {
	return s.only(s.wave(times), func(i int) bool { return math.Abs(times[i]) <= s.needs.WaveTime })
}

// PowerSums returns the sums of μ, μ², and so on up to the given order.
func (s *Spectrum) PowerSums(order int) []float64 {
	return s.only(s.powerSums(order), func(i int) bool { return i < s.needs.Order })
}

// Density returns how many eigenvalues lie in each of a number of equal bins
// from 0 to 2, after smoothing with the Jackson kernel of degree 4 times bins
// (Weiße et al., The kernel polynomial method, 2006). The counts add up to Size.
// Sharp bins would hang on rounding, since many eigenvalues fall on their edges.
func (s *Spectrum) Density(bins int) []float64 {
	return s.only(s.density(bins), func(int) bool { return bins <= s.needs.Bins })
}

// Entropy returns the von Neumann entropy -Σ p ln p for p = λ / Σ λ, which is 0
// if every eigenvalue is. If the graph was too large for its eigenvalues to be
// computed, it is good to about 1e-4.
func (s *Spectrum) Entropy() float64 {
	sum, logs := s.entropySums()
	if !s.complete && !s.needs.Entropy {
		return math.NaN()
	} else if sum <= 0 {
		return 0
	}
	return max(math.Log(sum)-logs/sum, 0)
}

// only spoils the answers that the measure is not good for.
func (s *Spectrum) only(answers []float64, needed func(i int) bool) []float64 {
	if !s.complete {
		for i := range answers {
			if !needed(i) {
				answers[i] = math.NaN()
			}
		}
	}
	return answers
}
