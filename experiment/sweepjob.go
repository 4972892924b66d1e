package experiment

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/group"
	"github.com/heatprint/heatprint/internal/version"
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

// cause words a failure without the folders of the cell's files, since tables
// and reports get passed around.
func (c cellWork) cause(failure error) string {
	paths := []string{c.Source.Location}
	for _, given := range []choices{c.Source.Input, c.Choices} {
		for name, value := range given {
			if studyKeys()[name].file {
				paths = append(paths, value)
			}
		}
	}
	cause := failure.Error()
	for _, path := range paths {
		if filepath.IsAbs(path) {
			cause = strings.ReplaceAll(cause, path, filepath.Base(path))
		}
	}
	return cause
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
	content, err := json.Marshal(storedJob{version.String(), work})
	if err != nil {
		return Job{}, err
	}
	return Job{dir, digest(content), len(work)}, atomicfile.WriteBytes(sweepFolder(dir).path(jobFile), content)
}

// delegate puts the work where other processes can read it, while they do it.
func (f sweepFolder) delegate(ctx context.Context, work []cellWork, delegate func(context.Context, Job) error) error {
	dir, err := filepath.Abs(string(f))
	if err != nil {
		return err
	}
	job, err := writeJob(dir, work)
	if err != nil {
		return err
	}
	return errors.Join(delegate(ctx, job), os.Remove(f.path(jobFile)))
}
