package features

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Wave is the NetLSD wave signature (Tsitsulin et al., 2018): the sum of cos(tλ)
// over the eigenvalues of the normalized Laplacian, at evenly spaced times.
type Wave struct {
	Times Times `json:"times,omitzero"` // zero means 100 times from 0 to 2π

	// Normalization is ByNodes, which zero stands for, or ByNothing. The complete
	// graph's wave trace passes through 0, so nothing can be divided by it.
	Normalization Normalization `json:"normalization,omitzero"`
}

// maxWaveTime keeps the rounding of an eigenvalue out of its cosine's first digits.
const maxWaveTime = 1e6

func (w Wave) times() Times { return cmp.Or(w.Times, Times{0, 2 * math.Pi, 100}) }

// Columns returns wave_0, wave_1 and so on, one for each time.
func (w Wave) Columns() ([]string, error) {
	times := w.times()
	if err := times.check(); err != nil {
		return nil, err
	}
	if times.Max == 0 || times.Max > maxWaveTime {
		return nil, fmt.Errorf("times %v: for the wave trace, MAX must be above 0 and at most %g", times, maxWaveTime)
	}
	if n := cmp.Or(w.Normalization, ByNodes); n != ByNodes && n != ByNothing {
		return nil, fmt.Errorf("the wave trace has no normalization %q: choose from %s, %s", n, ByNodes, ByNothing)
	}
	return numbered("wave", 0, times.Count), nil
}

// Needs implements [Descriptor].
func (w Wave) Needs() spectrum.Needs { return spectrum.Needs{WaveTime: w.times().Max} }

// Describe implements [Descriptor].
func (w Wave) Describe(_ context.Context, row []float64, _ *graph.Graph, s *spectrum.Spectrum) error {
	copy(row, s.Wave(w.times().evenlySpaced()))
	if w.Normalization != ByNothing {
		perNode(row, s)
	}
	return nil
}
