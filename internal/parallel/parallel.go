// Package parallel spreads loops over the processors that GOMAXPROCS allows.
//
// Loops may nest. A loop runs on its caller's goroutine and takes on helpers
// only while processors are idle, so the last large task of an outer loop
// inherits the processors that the other tasks have left.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
)

// helpers counts the goroutines at work for all loops, less the callers that
// only wait for them.
var helpers atomic.Int64

// A Loop describes the tasks 0 to Count-1.
type Loop struct {
	Count int

	// Cost, if not nil, estimates a task's work, so that the longest start first.
	Cost func(i int) float64

	// Progress, if not nil, is called after each task, one call at a time.
	Progress func(done, total int)
}

// For runs task for each i from 0 to count-1, as [Loop.Run] does.
func For(ctx context.Context, count int, task func(i int) error) error {
	return Loop{Count: count}.Run(ctx, task)
}

// Run runs the tasks and waits for them. It starts no more once one has failed
// or ctx is done, and returns the error that running them one by one would give.
func (l Loop) Run(ctx context.Context, task func(i int) error) error {
	return WithScratch(ctx, l, func(_ *struct{}, i int) error { return task(i) })
}

// WithScratch is [Loop.Run] with one value of type S, at first zero, for each
// goroutine. Results must not depend on what earlier tasks left in it.
func WithScratch[S any](ctx context.Context, l Loop, task func(scratch *S, i int) error) error {
	r := &run[S]{Loop: l, ctx: ctx, task: task, order: l.order(), spare: int64(runtime.GOMAXPROCS(0) - 1)}
	r.work()
	helpers.Add(-1)
	r.helping.Wait()
	helpers.Add(1)
	return r.err
}

// order lists the tasks by falling cost, or is nil to leave them as numbered.
func (l Loop) order() []int {
	if l.Cost == nil {
		return nil
	}
	order, costs := make([]int, l.Count), make([]float64, l.Count)
	for i := range order {
		order[i], costs[i] = i, l.Cost(i)
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(costs[b], costs[a]), a-b) })
	return order
}

type run[S any] struct {
	Loop
	ctx   context.Context
	task  func(*S, int) error
	order []int
	spare int64

	next    atomic.Int64
	helping sync.WaitGroup

	mu       sync.Mutex
	done     int
	err      error
	failedAt int
}

func (r *run[S]) work() {
	var scratch S
	for {
		turn := int(r.next.Add(1)) - 1
		if turn >= r.Count {
			return
		}
		if turn+1 < r.Count {
			r.recruit()
		}
		i := turn
		if r.order != nil {
			i = r.order[turn]
		}
		err := r.ctx.Err()
		if err == nil {
			err = r.task(&scratch, i)
		}
		if err != nil {
			r.fail(turn, err)
		} else if r.Progress != nil {
			r.report()
		}
	}
}

func (r *run[S]) recruit() {
	busy := helpers.Load()
	if busy < r.spare && helpers.CompareAndSwap(busy, busy+1) {
		r.helping.Go(func() {
			defer helpers.Add(-1)
			r.work()
		})
	}
}

func (r *run[S]) fail(turn int, err error) {
	r.next.Store(int64(r.Count))
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.err == nil || turn < r.failedAt {
		r.err, r.failedAt = err, turn
	}
}

func (r *run[S]) report() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.done++
	r.Progress(r.done, r.Count)
}
