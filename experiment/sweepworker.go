package experiment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/group"
	"github.com/heatprint/heatprint/internal/version"
)

// A Worker runs the cells of sweeps. It keeps the last data set and its spectra
// for the cells that come next, which never changes what they find. The zero
// value is ready for use, by one goroutine at a time.
type Worker struct {
	job   Job
	cells []cellWork

	source      string
	data        *dataset.Dataset
	fingerprint string
	nodes       int
	original    *sharedView
}

// load reads a data set afresh, in place of the last.
func (w *Worker) load(ctx context.Context, from source) error {
	*w = Worker{job: w.job, cells: w.cells}
	data, fingerprint, err := from.load(ctx)
	if err != nil {
		return err
	}
	v, err := viewOf(data)
	if err != nil {
		return err
	}
	w.source, w.data, w.fingerprint, w.original = from.String(), data, fingerprint, newSharedView(v, StageSpectra)
	for _, g := range data.Graphs {
		w.nodes += g.NumNodes()
	}
	return nil
}

// holds reports whether the worker's data, and the files that a cell names, are
// those that its key was made from.
func (w *Worker) holds(c cellWork) bool {
	key, err := fileDigests{}.key(w.fingerprint, c.Choices)
	return err == nil && key == c.Key && w.source == c.Source.String()
}

// run settles the cells that are pending.
func (w *Worker) run(ctx context.Context, folder sweepFolder, cells []cellWork) error {
	cells = slices.DeleteFunc(slices.Clone(cells), func(c cellWork) bool { return folder.settled(c.Key) })
	for _, cells := range group.By(cells, cellWork.run) {
		r := &sharedRun{Worker: w, summaries: group.By(cells, cellWork.summary)}
		if !w.holds(cells[0]) {
			r.fault = w.load(ctx, cells[0].Source)
		}
		for i, cells := range r.summaries {
			// A few at a time, so that memory does not grow with the number of seeds.
			for some := range slices.Chunk(cells, w.atOnce()) {
				if err := r.settle(ctx, folder, i, some); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// atOnce returns how many cells to classify side by side. A cell of a large
// set keeps all cores busy by itself, and needs much memory.
func (w *Worker) atOnce() int {
	if w.data == nil || len(w.data.Graphs) > 2000 || w.nodes > 50_000 {
		return 1
	}
	return 64
}

// open returns the cells in a span of a job.
func (w *Worker) open(job Job, span Span) ([]cellWork, error) {
	if w.job != job {
		content, err := os.ReadFile(sweepFolder(job.Dir).path(jobFile))
		if err != nil {
			return nil, fmt.Errorf("a worker must see the sweep's folder under the same path: %w", err)
		}
		var stored storedJob
		switch {
		case digest(content) != job.Hash:
			return nil, fmt.Errorf("%s holds the work of another sweep", job.Dir)
		case json.Unmarshal(content, &stored) != nil || slices.ContainsFunc(stored.Cells, func(c cellWork) bool { return !isKey(c.Key) }):
			return nil, fmt.Errorf("%w: it cannot read %s", ErrForeignJob, jobFile)
		case stored.Version != version.String():
			return nil, fmt.Errorf("%w: it is version %s, and the sweep is version %s", ErrForeignJob, version.String(), stored.Version)
		}
		w.job, w.cells = job, stored.Cells
	}
	if span.From < 0 || span.From > span.To || span.To > len(w.cells) {
		return nil, fmt.Errorf("%w: it has no cells from %d to %d", ErrForeignJob, span.From, span.To)
	}
	return w.cells[span.From:span.To], nil
}

// Split divides a span into batches to hand out: large enough to share stages
// and to be worth a message, and small enough to keep many workers busy.
func (w *Worker) Split(job Job, span Span) ([]Span, error) {
	// A batch's size is its cells times their nodes. It ends between summaries
	// once it has enough, and anywhere once it has plenty.
	const enough, plenty, mostCells = 100_000, 5_000_000, 50
	cells, err := w.open(job, span)
	var batches []Span
	count := 0
	for i, c := range cells {
		if size := count * c.Nodes; i == 0 || count == mostCells || size >= plenty ||
			c.Source.String() != cells[i-1].Source.String() || size >= enough && c.summary() != cells[i-1].summary() {
			batches, count = append(batches, Span{From: span.From + i}), 0
		}
		batches[len(batches)-1].To = span.From + i + 1
		count++
	}
	return batches, err
}

// Run settles the cells of a span that are still pending: it stores the outcome
// or the failure of each. An error is the fault of no cell, and may pass.
func (w *Worker) Run(ctx context.Context, job Job, span Span) error {
	cells, err := w.open(job, span)
	if err != nil {
		return err
	}
	return w.run(ctx, sweepFolder(job.Dir), cells)
}

// Fail stores a cause as the failure of the cells of a span that are still pending.
func (w *Worker) Fail(job Job, span Span, cause string) error {
	cells, err := w.open(job, span)
	for _, c := range cells {
		if folder := sweepFolder(job.Dir); !folder.settled(c.Key) {
			err = cmp.Or(err, folder.settle(c, nil, errors.New(cause)))
		}
	}
	return err
}
