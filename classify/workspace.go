package classify

import (
	"context"
	"runtime"

	"github.com/heatprint/heatprint/internal/parallel"
)

// A square is a matrix in single precision, whose rows may be padded.
type square struct {
	size, stride int
	values       []float32
}

// reshape makes s a matrix with unspecified values, in its own memory if that is enough.
func (s *square) reshape(size, stride int) {
	if need := size * stride; need > cap(s.values) {
		// The next matrix is often a little larger, and growing would leave large garbage.
		s.values = newMatrixMemory(need + need/32)
	}
	s.size, s.stride, s.values = size, stride, s.values[:size*stride]
}

func (s *square) row(i int) []float32 { return s.values[i*s.stride:][:s.size] }

// A workspace is memory for kernel matrices, which one learner after another may use.
type workspace struct {
	matrix    square
	distances square // the linear kernel's H, which each RBF is a function of
}

// inLanes runs tasks that each need a workspace, in at most so many at a time.
func inLanes(ctx context.Context, tasks int, lanes int64, task func(memory *workspace, i int) error) error {
	if lanes = max(lanes, 1); lanes >= int64(min(tasks, runtime.GOMAXPROCS(0))) {
		return parallel.WithScratch(ctx, parallel.Loop{Count: tasks}, task)
	}
	return parallel.WithScratch(ctx, parallel.Loop{Count: int(lanes)}, func(memory *workspace, lane int) (err error) {
		for i := lane; i < tasks && err == nil; i += int(lanes) {
			err = task(memory, i)
		}
		return err
	})
}

// matricesIn returns how many matrices of a size fit in some bytes.
func matricesIn(bytes int64, size int) int64 { return bytes / (4 * int64(size) * int64(size)) }
