package features

import (
	"cmp"
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Eigenvalues are the smallest positive eigenvalues of the normalized Laplacian,
// in rising order (de Lara and Pineau, 2018). Zeros fill the columns that a small
// graph leaves over.
type Eigenvalues struct {
	Count int `json:"count,omitzero"` // zero means 16
}

func (e Eigenvalues) count() int { return cmp.Or(e.Count, 16) }

// Columns returns eigenvalue_1, eigenvalue_2 and so on.
func (e Eigenvalues) Columns() ([]string, error) {
	return counted("eigenvalue", 1, e.count(), "the count")
}

// Needs implements [Descriptor].
func (e Eigenvalues) Needs() spectrum.Needs { return spectrum.Needs{Lowest: e.count()} }

// Describe implements [Descriptor].
func (e Eigenvalues) Describe(_ context.Context, row []float64, _ *graph.Graph, s *spectrum.Spectrum) error {
	copy(row, s.Lowest(len(row)))
	return nil
}
