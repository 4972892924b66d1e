package experiment

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/spectrum"
)

// A Comparison sets the accuracy on summaries beside that on the originals.
type Comparison struct {
	Task
	Original  *cv.Result      `json:"original"`
	Summaries []SummaryResult `json:"summaries"`
	Estimated []Estimate      `json:"estimated,omitempty"` // among the originals
	Seconds   Seconds         `json:"seconds"`

	spectra []*spectrum.Spectrum
}

// A SummaryResult is one summarizer's part of a [Comparison].
type SummaryResult struct {
	Summarizer
	*cv.Result
	Shrinkage

	// Difference is this accuracy less that on the originals, fold by fold. It is
	// nil if there was only one fold.
	Difference *cv.Interval `json:"difference"`

	// SummarizeSeconds is the wall time of the method's run, which serves all its ratios.
	SummarizeSeconds float64 `json:"summarize_seconds"`

	Estimated []Estimate `json:"estimated,omitempty"`

	spectra []*spectrum.Spectrum
}

// Compare cross-validates p's features and classifier on the original graphs,
// and on the same folds for each summarizer. With none, it takes p's own, or
// else the paper's. Neighbours that differ only in size share one run.
func Compare(ctx context.Context, data *dataset.Dataset, summarizers []Summarizer, p Pipeline, plan cv.Plan, progress Progress) (*Comparison, error) {
	task, original, err := begin(data, p, plan)
	if err != nil {
		return nil, err
	}
	if summarizers = slices.Clone(summarizers); len(summarizers) == 0 {
		if summarizers = []Summarizer{p.Summarizer}; !p.Summarizer.Shrinks() {
			summarizers[0].Method = PaperMethod
		}
	}
	for i := range summarizers {
		summarizers[i] = summarizers[i].orPapers()
		if err := summarizers[i].admit(ctx, original); err != nil {
			return nil, err
		}
	}

	m := newMonitor(progress)
	if err := original.computeSpectra(ctx, m, StageSpectra, withLosses(p.request())); err != nil {
		return nil, err
	}
	c := &Comparison{Task: task, Estimated: estimates(original), Seconds: m.seconds, spectra: original.spectra}
	if c.Original, err = c.scoreView(ctx, m, original, Summarizer{}, p, plan); err != nil {
		return nil, err
	}
	for len(summarizers) > 0 {
		count := 1
		for count < len(summarizers) && summarizers[0].sharesRun(summarizers[count]) {
			count++
		}
		if err := c.addRun(ctx, m, original, summarizers[:count], p, plan); err != nil {
			return nil, err
		}
		summarizers = summarizers[count:]
	}
	return c, nil
}

// addRun adds the results of summarizers that share a run.
func (c *Comparison) addRun(ctx context.Context, m monitor, original *view, summarizers []Summarizer, p Pipeline, plan cv.Plan) error {
	before := m.seconds[StageSummarize]
	groups, err := original.partition(ctx, m, summarizers, p.Seed)
	if err != nil {
		return err
	}
	spent := m.seconds[StageSummarize] - before
	for i, s := range summarizers {
		small, err := original.contract(ctx, m, groups[i])
		if err != nil {
			return err
		}
		if err := small.computeSpectra(ctx, m, StageSummarySpectra, withLosses(p.request())); err != nil {
			return err
		}
		r := SummaryResult{Summarizer: s, SummarizeSeconds: spent, Estimated: estimates(small), spectra: small.spectra}
		if r.Shrinkage, err = original.shrinkage(ctx, m, small); err != nil {
			return err
		}
		if r.Result, err = c.scoreView(ctx, m, small, s, p, plan); err != nil {
			return err
		}
		if difference, err := r.Minus(c.Original); err == nil {
			r.Difference = &difference
		}
		c.Summaries = append(c.Summaries, r)
	}
	return nil
}
