package dataset

import (
	"runtime"
	"runtime/metrics"
	"sync/atomic"
)

// A sweeper keeps garbage down in a pass over millions of edges. Left to itself,
// the collector would wait until the heap had doubled, though sweeping a heap of
// edges, which hold no pointers, takes it little time.
type sweeper struct{ passed atomic.Int64 }

// pass counts edges that have been dealt with. It is safe for concurrent use.
func (s *sweeper) pass(edges int) {
	const edgesPerLook, slack = 128 << 10, 96 << 20
	if passed := s.passed.Add(int64(edges)); passed/edgesPerLook == (passed-int64(edges))/edgesPerLook {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	if live, used := heap[0].Value.Uint64(), heap[1].Value.Uint64(); used > live+max(slack, live/8) {
		runtime.GC()
	}
}
