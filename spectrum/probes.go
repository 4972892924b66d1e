package spectrum

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// confidence is the chance that an estimate is not too high by its tolerance,
// and likewise too low.
const confidence = 0.9985

// Exact moments may take this share of the work that the probes still need.
const walksShare, maxKnownDegree = 0.15, 12

// byProbes estimates the moments of the block's positive eigenvalues as the mean
// of xᵀ Tₖ(N) x over vectors x of random signs (Hutchinson, 1989). It adds
// probes until the tolerance is met, or turns exact if that is less work.
func (j job) byProbes(ctx context.Context) (part, error) {
	n, rng, null, known := j.size(), seed.Rand(j.seed), j.nullVector(), j.firstMoments()
	x, y := make([]vec.Bundle, n), make([]vec.Bundle, n)
	var probes [][]float64
	for wanted := lanes; ; {
		for len(probes) < wanted {
			randomSigns(x, rng)
			deflate(x, null)
			forms, err := j.forms(ctx, x, y, span{0, n})
			if err != nil {
				return part{}, err
			}
			probes = append(probes, forms[:]...)
		}
		estimate, count := j.estimate(probes, known), float64(len(probes))
		quantile := func(count float64) float64 { return distuv.StudentsT{Sigma: 1, Nu: count - 1}.Quantile(confidence) }
		excess := estimate.variance / (j.tolerance * j.tolerance)
		if math.Sqrt(excess)*quantile(count) <= 1 {
			return estimate, nil
		}

		needed := count * excess * math.Pow(quantile(1e6), 2)
		work := cost(needed) / lanes * cost(j.degree/2) * j.productCost(span{0, n})
		exact := j.unitVectorsCost()
		if min(work, exact) > maxCost {
			return part{}, fmt.Errorf("traces of a component with %d nodes would take hours at this tolerance: raise it", n)
		}
		// Each further moment that is known takes its part out of the variance.
		if degree := len(known) + 1; degree <= min(j.degree/2, maxKnownDegree) && j.walksFit(degree, walksShare*min(work, exact)) {
			var err error
			if known, err = j.byWalks(ctx, degree); err != nil {
				return part{}, err
			}
			continue
		}
		if exact < work {
			j.budget = maxCost
			return j.traces(ctx)
		}
		// The variance of a few probes is rough, so go only half of the way.
		wanted = max(len(probes)+1, int((count+needed)/2))
	}
}

func randomSigns(x []vec.Bundle, rng *rand.Rand) {
	for i := range x {
		bits := rng.Uint64()
		for lane := range lanes {
			x[i][lane] = float64(int(bits>>lane&1)*2 - 1)
		}
	}
}

// deflate takes from each lane of x its part along a unit vector.
func deflate(x []vec.Bundle, unit []float64) {
	var along vec.Bundle
	for i, u := range unit {
		vec.Axpy(u, x[i][:], along[:])
	}
	for i, u := range unit {
		vec.Axpy(-u, along[:], x[i][:])
	}
}

// firstMoments returns moments 0, 1 and 2 of the positive eigenvalues, which
// take one look at the entries.
func (b *block) firstMoments() []float64 {
	n, trace, values := float64(b.size()), 0.0, b.Values[b.Starts[0]:b.Starts[b.size()]]
	for i := range b.size() {
		// The diagonal entry, if any, ends the row.
		if last := b.Starts[i+1] - 1; int(b.Columns[last]) == i {
			trace += b.Values[last]
		}
	}
	return withoutZero([]float64{n, trace, 2*vec.Dot(values, values) - n})
}

// estimate averages the probes' moments, with the known ones as control
// variates: each probe's measure is tilted by the polynomial that puts those
// right, which takes out the part of its error that a polynomial explains.
func (j job) estimate(probes [][]float64, known []float64) part {
	mean := sum(probes)
	vec.Scale(1/float64(len(probes)), mean)
	// product returns the trace of Tₐ Tₖ, with moments beyond the degree as zeros.
	product := func(a, k int) float64 {
		if a+k > j.degree {
			return mean[k-a] / 2
		}
		return (mean[a+k] + mean[max(a-k, k-a)]) / 2
	}
	gram := mat.NewSymDense(len(known), nil)
	for a := range known {
		for k := range a + 1 {
			gram.SetSym(a, k, product(a, k))
		}
		gram.SetSym(a, a, gram.At(a, a)+1e-9*mean[0]) // the eigenvalues may have only one or two values
	}
	var solver mat.Cholesky
	solvable := solver.Factorize(gram)

	tilted, traces := make([][]float64, len(probes)), make([][]float64, len(probes))
	for p, probe := range probes {
		tilted[p] = add(nil, probe)
		tilt := mat.NewVecDense(len(known), floats.SubTo(make([]float64, len(known)), known, probe[:len(known)]))
		if solvable && solver.SolveVecTo(tilt, tilt) == nil {
			for a := range known {
				for k := range probe {
					tilted[p][k] += tilt.AtVec(a) * product(a, k)
				}
			}
		}
		traces[p] = j.quadrature(tilted[p]).sample(j.needs)
	}

	estimate, column := part{moments: sum(tilted), estimated: true}, make([]float64, len(probes))
	vec.Scale(1/float64(len(probes)), estimate.moments)
	for i := range traces[0] {
		for p := range column {
			column[p] = traces[p][i]
		}
		estimate.variance = max(estimate.variance, stat.Variance(column, nil)/float64(len(probes)))
	}
	return estimate
}
