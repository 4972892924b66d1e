package features

import (
	"context"
	"math"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Entropy is the von Neumann entropy, -Σ p ln p over the eigenvalues p of a
// Laplacian divided by its trace, in two columns. Each has one definition at
// every size of graph, so that neither jumps where graphs become large.
//
// The column entropy is that of the normalized Laplacian.
//
// The column entropy_finger is FINGER's linear-time estimate (Chen et al., 2019)
// for the combinatorial Laplacian L = D - A, in which self-loops cancel:
//
//	-Q ln(2 max(Lᵢᵢ) / tr L), where Q = 1 - tr(L²) / (tr L)²
//
// Both are 0 for a graph without edges.
type Entropy struct{}

// Columns returns entropy and entropy_finger.
func (Entropy) Columns() ([]string, error) { return []string{"entropy", "entropy_finger"}, nil }

// Needs implements [Descriptor].
func (Entropy) Needs() spectrum.Needs { return spectrum.Needs{Entropy: true} }

// Describe implements [Descriptor].
func (Entropy) Describe(_ context.Context, row []float64, g *graph.Graph, s *spectrum.Spectrum) error {
	row[0], row[1] = s.Entropy(), finger(g)
	return nil
}

func finger(g *graph.Graph) float64 {
	strengths, trace := make([]float64, g.NumNodes()), 0.0
	for e := range g.Edges() {
		if e.U != e.V {
			strengths[e.U] += e.Weight
			strengths[e.V] += e.Weight
			trace += 2 * e.Weight
		}
	}
	if trace == 0 {
		return 0
	}
	// Entries are divided by the trace before they are squared, lest they overflow.
	q, largest := 1.0, 0.0
	for _, strength := range strengths {
		share := strength / trace
		q, largest = q-share*share, max(largest, share)
	}
	for e := range g.Edges() {
		if share := e.Weight / trace; e.U != e.V {
			q -= 2 * share * share
		}
	}
	return max(0, -q*math.Log(2*largest))
}
