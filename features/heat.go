package features

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/vec"
	"github.com/heatprint/heatprint/spectrum"
)

// A Normalization says what a trace is divided by.
type Normalization string

// The normalizations of a trace.
const (
	ByNodes    Normalization = "nodes"    // the number of nodes n
	ByComplete Normalization = "complete" // 1 + (n-1) exp(-t), nearly the trace of the complete graph
	ByNothing  Normalization = "none"
)

// Heat is the NetLSD heat signature (Tsitsulin et al., 2018): the sum of
// exp(-tλ) over the eigenvalues of the normalized Laplacian, at log-spaced times.
type Heat struct {
	Times         Times         `json:"times,omitzero"`         // zero means 0.01:100:100
	Normalization Normalization `json:"normalization,omitzero"` // zero means ByNodes
}

func (h Heat) times() Times { return cmp.Or(h.Times, Times{0.01, 100, 100}) }

// Columns returns heat_0, heat_1 and so on, one for each time.
func (h Heat) Columns() ([]string, error) {
	times := h.times()
	if err := times.check(); err != nil {
		return nil, err
	}
	if times.Min == 0 {
		return nil, fmt.Errorf("times %v: heat times are log-spaced, so MIN must be above 0", times)
	}
	switch h.Normalization {
	case "", ByNodes, ByComplete, ByNothing:
		return numbered("heat", 0, times.Count), nil
	}
	return nil, fmt.Errorf("unknown normalization %q: choose from %s, %s, %s", h.Normalization, ByNodes, ByComplete, ByNothing)
}

// Needs implements [Descriptor].
func (h Heat) Needs() spectrum.Needs { return spectrum.Needs{HeatTime: h.times().Max} }

// Describe implements [Descriptor].
func (h Heat) Describe(_ context.Context, row []float64, _ *graph.Graph, s *spectrum.Spectrum) error {
	times := h.times().logSpaced()
	copy(row, s.Heat(times))
	switch cmp.Or(h.Normalization, ByNodes) {
	case ByNodes:
		perNode(row, s)
	case ByComplete:
		complete := slices.Repeat([]float64{1}, len(row))
		vec.AddExp(float64(max(s.Size()-1, 0)), -1, times, complete)
		floats.Div(row, complete)
	}
	return nil
}

// perNode divides sums over the eigenvalues by their number.
func perNode(row []float64, s *spectrum.Spectrum) {
	n := float64(max(s.Size(), 1))
	for i := range row {
		row[i] /= n
	}
}
