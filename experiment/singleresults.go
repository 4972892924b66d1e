package experiment

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/internal/version"
	"github.com/heatprint/heatprint/spectrum"
)

// Results returns the comparison as the cells of a study, for a report.
func (c *Comparison) Results(ctx context.Context) (*Results, error) {
	r := new(Results)
	original := Outcome{Task: c.Task, Summarizer: Summarizer{Method: NoMethod}, Estimated: c.Estimated}
	if err := r.add(ctx, original, c.Original, c.spectra); err != nil {
		return nil, err
	}
	for _, s := range c.Summaries {
		o := Outcome{Task: c.Task, Summarizer: s.Summarizer, Shrinkage: s.Shrinkage, Estimated: s.Estimated, Seconds: Seconds{StageSummarize: s.SummarizeSeconds}}
		if err := r.add(ctx, o, s.Result, s.spectra); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Results returns the evaluation as a study of one cell, for a report.
func (e *Evaluation) Results(ctx context.Context) (*Results, error) {
	var spectra []*spectrum.Spectrum
	if e.view != nil {
		// Features may have needed no heat traces, or no spectra at all.
		v := *e.view
		if len(v.spectra) == 0 || slices.ContainsFunc(v.spectra, fallsShort) {
			if err := v.computeSpectra(ctx, newMonitor(nil), StageSpectra, spectrum.Request{Needs: spectrum.Needs{HeatTime: curveHorizon}}); err != nil {
				return nil, err
			}
		}
		spectra = v.spectra
	}
	r := new(Results)
	return r, r.add(ctx, Outcome{Task: e.Task, Summarizer: e.Summarizer, Estimated: e.Estimated, Seconds: e.Seconds}, e.Result, spectra)
}

func (r *Results) add(ctx context.Context, o Outcome, scores *cv.Result, spectra []*spectrum.Spectrum) (err error) {
	o.Scores, o.Version = *scores, version.String()
	if spectra != nil {
		o.Curves, err = curvesOf(ctx, spectra, o.Task.labels)
	}
	r.Cells = append(r.Cells, Cell{Dataset: o.Task.Dataset, Outcome: &o})
	return err
}
