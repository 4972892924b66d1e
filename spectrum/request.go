package spectrum

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// DefaultTolerance is what a zero [Request.Tolerance] stands for.
const DefaultTolerance = 1e-4

// Needs says what will be asked of a [Spectrum]. The zero value needs nothing.
type Needs struct {
	// Eigenvalues asks for all eigenvalues if that is no more work than for one
	// component of 6,000 nodes. A larger graph is no error: it gets the rest alone.
	Eigenvalues bool

	HeatTime float64 // the latest time for [Spectrum.Heat]
	WaveTime float64 // the latest time for [Spectrum.Wave]
	Order    int     // the highest order for [Spectrum.PowerSums]
	Bins     int     // the most bins for [Spectrum.Density]
	Lowest   int     // the most eigenvalues for [Spectrum.Lowest]
	Entropy  bool    // whether [Spectrum.Entropy] is needed
}

// Merge returns the needs that cover both n and other.
func (n Needs) Merge(other Needs) Needs {
	return Needs{
		Eigenvalues: n.Eigenvalues || other.Eigenvalues,
		HeatTime:    max(n.HeatTime, other.HeatTime),
		WaveTime:    max(n.WaveTime, other.WaveTime),
		Order:       max(n.Order, other.Order),
		Bins:        max(n.Bins, other.Bins),
		Lowest:      max(n.Lowest, other.Lowest),
		Entropy:     n.Entropy || other.Entropy,
	}
}

// A Request says what to compute of a spectrum, and how well.
type Request struct {
	Needs Needs

	// Tolerance bounds the error of an estimated trace divided by the number of
	// nodes, with 99.7% confidence. Zero means DefaultTolerance.
	Tolerance float64

	// Exact forbids estimates, which are otherwise made where exact traces would
	// take more than a few seconds.
	Exact bool

	// Seed fixes the random probes of an estimate.
	Seed uint64
}

// Check says what is wrong with the request, if anything.
func (r Request) Check() error {
	if !(r.Tolerance >= 0 && r.Tolerance < 1) {
		return fmt.Errorf("tolerance %v is not between 0 and 1", r.Tolerance)
	}
	n := r.Needs
	if !(min(n.HeatTime, n.WaveTime) >= 0 && max(n.HeatTime, n.WaveTime) <= math.MaxFloat64) || min(n.Order, n.Bins, n.Lowest) < 0 {
		return fmt.Errorf("the needs %+v hold a number that is negative or not finite", n)
	}
	return nil
}

// A cost is work in units of about a nanosecond on one core. Costs follow from
// the graph alone, so that the machine never changes the way that is chosen.
type cost float64

const (
	eigenvalueBudget cost = 6000 * 6000 * (6000/20 + 14) // see [Needs.Eigenvalues]
	exactBudget      cost = 4e9                          // for a graph's traces, beyond which they are estimated
	maxCost          cost = 4e12                         // for a block, beyond which it is refused

	// Below this size a block needs about as many probes as it has nodes.
	minEstimatedSize = 3000
)

// Compute returns the spectrum of g, by the quickest way that meets the request.
// It refuses at once what would take more than about an hour of processor time.
func (r Request) Compute(ctx context.Context, g *graph.Graph) (*Spectrum, error) {
	if err := cmp.Or(r.Check(), ctx.Err()); err != nil {
		return nil, err
	}
	f := fold(g)
	defer f.release()
	s, rows, dense := seriesFor(r.Needs), 0, cost(0)
	for _, b := range f.blocks {
		rows, dense = rows+b.size(), dense+b.denseCost()
	}
	allDense := (r.Needs.Eigenvalues || r.Needs.Entropy) && dense <= eigenvalueBudget

	all, err := f.solve(ctx, func(i int) (p part, err error) {
		b := &f.blocks[i]
		if allDense || r.Needs.Lowest > 0 && b.denseCost() <= lowestBudget {
			p.values, err = b.eigenvalues(ctx)
			return p, err
		}
		// Each block has a share of the budget, and of the variance allowed.
		job := job{block: b, series: s, seed: seed.Derive(r.Seed, i), budget: maxCost}
		job.tolerance = cmp.Or(r.Tolerance, DefaultTolerance) * math.Sqrt(float64(b.size())*float64(g.NumNodes()))
		if !r.Exact && b.size() >= minEstimatedSize {
			job.budget = exactBudget * cost(b.size()) / cost(rows)
		}
		if p, err = job.traces(ctx); err == nil && p.moments != nil && r.Needs.Lowest > 0 {
			p.lowest, err = b.lowest(ctx, r.Needs.Lowest)
		}
		return p, err
	})
	if err != nil {
		return nil, err
	}
	return all.spectrum(s, g.NumNodes()), nil
}

