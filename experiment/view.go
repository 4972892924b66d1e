package experiment

import (
	"context"
	"fmt"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

// A view is a data set's graphs, or their summaries, with their spectra once known.
type view struct {
	ids     []string
	graphs  []*graph.Graph
	spectra []*spectrum.Spectrum
}

func viewOf(data *dataset.Dataset) (*view, error) {
	data, err := data.Checked()
	if err != nil {
		return nil, err
	}
	return &view{ids: data.IDs, graphs: data.Graphs}, nil
}

// each runs a task for every graph, largest first, and names the graph in an error.
func (v *view) each(ctx context.Context, progress func(done, total int), task func(i int, g *graph.Graph) error) error {
	loop := parallel.Loop{
		Count:    len(v.graphs),
		Cost:     func(i int) float64 { return float64(v.graphs[i].NumNodes()) },
		Progress: progress,
	}
	if progress != nil {
		progress(0, loop.Count) // the first graph may take long
	}
	return loop.Run(ctx, func(i int) error {
		if err := task(i, v.graphs[i]); err != nil {
			return fmt.Errorf("graph %s: %w", text.Quote(v.ids[i]), err)
		}
		return nil
	})
}

// prepare returns the view to describe, with its spectra: that of the summaries
// if s shrinks graphs, and else v itself.
func (v *view) prepare(ctx context.Context, m monitor, s Summarizer, seed uint64, request spectrum.Request) (*view, error) {
	if !s.Shrinks() {
		return v, v.computeSpectra(ctx, m, StageSpectra, request)
	}
	small, _, err := v.summarize(ctx, m, s.withDefaults(), seed)
	if err != nil {
		return nil, err
	}
	return small, small.computeSpectra(ctx, m, StageSummarySpectra, request)
}

func (v *view) computeSpectra(ctx context.Context, m monitor, stage Stage, request spectrum.Request) error {
	if request.Needs == (spectrum.Needs{}) {
		return nil
	}
	v.spectra = make([]*spectrum.Spectrum, len(v.graphs))
	return m.during(stage, func(progress func(done, total int)) error {
		return v.each(ctx, progress, func(i int, g *graph.Graph) (err error) {
			v.spectra[i], err = request.Compute(ctx, g)
			return err
		})
	})
}

// An Estimate names a graph whose traces come from random probes.
type Estimate struct {
	Graph         string  `json:"graph"`
	StandardError float64 `json:"standard_error"` // of a trace over the number of nodes
}

// estimates lists the graphs that were estimated in any of some views of one
// data set, each with its largest standard error.
func estimates(views ...*view) []Estimate {
	var list []Estimate
	for i, id := range views[0].ids {
		estimated, worst := false, 0.0
		for _, v := range views {
			if v.spectra != nil && v.spectra[i].Estimated() {
				estimated, worst = true, max(worst, v.spectra[i].StandardError())
			}
		}
		if estimated {
			list = append(list, Estimate{id, worst})
		}
	}
	return list
}
