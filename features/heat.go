package features

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/graph"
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
	times, n := h.times().logSpaced(), float64(max(s.Size(), 1))
	for i, trace := range s.Heat(times) {
		switch h.Normalization {
		case ByNothing:
			row[i] = trace
		case ByComplete:
			row[i] = trace / (1 + (n-1)*math.Exp(-times[i]))
		default:
			row[i] = trace / n
		}
	}
	return nil
}
