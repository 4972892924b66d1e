// Package cluster runs the cells of a sweep on several machines, through a
// Temporal server.
//
// The machines share the sweep's folder and the data, under the same paths.
// Messages carry a path, a hash and ranges of cells; all else is in the folder.
// The cells are run by [experiment.Worker], as they are in a local sweep.
package cluster

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/api/enums/v1"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/temporal"

	"github.com/heatprint/heatprint/experiment"
)

// What the zero values of a [Cluster] stand for.
const (
	DefaultQueue     = "heatprint"
	DefaultHeartbeat = 30 * time.Second
)

// A Cluster is the workers on one task queue of a Temporal server.
type Cluster struct {
	Client client.Client

	// Queue is the task queue; "" means DefaultQueue.
	Queue string

	// Heartbeat is how long a worker may be silent before its cells go to
	// another; 0 means DefaultHeartbeat. The sweep's value is the one that counts.
	Heartbeat time.Duration

	// Notice, if not nil, is told when a job has to wait for a worker.
	Notice func(notices ...string)
}

var errNoClient = errors.New("the cluster has no Temporal client")

func (c Cluster) queue() string { return cmp.Or(c.Queue, DefaultQueue) }

// Run has the workers do a job, and waits for them. It is a value for
// [experiment.SweepOptions.Delegate]. Cancelling ctx stops the workers' cells too.
func (c Cluster) Run(ctx context.Context, job experiment.Job) error {
	if c.Client == nil {
		return errNoClient
	}
	// The caller holds the folder's lock, so a workflow that is already running
	// there was left by a sweep that was killed.
	options := client.StartWorkflowOptions{
		ID:                       fmt.Sprintf("heatprint-sweep-%.12x", sha256.Sum256([]byte(job.Dir))),
		TaskQueue:                c.queue(),
		WorkflowIDConflictPolicy: enums.WORKFLOW_ID_CONFLICT_POLICY_TERMINATE_EXISTING,
		StaticSummary:            "heatprint sweep",
	}
	run, err := c.Client.ExecuteWorkflow(ctx, options, sweepWorkflowName, progress{Job: job, Heartbeat: cmp.Or(c.Heartbeat, DefaultHeartbeat)})
	if err == nil {
		if queue, err := c.Client.DescribeTaskQueue(ctx, c.queue(), enums.TASK_QUEUE_TYPE_ACTIVITY); err == nil && len(queue.Pollers) == 0 && c.Notice != nil {
			c.Notice(fmt.Sprintf("waiting for a worker on the queue %q; start one with heatprint-cluster worker", c.queue()))
		}
		err = run.Get(ctx, nil)
	}
	if ctx.Err() != nil {
		// Unlike cancelling, terminating needs no worker to be alive. If it fails, the next sweep does it.
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), 2*time.Second)
		defer cancel()
		_ = c.Client.TerminateWorkflow(last, options.ID, "", "the sweep was interrupted")
		return ctx.Err()
	}
	if err != nil {
		return fmt.Errorf("the cluster stopped: %s", cause(err))
	}
	return nil
}

// cause words an error without Temporal's ids, which differ from run to run.
func cause(err error) string {
	if e, ok := errors.AsType[*temporal.ApplicationError](err); ok {
		return e.Message()
	}
	if e, ok := errors.AsType[*temporal.PanicError](err); ok {
		return e.Error()
	}
	if temporal.IsTimeoutError(err) {
		return "its worker died or fell silent, perhaps for want of memory"
	}
	return err.Error()
}
