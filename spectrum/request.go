package spectrum

import (
	"context"

	"github.com/heatprint/heatprint/graph"
)

// DefaultTolerance is what a zero [Request.Tolerance] stands for.
const DefaultTolerance = 1e-4

// Needs says what will be asked of a [Spectrum]. The zero value needs nothing.
type Needs struct {
	// Eigenvalues asks for all eigenvalues if the graph is small enough. A
	// larger graph is no error: it gets the traces below alone.
	Eigenvalues bool

	HeatTime float64 // the latest time for [Spectrum.Heat]
	WaveTime float64 // the latest time for [Spectrum.Wave]
	Order    int     // the highest order for [Spectrum.PowerSums]
}

// Merge returns the needs that cover both n and other.
func (n Needs) Merge(other Needs) Needs {
	return Needs{
		Eigenvalues: n.Eigenvalues || other.Eigenvalues,
		HeatTime:    max(n.HeatTime, other.HeatTime),
		WaveTime:    max(n.WaveTime, other.WaveTime),
		Order:       max(n.Order, other.Order),
	}
}

// A Request says what to compute of a spectrum, and how well.
type Request struct {
	Needs Needs

	// Tolerance bounds the error of an estimated trace divided by the number of
	// nodes. Zero means DefaultTolerance.
	Tolerance float64

	// Exact forbids estimates.
	Exact bool

	// Seed fixes the random probes of an estimate.
	Seed uint64
}

// Compute returns the spectrum of g, by the quickest way that meets the request.
func (r Request) Compute(ctx context.Context, g *graph.Graph) (*Spectrum, error) {
	values, err := Eigenvalues(ctx, g)
	if err != nil {
		return nil, err
	}
	return &Spectrum{values}, nil
}

