package experiment

import (
	"context"
	"errors"
	"flag"
	"maps"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/version"
)

// A sharedRun is the cells that one run of a summarizer serves.
type sharedRun struct {
	*Worker
	summaries [][]cellWork // the cells of each

	fault   error               // of a stage that all cells need
	groups  [][]graph.Partition // for each summary
	seconds float64             // that finding them took

	current int // the summary that small is
	small   *sharedView
}

// A readyCell lacks only its features and scores.
type readyCell struct {
	Outcome
	pipeline Pipeline
	plan     cv.Plan
	view     *view
}

// settle runs some cells of one summary, and stores each as soon as it ends.
func (r *sharedRun) settle(ctx context.Context, folder sweepFolder, summary int, cells []cellWork) error {
	ready, faults := make([]readyCell, len(cells)), make([]error, len(cells))
	for i, c := range cells {
		faults[i] = r.prepare(ctx, summary, c, &ready[i])
	}
	return parallel.For(ctx, len(cells), func(i int) error {
		err := faults[i]
		if err == nil {
			err = ready[i].score(ctx)
		}
		if err != nil && ctx.Err() != nil {
			return ctx.Err() // the cell was interrupted, and has not failed
		}
		return folder.settle(cells[i], &ready[i].Outcome, err)
	})
}

// prepare checks a cell, and takes it through the stages that cells share.
func (r *sharedRun) prepare(ctx context.Context, summary int, work cellWork, c *readyCell) error {
	if r.data == nil {
		return r.fault
	}
	s, err := work.Choices.settings()
	if err != nil {
		return err
	}
	if c.pipeline, err = s.Pipeline(); err != nil {
		return err
	}
	if c.plan, err = s.Plan(ctx, r.original.ids); err != nil {
		return err
	}
	if !r.holds(work) {
		return errors.New("a file of this cell changed while the sweep ran; run it again")
	}
	if c.Task, _, err = begin(r.data, c.pipeline, c.plan); err != nil {
		return err
	}
	c.Summarizer, c.Settings, c.Seconds, c.Version = c.pipeline.Summarizer, s.values(), Seconds{}, version.String()

	classified := r.original
	if c.Summarizer.Shrinks() {
		if classified, err = r.summary(ctx, summary, c.pipeline.Seed); err != nil {
			return err
		}
		c.Seconds[StageSummarize] = r.seconds
	}
	found, err := classified.find(ctx, r.original, c.Task.labels, c.pipeline.request(), c.Summarizer.Shrinks() && !s.noLoss)
	if err != nil {
		return err
	}
	c.view, c.Shrinkage, c.Curves, c.Estimated = found.view, found.shrinkage, found.curves, found.estimated
	maps.Copy(c.Seconds, found.seconds)
	return nil
}

// summary returns one of the run's summaries, running the method if it has not run.
func (r *sharedRun) summary(ctx context.Context, i int, seed uint64) (*sharedView, error) {
	if r.groups == nil && r.fault == nil {
		r.fault = r.partition(ctx, seed)
	}
	if r.fault != nil {
		return nil, r.fault
	}
	if r.small == nil || r.current != i {
		r.small = nil
		small, err := r.original.contract(ctx, newMonitor(nil), r.groups[i])
		if err != nil {
			return nil, err
		}
		r.current, r.small = i, newSharedView(small, StageSummarySpectra)
	}
	return r.small, nil
}

func (r *sharedRun) partition(ctx context.Context, seed uint64) (err error) {
	summarizers := make([]Summarizer, len(r.summaries))
	for i, cells := range r.summaries {
		p, err := cells[0].Choices.pipeline()
		if err != nil {
			return err
		}
		summarizers[i] = p.Summarizer
	}
	if err := summarizers[0].admit(ctx, r.original.view); err != nil {
		return err
	}
	m := newMonitor(nil)
	r.groups, err = r.original.partition(ctx, m, summarizers, seed)
	r.seconds = m.seconds[StageSummarize]
	return err
}

func (c *readyCell) score(ctx context.Context) error {
	// Data sets with equal content share a cell, so it must not hold a name.
	c.Task.Dataset = "the original graphs"
	m := newMonitor(nil)
	scores, err := c.Task.scoreView(ctx, m, c.view, c.Summarizer, c.pipeline, c.plan)
	if err != nil {
		return err
	}
	c.Task.Dataset, c.Scores = "", *scores
	c.Seconds[StageFeatures] = m.seconds[StageFeatures]
	c.Seconds[StageClassify] = m.seconds[StageTotal] - m.seconds[StageFeatures]
	return nil
}

// values returns the settings for [Outcome.Settings].
func (s *cellSettings) values() map[string]string {
	values := map[string]string{}
	s.flags.VisitAll(func(f *flag.Flag) {
		if !DescribesData(f.Name) {
			values[f.Name] = f.Value.String()
		}
	})
	return values
}
