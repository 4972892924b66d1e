package features

import (
	"cmp"
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Density is the density of states: the share of the normalized Laplacian's
// eigenvalues in equal bins from 0 to 2, smoothed as [spectrum.Spectrum.Density] says.
type Density struct {
	Bins int `json:"bins,omitzero"` // zero means 21
}

// The default is odd, so that the common eigenvalue 1 is in the middle of a bin.
func (d Density) bins() int { return cmp.Or(d.Bins, 21) }

// Columns returns dos_0, dos_1 and so on.
func (d Density) Columns() ([]string, error) {
	return counted("dos", 0, d.bins(), "the number of bins")
}

// Needs implements [Descriptor].
func (d Density) Needs() spectrum.Needs { return spectrum.Needs{Bins: d.bins()} }

// Describe implements [Descriptor].
func (d Density) Describe(_ context.Context, row []float64, _ *graph.Graph, s *spectrum.Spectrum) error {
	copy(row, s.Density(len(row)))
	perNode(row, s)
	return nil
}
