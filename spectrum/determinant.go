package spectrum

import (
	"context"
	"math"
	"math/cmplx"
	"sync"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// All moments mₖ of a block are in one function of a complex w, |w| < 1:
//
//	log det(I - 2wN + w²I) = -2 Σ mₖ wᵏ / k
//
// so a Fourier transform of its values on a circle gives them. The matrix is
// 2w (zI - N) for z = (w + 1/w) / 2, and its determinant comes from a sparse
// LDLᵀ factorization. Where z is above the real axis every pivot is too, so no
// rows need exchanging, and the points can share one pattern as vector lanes.
// For trees, molecules and meshes that takes little more than linear time.

// A circle is the points w below the real axis; those above are their conjugates.
type circle struct {
	shifts []vec.Complex // z, for each pass
	logs   []complex128  // log 2w, for each point
	roots  []complex128  // of unity, twice as many as the circle has points
	scales []float64     // for each moment
}

// newCircle takes the fewest points that will do. With count points on a circle
// of radius ρ, moment k is mixed with ρ^count of a later one, and its rounding
// error grows by k / ρᵏ.
func (s *series) newCircle() *circle {
	const mixing, rounding, perPass = 1e-10, 1e-15, 2 * lanes
	c := &circle{scales: make([]float64, s.degree+1)}
	count, radius := 0, 0.0
	for passes, noise := (s.degree+perPass-1)/perPass, math.Inf(1); noise > mixing; passes += 1 + passes/8 {
		count, noise = passes*perPass, 0
		radius = math.Pow(mixing, 1/float64(count))
		for k := 1; k <= s.degree; k++ {
			growth := float64(k) / math.Pow(radius, float64(k))
			c.scales[k], noise = -growth/float64(count), math.Hypot(noise, rounding*growth*s.needs.coefficient(k))
		}
	}
	for k := range 2 * count {
		c.roots = append(c.roots, cmplx.Rect(1, math.Pi*float64(k)/float64(count)))
	}
	c.shifts = make([]vec.Complex, count/perPass)
	for point := range count / 2 {
		w := complex(radius, 0) * cmplx.Conj(c.roots[2*point+1])
		z, shift := (w+1/w)/2, &c.shifts[point/lanes]
		shift[0][point%lanes], shift[1][point%lanes] = real(z), imag(z)
		c.logs = append(c.logs, cmplx.Log(2*w))
	}
	return c
}

// moments returns those of a block of n rows from log det(zI - N) at each point.
func (c *circle) moments(logs []complex128, n float64) []float64 {
	moments := make([]float64, len(c.scales))
	for point, log := range logs {
		log += complex(n, 0) * c.logs[point]
		for k, root := 0, 0; k < len(moments); k++ {
			moments[k] += real(log)*real(c.roots[root]) - imag(log)*imag(c.roots[root])
			if root += 2*point + 1; root >= len(c.roots) {
				root -= len(c.roots)
			}
		}
	}
	floats.Mul(moments, c.scales)
	moments[0] = n
	return moments
}

// passes is the least number of factorizations that the moments take.
func (s *series) passes() cost { return cost(s.degree) / (2 * lanes) }

// leastMomentsCost is what moments cost even for a tree.
func (j job) leastMomentsCost() cost {
	return 4*cost(j.degree*j.degree) + cost(j.size())*columnCost(1, j.passes())
}

// columnCost is the cost of ordering and factorizing a column with this many
// entries below the diagonal.
func columnCost(entries int, passes cost) cost {
	c := cost(entries)
	return 40 + c*(30+2*c) + passes*(20+c*(15+1.2*c))
}

var factorizations = sync.Pool{New: func() any { return new(factorization) }}

// byDeterminants returns the moments of the block's positive eigenvalues, or
// nil if that would cost more than budget.
func (j job) byDeterminants(ctx context.Context, budget cost) ([]float64, error) {
	f, c := factorizations.Get().(*factorization), j.circle()
	defer factorizations.Put(f)
	if !f.find(ctx, j.block, budget, func(entries int) cost { return columnCost(entries, cost(len(c.shifts))) }) {
		return nil, ctx.Err()
	}
	f.layOut(j.block)

	logs := make([]complex128, len(c.logs))
	err := parallel.For(ctx, len(c.shifts), func(pass int) error {
		part, err := f.logDeterminants(ctx, &c.shifts[pass])
		copy(logs[pass*lanes:], part[:])
		return err
	})
	return withoutZero(c.moments(logs, float64(j.size()))), err
}

// withoutZero takes a block's eigenvalue 0 out of its moments. It is known
// exactly, and it is all that is left of the heat trace at late times.
func withoutZero(moments []float64) []float64 {
	for k := range moments {
		moments[k]--
	}
	return moments
}
