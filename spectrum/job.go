package spectrum

import (
	"context"
	"fmt"
	"math"
)

// A cost is work in units of about a nanosecond on one core. Costs follow from
// the graph alone, so that the machine never changes the way that is chosen.
type cost float64

const (
	exactBudget cost = 4e9  // for a graph's traces, beyond which they are estimated
	maxCost     cost = 4e12 // for a block, beyond which it is refused
	impossible  cost = math.MaxFloat64

	affordableNodes = 6000 // see [Needs.Eigenvalues]

	// Below this size a block needs about as many probes as it has nodes.
	minEstimatedSize = 3000
)

// A job is to meet the needs for one block.
type job struct {
	*block
	*series
	allEigenvalues bool
	budget         cost    // for exact traces; below maxCost, an estimate is allowed
	tolerance      float64 // on the block's traces, not divided by anything
	seed           uint64
}

func (j job) run(ctx context.Context) (p part, err error) {
	k := j.needs.Lowest
	if j.allEigenvalues || k > 0 && !j.suitsSubspace(k) && j.eigenvaluesCost() < impossible {
		p.values, err = j.eigenvalues(ctx)
		return p, err
	}
	if j.needs == (Needs{Eigenvalues: j.needs.Eigenvalues, Lowest: k}) { // no trace is needed
		p.moments = make([]float64, j.degree+1)
		copy(p.moments, j.firstMoments())
	} else if p, err = j.traces(ctx); err != nil {
		return p, err
	}
	if k > 0 && p.values == nil {
		p.lowest, err = j.lowest(ctx, k)
	}
	return p, err
}

// traces chooses between eigenvalues and the three ways to moments.
func (j job) traces(ctx context.Context) (p part, err error) {
	dense, products := j.eigenvaluesCost(), impossible
	if j.degree > maxDegree && dense == impossible {
		return p, fmt.Errorf("a component of %d nodes is too large for such late times or fine bins: above %d nodes, the limits are heat time 100000, wave time 1400 and %d bins",
			j.size(), maxDenseNodes, maxDegree/degreePerBin)
	}
	if j.degree <= maxDegree && dense > j.leastMomentsCost() {
		products = j.unitVectorsCost()
		if p.moments, err = j.byDeterminants(ctx, min(dense, products, j.budget)); p.moments != nil || err != nil {
			return p, err
		}
		if min(dense, products) > j.budget && j.budget < maxCost {
			return j.byProbes(ctx)
		}
	}
	switch {
	case min(dense, products) > maxCost:
		err = fmt.Errorf("exact traces of a component with %d nodes would take hours: allow an estimate", j.size())
	case dense <= products:
		p.values, err = j.eigenvalues(ctx)
	default:
		p.moments, err = j.byUnitVectors(ctx)
	}
	return p, err
}
