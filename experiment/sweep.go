package experiment

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/heatprint/heatprint/internal/text"
)

// SweepOptions are the settings of [Study.Sweep]. Its callbacks may be nil, and
// get one call at a time.
type SweepOptions struct {
	// Delegate, if not nil, has the job carried out by a [Worker] or several,
	// in any process that sees the folder. If nil, this process does the work.
	Delegate func(ctx context.Context, job Job) error

	// Progress counts the cells that were pending, a few times a second.
	Progress func(done, total int)

	// Notice is told of anything that the user might not expect.
	Notice func(notices ...string)
}

// Sweep runs the cells that the folder dir does not yet hold, and writes the
// tables of all cells there. Each cell is stored as soon as it is finished, so
// after any interruption the same call carries on.
//
// A cell that fails is no error: it has a Failure, and the next sweep tries it again.
func (s *Study) Sweep(ctx context.Context, dir string, options SweepOptions) (*Results, error) {
	folder := sweepFolder(dir)
	lock, err := folder.claim()
	if err != nil {
		return nil, err
	}
	defer lock.Close()

	worker := new(Worker)
	r, work, err := s.plan(ctx, folder, worker, options.Notice)
	if err != nil {
		return nil, err
	}
	for _, cell := range work {
		if err := folder.forget(cell.Key); err != nil {
			return nil, err
		}
	}
	// The tables are written first too, so that none outlives the study that it was for.
	if err := folder.writeManifest(r); err != nil {
		return nil, err
	}
	if err := folder.writeTables(r); err != nil || len(work) == 0 {
		return r, err
	}

	before := len(r.With(Done))
	stop := folder.watch(work, options.Progress)
	if options.Delegate == nil {
		err = worker.run(ctx, folder, work)
	} else {
		*worker = Worker{} // frees the data
		err = folder.delegate(ctx, work, options.Delegate)
	}
	stop()
	if err := cmp.Or(folder.fill(context.WithoutCancel(ctx), r.Cells), folder.writeTables(r)); err != nil {
		return nil, err
	}
	r.Ran = len(r.With(Done)) - before
	if left := len(r.With(Pending)); err == nil && left > 0 {
		err = fmt.Errorf("the work has ended, but %s lacks %s; do the workers share that folder?", dir, text.Count(left, "cell"))
	}
	return r, err
}

// Preview returns the cells as [Study.Sweep] would find them in the folder dir,
// which may be "". It reads the data, but writes nothing.
func (s *Study) Preview(ctx context.Context, dir string, notice func(notices ...string)) (*Results, error) {
	if dir != "" {
		if err := sweepFolder(dir).check(); err != nil {
			return nil, err
		}
	}
	r, _, err := s.plan(ctx, sweepFolder(dir), new(Worker), notice)
	return r, err
}

// A sighting is what reading a data set showed.
type sighting struct {
	name, fingerprint string
	nodes             int
	err               error
}

// plan gives each cell its key and any stored outcome, and lists the work that is left.
func (s *Study) plan(ctx context.Context, folder sweepFolder, worker *Worker, notice func(...string)) (*Results, []cellWork, error) {
	r, notices := &Results{Keys: s.keys}, slices.Clone(s.notices)
	seen, files := map[string]sighting{}, fileDigests{}
	all := make([]cellWork, len(s.cells))
	for i, cell := range s.cells {
		id := cell.source.String()
		found, known := seen[id]
		if !known {
			if found.err = worker.load(ctx, cell.source); found.err == nil {
				found = sighting{worker.data.Name, worker.fingerprint, worker.nodes, nil}
				for _, n := range worker.data.Notices {
					notices = append(notices, cell.dataset.text+": "+n)
				}
			} else if where := cell.source.Location; where != demoName && !filepath.IsAbs(where) && ctx.Err() == nil {
				return nil, nil, s.unknown(cell.dataset, found.err)
			}
			seen[id] = found
		}
		c, err := Cell{Dataset: cell.dataset.text, Name: found.name, Settings: cell.shown}, found.err
		if err == nil {
			c.Key, err = files.key(found.fingerprint, cell.choices)
		}
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		} else if err != nil {
			c.Failure = err.Error()
		}
		r.Cells, all[i] = append(r.Cells, c), cellWork{c.Key, cell.source, cell.choices, found.nodes}
	}
	if folder != "" {
		if err := folder.fill(ctx, r.Cells); err != nil {
			return nil, nil, err
		}
	}

	var work []cellWork
	listed, versions := map[string]bool{}, map[string]bool{}
	for i := range r.Cells {
		c := &r.Cells[i]
		if c.Key == "" {
			continue
		}
		if c.Outcome != nil && c.Outcome.hasDefaults(all[i].Choices) {
			versions[c.Outcome.Version] = true
			continue
		}
		if c.Outcome, c.Failure = nil, ""; !listed[c.Key] {
			listed[c.Key], work = true, append(work, all[i])
		}
	}
	if delete(versions, Version()); len(versions) > 0 {
		notices = append(notices, fmt.Sprintf("some finished cells come from another version of heatprint (%s), and are kept; use a new folder to compute them again",
			strings.Join(slices.Sorted(maps.Keys(versions)), ", ")))
	}
	if notice != nil {
		notice(notices...)
	}
	return r, inSharingOrder(work), nil
}

// hasDefaults reports whether the settings that c leaves out had today's
// defaults. Keys omit those, so that a new setting leaves old cells valid.
func (o *Outcome) hasDefaults(c choices) bool {
	for name, value := range o.Settings {
		key, known := studyKeys()[name]
		if _, chosen := c[name]; known && !chosen && value != key.DefValue {
			return false
		}
	}
	return true
}

// watch reports how many cells have settled, whoever runs them, until stop is called.
func (f sweepFolder) watch(work []cellWork, progress func(done, total int)) (stop func()) {
	if progress == nil {
		return func() {}
	}
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		left := slices.Clone(work)
		for {
			start := time.Now()
			left = slices.DeleteFunc(left, func(c cellWork) bool { return f.settled(c.Key) })
			progress(len(work)-len(left), len(work))
			select {
			case <-ctx.Done():
				return
			case <-time.After(max(250*time.Millisecond, 50*time.Since(start))):
			}
		}
	}()
	return func() {
		cancel()
		<-stopped
	}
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
