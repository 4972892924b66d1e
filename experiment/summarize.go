package experiment

import (
	"context"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// SummarizeOptions are the settings of [Summarize] besides the summarizer.
type SummarizeOptions struct {
	// SkipLosses leaves the losses unmeasured, which saves computing spectra.
	SkipLosses bool

	// Tolerance and Exact govern estimates, as in [spectrum.Request].
	Tolerance float64
	Exact     bool

	Seed     uint64
	Progress Progress
}

// Summaries are a data set's graphs made smaller.
type Summaries struct {
	Dataset string `json:"dataset"`
	Graphs  int    `json:"graphs"`
	Summarizer
	Shrinkage
	Estimated []Estimate `json:"estimated,omitempty"`
	Seconds   Seconds    `json:"seconds"`

	// Data holds the summaries under the originals' ids and labels, and Groups
	// says which node of its summary each original node went into.
	Data   *dataset.Dataset  `json:"-"`
	Groups []graph.Partition `json:"-"`

	original *view
}

// Summarize shrinks every graph of a data set, and measures the losses.
func Summarize(ctx context.Context, data *dataset.Dataset, s Summarizer, options SummarizeOptions) (*Summaries, error) {
	s, m := s.orPapers(), newMonitor(options.Progress)
	original, err := viewOf(data)
	if err != nil {
		return nil, err
	}
	small, groups, err := original.summarize(ctx, m, s, options.Seed)
	if err != nil {
		return nil, err
	}
	if !options.SkipLosses {
		request := withLosses(spectrum.Request{Tolerance: options.Tolerance, Exact: options.Exact, Seed: options.Seed})
		if err := original.computeSpectra(ctx, m, StageSpectra, request); err != nil {
			return nil, err
		}
		if err := small.computeSpectra(ctx, m, StageSummarySpectra, request); err != nil {
			return nil, err
		}
	}
	shrinkage, err := original.shrinkage(ctx, m, small)
	if err != nil {
		return nil, err
	}
	return &Summaries{
		Dataset: data.Name, Graphs: len(data.Graphs), Summarizer: s, Shrinkage: shrinkage,
		Estimated: estimates(original, small), Seconds: m.seconds,
		Data:   &dataset.Dataset{Name: data.Name, Graphs: small.graphs, IDs: original.ids, Labels: data.Labels, AttributeNames: data.AttributeNames},
		Groups: groups, original: original,
	}, nil
}