// A job is to find the traces of one block.
type job struct {
	*block
	*series
	budget    cost    // for exact traces; below maxCost, an estimate is allowed
	tolerance float64 // on the block's traces, not divided by anything
	seed      uint64
}

// traces chooses between eigenvalues and the three ways to moments.
func (j job) traces(ctx context.Context) (p part, err error) {
	dense, products := j.denseCost(), cost(math.Inf(1))
	if j.size() > MaxDenseNodes {
		dense = cost(math.Inf(1))
	}
	if j.degree > maxDegree {
		if j.size() > MaxDenseNodes {
			return p, fmt.Errorf("a component of %d nodes is too large for such late times or high orders: above %d nodes, the limits are heat time 100000, wave time 1400, order 80000 and %d bins",
				j.size(), MaxDenseNodes, maxDegree/degreePerBin)
		}
	} else if dense > j.leastMomentsCost() {
		products = j.unitVectorsCost()
		if p.moments, err = j.byDeterminants(ctx, min(dense, products, j.budget)); p.moments != nil || err != nil {
			return p, err
		}
	}
	switch {
	case j.degree <= maxDegree && min(dense, products) > j.budget && j.budget < maxCost:
		return j.byProbes(ctx)
	case dense <= products && dense <= maxCost:
		p.values, err = j.eigenvalues(ctx)
	case products <= maxCost:
		p.moments, err = j.byUnitVectors(ctx)
	default:
		err = fmt.Errorf("exact traces of a component with %d nodes would take hours: allow an estimate", j.size())
	}
	return p, err
}

// A part is what is known of the spectrum of one block, or of several.
type part struct {
	values  []float64 // eigenvalues
	moments []float64 // of the positive eigenvalues of blocks that have no values
	lowest  []float64 // the smallest of those

	estimated bool
	variance  float64
}

func (f *folding) largestBlock() (size int) {
	for _, b := range f.blocks {
		size = max(size, b.size())
	}
	return size
}

// solve adds up the parts that solver finds for each block, and sorts the values.
func (f *folding) solve(ctx context.Context, solver func(block int) (part, error)) (part, error) {
	parts := make([]part, len(f.blocks))
	task := func(i int) (err error) {
		parts[i], err = solver(i)
		return err
	}
	loop := parallel.Loop{Count: len(parts)}
	if len(parts) > 1 {
		loop.Cost = func(i int) float64 { return float64(f.blocks[i].size()) }
	}
	if err := loop.Run(ctx, task); err != nil {
		return part{}, err
	}
	all := part{values: append(make([]float64, 0, len(f.known)+len(parts)), f.known...)}
	for _, p := range parts {
		all.values = append(all.values, p.values...)
		if p.moments != nil {
			all.values, all.lowest = append(all.values, 0), append(all.lowest, p.lowest...)
			all.moments = add(all.moments, p.moments)
			all.estimated, all.variance = all.estimated || p.estimated, all.variance+p.variance
		}
	}
	slices.Sort(all.values)
	return all, nil
}

func (p part) spectrum(series *series, size int) *Spectrum {
	s := &Spectrum{
		measure: counted(p.values, len(p.moments)), size: size,
		complete: p.moments == nil, needs: series.needs, estimated: p.estimated, variance: p.variance,
	}
	if !s.complete {
		first, _ := slices.BinarySearch(s.points, smallestPositive)
		s.lowest = append(s.expand(first, min(s.needs.Lowest, size)), p.lowest...)
		slices.Sort(s.lowest)
		rule := series.quadrature(p.moments)
		s.points, s.weights = append(s.points, rule.points...), append(s.weights, rule.weights...)
	}
	return s
}

// add adds x to sum, which may be nil at first, and returns it.
func add(sum, x []float64) []float64 {
	if sum == nil {
		return slices.Clone(x)
	}
	vec.Axpy(1, x, sum)
	return sum
}
