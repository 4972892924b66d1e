package features

import (
	"cmp"
	"context"
	"math"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Moments are the means of μ, μ² and so on, where μ = 1 - λ for the eigenvalues
// λ of the normalized Laplacian. Moment k is the chance that a random walk from
// a random node is back there after k steps; a walk stays on an isolated node.
type Moments struct {
	Order int `json:"order,omitzero"` // of the last moment; zero means 20
}

func (m Moments) order() int { return cmp.Or(m.Order, 20) }

// Columns returns moment_1, moment_2 and so on.
func (m Moments) Columns() ([]string, error) { return counted("moment", 1, m.order(), "the order") }

// Needs implements [Descriptor].
func (m Moments) Needs() spectrum.Needs { return spectrum.Needs{Order: m.order()} }

// Describe implements [Descriptor].
func (m Moments) Describe(_ context.Context, row []float64, _ *graph.Graph, s *spectrum.Spectrum) error {
	copy(row, s.PowerSums(len(row)))
	perNode(row, s)
	// Odd moments are often 0, and ranks or trees would take their rounding for data.
	for i, moment := range row {
		if math.Abs(moment) < 1e-12 {
			row[i] = 0
		}
	}
	return nil
}
