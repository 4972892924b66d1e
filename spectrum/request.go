package spectrum

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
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
		rows, dense = rows+b.size(), dense+b.eigenvaluesCost()
	}
	allEigenvalues := (r.Needs.Eigenvalues || r.Needs.Entropy) && dense <= denseCost(affordableNodes)

	all, err := f.solve(ctx, func(i int) (part, error) {
		// Each block has a share of the budget, and of the variance allowed.
		b := &f.blocks[i]
		j := job{block: b, series: s, allEigenvalues: allEigenvalues, seed: seed.Derive(r.Seed, i), budget: maxCost}
		j.tolerance = cmp.Or(r.Tolerance, DefaultTolerance) * math.Sqrt(float64(b.size())*float64(g.NumNodes()))
		if !r.Exact && b.size() >= minEstimatedSize {
			j.budget = exactBudget * cost(b.size()) / cost(rows)
		}
		return j.run(ctx)
	})
	if err != nil {
		return nil, err
	}
	return all.spectrum(s, g.NumNodes()), nil
}
