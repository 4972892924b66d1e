package cluster

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/testsuite"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// simulate runs a sweep of four cells, which make one batch, on the SDK's test
// environment. before is called ahead of each attempt at a batch.
func simulate(t *testing.T, study string, before func(experiment.Job, experiment.Span) error) (r *experiment.Results, tries int64, err error) {
	s, err := experiment.ReadStudy(t.Context(), graphtest.Study(t, "datasets = 'tiny.csv'\nc = 1\nseed = [0, 1, 2, 3]\n"+study))
	if err != nil {
		t.Fatal(err)
	}
	var suite testsuite.WorkflowTestSuite
	suite.SetLogger(log.NewStructuredLogger(slog.New(slog.DiscardHandler)))
	env, idle := suite.NewTestWorkflowEnvironment(), make(idleWorkers, 1)
	env.SetTestTimeout(time.Minute)
	idle <- new(experiment.Worker)
	env.RegisterActivityWithOptions(idle.split, activity.RegisterOptions{Name: splitActivityName})
	env.RegisterActivityWithOptions(idle.fail, activity.RegisterOptions{Name: failActivityName})
	var count atomic.Int64
	env.RegisterActivityWithOptions(func(ctx context.Context, job experiment.Job, batch experiment.Span) error {
		count.Add(1)
		if err := before(job, batch); err != nil {
			return err
		}
		return idle.run(ctx, job, batch)
	}, activity.RegisterOptions{Name: runActivityName})

	r, err = s.Sweep(t.Context(), t.TempDir(), experiment.SweepOptions{Delegate: func(_ context.Context, job experiment.Job) error {
		env.ExecuteWorkflow(sweepWorkflow, progress{Job: job, Heartbeat: time.Minute})
		return env.GetWorkflowError()
	}})
	return r, count.Load(), err
}

func TestBadDataIsNotRetried(t *testing.T) {
	r, tries, err := simulate(t, "folds = 50", func(experiment.Job, experiment.Span) error { return nil })
	if err != nil || tries != 1 || len(r.With(experiment.Failed)) != 4 {
		t.Errorf("%d attempts gave %+v, %v", tries, r, err)
	}
}

func TestACellThatKillsWorkersFailsAlone(t *testing.T) {
	r, tries, err := simulate(t, "folds = 2", func(_ experiment.Job, batch experiment.Span) error {
		if batch.From <= 1 && 1 < batch.To {
			panic("poison")
		}
		return nil
	})
	if err != nil || r.Ran != 3 || !strings.Contains(r.Cells[1].Failure, "given up after 3 attempts: poison") || tries != 2*attempts+3 {
		t.Errorf("%d attempts gave %+v, %v", tries, r.With(experiment.Failed), err)
	}
}

func TestAFullDiskStopsTheSweepAndFailsNoCell(t *testing.T) {
	r, tries, err := simulate(t, "folds = 2", func(experiment.Job, experiment.Span) error { return errors.New("no space left") })
	if err == nil || cause(err) != "no space left" || tries != attempts || len(r.With(experiment.Pending)) != 4 {
		t.Errorf("%d attempts gave %+v, %v", tries, r, err)
	}
}

func TestAWorkerRefusesAJobThatIsNotTheOneNamed(t *testing.T) {
	_, _, err := simulate(t, "folds = 2", func(job experiment.Job, batch experiment.Span) error {
		if err := os.WriteFile(filepath.Join(job.Dir, "pending.json"), []byte("{}"), 0o666); err != nil {
			return err
		}
		return new(experiment.Worker).Run(t.Context(), job, batch)
	})
	if err == nil || !strings.Contains(cause(err), "another sweep") {
		t.Errorf("got %v", err)
	}
}
