package cluster

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/heatprint/heatprint/experiment"
)

// The names under which workers offer their code.
const (
	sweepWorkflowName = "heatprint.sweep"
	splitActivityName = "heatprint.split"
	runActivityName   = "heatprint.run"
	failActivityName  = "heatprint.fail"
)

const (
	// pageCells is how many cells one run of the workflow hands out before it
	// continues as new. Temporal allows 2,000 pending activities, and 51,200
	// events in a history. A cell has at most one activity pending, and three in
	// all, each of about six events.
	pageCells = 1000

	attempts = 3

	// Heartbeats find a dead worker, so this only has to be longer than any batch.
	longestBatch = 30 * 24 * time.Hour
)

// progress is the workflow's argument: the job, and how far it has come.
type progress struct {
	Job       experiment.Job `json:"job"`
	From      int            `json:"from"`
	Heartbeat time.Duration  `json:"heartbeat"`
}

// sweepWorkflow settles a page of cells, and then continues as new with the next.
func sweepWorkflow(ctx workflow.Context, p progress) error {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: longestBatch,
		HeartbeatTimeout:    p.Heartbeat,
		RetryPolicy:         &temporal.RetryPolicy{InitialInterval: min(time.Second, p.Heartbeat/10), MaximumAttempts: attempts},
	})
	page := experiment.Span{From: p.From, To: min(p.From+pageCells, p.Job.Cells)}
	var batches []experiment.Span
	if err := workflow.ExecuteActivity(ctx, splitActivityName, p.Job, page).Get(ctx, &batches); err != nil {
		return err
	}
	if err := settleAll(ctx, p.Job, batches); err != nil || page.To == p.Job.Cells {
		return err
	}
	p.From = page.To
	return workflow.NewContinueAsNewError(ctx, sweepWorkflowName, p)
}

// settleAll settles batches side by side, and returns at the first error.
func settleAll(ctx workflow.Context, job experiment.Job, batches []experiment.Span) error {
	var failure error
	left := len(batches)
	for _, batch := range batches {
		workflow.Go(ctx, func(ctx workflow.Context) {
			err := settle(ctx, job, batch)
			failure, left = cmp.Or(failure, err), left-1
		})
	}
	err := workflow.Await(ctx, func() bool { return left == 0 || failure != nil })
	return cmp.Or(failure, err)
}

// settle runs a batch. If it keeps killing its workers, its cells are tried one
// by one, so that only the cell to blame fails. Bad data is no error here: the
// worker stores it as the cell's failure, and nothing is tried again.
func settle(ctx workflow.Context, job experiment.Job, batch experiment.Span) error {
	err := workflow.ExecuteActivity(ctx, runActivityName, job, batch).Get(ctx, nil)
	if _, died := errors.AsType[*temporal.PanicError](err); !died && !temporal.IsTimeoutError(err) {
		return err // nil, or a fault such as a full disk, which would befall every cell
	}
	if batch.To-batch.From == 1 {
		why := fmt.Sprintf("given up after %d attempts: %s", attempts, cause(err))
		return workflow.ExecuteActivity(ctx, failActivityName, job, batch, why).Get(ctx, nil)
	}
	var cells []experiment.Span
	for i := batch.From; i < batch.To; i++ {
		cells = append(cells, experiment.Span{From: i, To: i + 1})
	}
	return settleAll(ctx, job, cells)
}
