package parallel

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"
)

func withProcessors(t *testing.T, count int) {
	before := runtime.GOMAXPROCS(count)
	t.Cleanup(func() { runtime.GOMAXPROCS(before) })
}

func TestNestedLoopsRunEachTaskOnce(t *testing.T) {
	withProcessors(t, 4)
	runs := make([]atomic.Int32, 30*30)
	var reported []int
	outer := Loop{Count: 30, Progress: func(done, _ int) { reported = append(reported, done) }}
	err := outer.Run(t.Context(), func(i int) error {
		return For(t.Context(), 30, func(j int) error {
			runs[30*i+j].Add(1)
			return nil
		})
	})
	for i := range runs {
		if runs[i].Load() != 1 {
			t.Fatalf("task %d ran %d times", i, runs[i].Load())
		}
	}
	if err != nil || len(reported) != 30 || !slices.IsSorted(reported) || helpers.Load() != 0 {
		t.Errorf("error %v, progress %v, %d helpers left", err, reported, helpers.Load())
	}
}

func TestTheErrorIsThatOfTheFirstTask(t *testing.T) {
	withProcessors(t, 2)
	laterFailed := make(chan struct{})
	err := For(t.Context(), 100, func(i int) error {
		if i == 0 {
			<-laterFailed
		} else {
			close(laterFailed) // panics if a third task starts
		}
		return fmt.Errorf("task %d", i)
	})
	if err == nil || err.Error() != "task 0" {
		t.Errorf("got %v, want task 0", err)
	}
}

func TestCostliestFirstUntilCancelled(t *testing.T) {
	withProcessors(t, 1)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var order []int
	err := Loop{Count: 6, Cost: func(i int) float64 { return float64(i % 3) }}.Run(ctx, func(i int) error {
		if order = append(order, i); len(order) == 3 {
			cancel()
		}
		return nil
	})
	if !errors.Is(err, context.Canceled) || !slices.Equal(order, []int{2, 5, 1}) {
		t.Errorf("ran %v with error %v", order, err)
	}
}
