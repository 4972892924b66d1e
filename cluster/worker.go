package cluster

import (
	"context"
	"errors"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/heatprint/heatprint/experiment"
)

// Work runs the cells of any sweep on the queue, so many batches at a time,
// until ctx is done. One batch uses all cores if its data set is large.
func (c Cluster) Work(ctx context.Context, slots int) error {
	if c.Client == nil {
		return errNoClient
	}
	slots = max(slots, 1)
	idle := make(idleWorkers, slots)
	for range slots {
		idle <- new(experiment.Worker)
	}
	w := worker.New(c.Client, c.queue(), worker.Options{
		MaxConcurrentActivityExecutionSize: slots,
		// A worker learns from a heartbeat's answer that its sweep has stopped.
		MaxHeartbeatThrottleInterval: beatEvery,
		// A workflow task is quick, but competes with cells for the processors.
		DeadlockDetectionTimeout: 30 * time.Second,
		// A dead worker's workflow must not wait long to go to another.
		StickyScheduleToStartTimeout: time.Second,
	})
	idle.register(w)
	stop := make(chan any)
	defer context.AfterFunc(ctx, func() { close(stop) })()
	if err := w.Run(stop); err != nil {
		return err
	}
	return ctx.Err()
}

// idleWorkers lends a worker, with the data that it holds, to each activity.
type idleWorkers chan *experiment.Worker

func (idle idleWorkers) register(r worker.Registry) {
	r.RegisterWorkflowWithOptions(sweepWorkflow, workflow.RegisterOptions{Name: sweepWorkflowName})
	r.RegisterActivityWithOptions(idle.split, activity.RegisterOptions{Name: splitActivityName})
	r.RegisterActivityWithOptions(idle.run, activity.RegisterOptions{Name: runActivityName})
	r.RegisterActivityWithOptions(idle.fail, activity.RegisterOptions{Name: failActivityName})
}

func (idle idleWorkers) split(ctx context.Context, job experiment.Job, page experiment.Span) (batches []experiment.Span, err error) {
	err = idle.lend(ctx, func(w *experiment.Worker) error {
		batches, err = w.Split(job, page)
		return err
	})
	return batches, err
}

func (idle idleWorkers) run(ctx context.Context, job experiment.Job, batch experiment.Span) error {
	return idle.lend(ctx, func(w *experiment.Worker) error {
		activity.GetLogger(ctx).Info("running cells", "folder", job.Dir, "from", batch.From, "to", batch.To)
		return w.Run(ctx, job, batch)
	})
}

func (idle idleWorkers) fail(ctx context.Context, job experiment.Job, cells experiment.Span, cause string) error {
	return idle.lend(ctx, func(w *experiment.Worker) error { return w.Fail(job, cells, cause) })
}

const beatEvery = time.Second

// lend runs a task with a worker, and sends heartbeats meanwhile.
func (idle idleWorkers) lend(ctx context.Context, task func(*experiment.Worker) error) error {
	beating, stop := context.WithCancel(ctx)
	defer stop()
	go func() {
		for ticks := time.Tick(min(beatEvery, activity.GetInfo(ctx).HeartbeatTimeout/4)); ; {
			select {
			case <-beating.Done():
				return
			case <-ticks:
				activity.RecordHeartbeat(ctx)
			}
		}
	}()

	w := <-idle
	defer func() { idle <- w }()
	err := task(w)
	if errors.Is(err, experiment.ErrForeignJob) {
		return temporal.NewNonRetryableApplicationError(err.Error(), "ForeignJob", nil)
	}
	return err
}
