package experiment

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/group"
	"github.com/heatprint/heatprint/summarize"
)

// A Job names the pending cells of a sweep. It is a path and a hash however
// many they are, since the list itself is in the sweep's folder.
type Job struct {
	Dir   string `json:"dir"`
	Hash  string `json:"hash"`
	Cells int    `json:"cells"`
}

// A Span is the cells of a job from From up to To.
type Span struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// ErrForeignJob is the error for a job that a worker will never be able to do.
var ErrForeignJob = errors.New("this worker cannot do the job")

// cellWork is all that a worker needs to run a cell.
type cellWork struct {
	Key     string  `json:"key"`
	Source  source  `json:"source"`
	Choices choices `json:"choices"`
	Nodes   int     `json:"nodes"` // in the data set
}

// run is equal for cells that one run of a summarizer serves.
func (c cellWork) run() string {
	shared := choices{}
	for name, value := range c.Choices {
		if studyKeys()[name].topic == Summarizing && name != ratioKey && name != "min-size" ||
			name == seedKey && summarize.UsesSeed(c.Choices[methodKey]) {
			shared[name] = value
		}
	}
	return c.Source.String() + shared.String()
}

// summary is equal for cells that classify the same graphs.
func (c cellWork) summary() string {
	return c.run() + c.Choices[ratioKey] + " " + c.Choices["min-size"]
}

// inSharingOrder brings together the cells of a data set, within those the
// cells of a run, and within those the cells of a summary.
func inSharingOrder(work []cellWork) []cellWork {
	var ordered []cellWork
	for _, data := range group.By(work, func(c cellWork) string { return c.Source.String() }) {
		for _, run := range group.By(data, cellWork.run) {
			ordered = append(ordered, slices.Concat(group.By(run, cellWork.summary)...)...)
		}
	}
	return ordered
}

type storedJob struct {
	Version string     `json:"version"`
	Cells   []cellWork `json:"cells"`
}

func writeJob(dir string, work []cellWork) (Job, error) {
	content, err := json.Marshal(storedJob{Version(), work})
	if err != nil {
		return Job{}, err
	}
	return Job{dir, digest(content), len(work)}, atomicfile.WriteBytes(sweepFolder(dir).path(jobFile), content)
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
		case stored.Version != Version():
			return nil, fmt.Errorf("%w: it is version %s, and the sweep is version %s", ErrForeignJob, Version(), stored.Version)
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
			err = cmp.Or(err, folder.settle(c.Key, nil, errors.New(cause)))
		}
	}
	return err
}
