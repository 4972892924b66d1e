package experiment

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
