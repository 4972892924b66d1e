package spectrum

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/heatprint/heatprint/internal/vec"
)

// The moments of a block are the traces of the Chebyshev polynomials T₀(N),
// T₁(N) and so on. They give the trace of any function that a short series in
// those polynomials approximates, with no need for eigenvalues.

const (
	maxDegree     = 2048
	truncation    = 5e-10 // the most that the dropped terms of a series add up to
	entropyDegree = 128
)

// A series holds what follows from the needs alone.
type series struct {
	needs  Needs
	degree int // of the last moment; even; above maxDegree if moments cannot serve
	points []float64

	cosines func() []float64 // row j turns moments into the weight of points[j]
	circle  func() *circle
}

// lastSeries spares a set of graphs from working out the same series for each.
var lastSeries atomic.Pointer[series]

func seriesFor(needs Needs) *series {
	if s := lastSeries.Load(); s != nil && s.needs == needs {
		return s
	}
	s := &series{needs: needs, degree: needs.degree()}
	s.points = make([]float64, s.degree+1)
	angle := func(j int) float64 { return math.Pi * (float64(j) + 0.5) / float64(len(s.points)) }
	for j := range s.points {
		s.points[j] = 1 - math.Cos(angle(j))
	}
	s.cosines = sync.OnceValue(func() []float64 {
		count := len(s.points)
		table := make([]float64, 0, count*count)
		for j := range count {
			table = append(table, 1/float64(count))
			for k := 1; k < count; k++ {
				table = append(table, 2*math.Cos(float64(k)*angle(j))/float64(count))
			}
		}
		return table
	})
	s.circle = sync.OnceValue(s.newCircle)
	lastSeries.Store(s)
	return s
}

// quadrature returns the measure on Chebyshev points that has these moments.
func (s *series) quadrature(moments []float64) measure {
	weights, cosines := make([]float64, len(s.points)), s.cosines()
	for j := range weights {
		weights[j] = vec.Dot(moments, cosines[j*len(moments):])
	}
	return measure{s.points, weights}
}

func (n Needs) degree() int {
	if n.HeatTime > maxDegree*maxDegree || n.coefficient(maxDegree+1) > truncation {
		return maxDegree + 2
	}
	last := 4
	for n.coefficient(last) > truncation/1e6 {
		last *= 2
	}
	for tail := 0.0; last > 4; last-- {
		if tail += n.coefficient(last); tail > truncation {
			break
		}
	}
	return last + last%2
}

// coefficient bounds the size of term k >= 1 in the series of any needed function.
func (n Needs) coefficient(k int) float64 {
	order, bound := float64(k), 0.0
	if t := n.HeatTime; t > 0 { // Debye's form of 2 exp(-t) Iₖ(t)
		r := math.Hypot(t, order)
		bound = 2 * math.Exp(order*order/(r+t)-order*math.Asinh(order/t)) / math.Sqrt(2*math.Pi*r)
	}
	if t := n.WaveTime; t > 0 { // 2 |Jₖ(t)|, by Landau's bound and by the first term of its series
		logFactorial, _ := math.Lgamma(order + 1)
		bound = max(bound, 2*min(0.675/math.Cbrt(order), math.Exp(order*math.Log(t/2)-logFactorial)))
	}
	if k <= n.Order { // Hoeffding's bound on a binomial term
		bound = max(bound, 2*math.Exp(-order*order/float64(n.Order)/2))
	}
	if (k-1)/degreePerBin < n.Bins {
		bound = max(bound, 2/order)
	}
	if n.Entropy && k <= entropyDegree {
		bound = max(bound, 4/(order*order*order))
	}
	return bound
}
