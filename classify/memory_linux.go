package classify

import (
	"os"
	"syscall"
	"unsafe"
)

// newMatrixMemory returns n zeros. It asks for huge pages, since the solver
// leaps between rows, and would miss the TLB at nearly every leap.
func newMatrixMemory(n int) []float32 {
	const large = 2 << 20
	values := make([]float32, n)
	if n >= large && uintptr(unsafe.Pointer(&values[0]))%uintptr(os.Getpagesize()) == 0 {
		// Refused advice costs only speed.
		_ = syscall.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&values[0])), 4*n), syscall.MADV_HUGEPAGE)
	}
	return values
}
