package summarize

import (
	"os"
	"syscall"
	"unsafe"
)

// adviseHugePages asks for large pages under memory that is read at random, where
// looking up small pages would take longer than the reads themselves.
func adviseHugePages(start unsafe.Pointer, bytes int) {
	skip := int(-uintptr(start) % uintptr(os.Getpagesize()))
	_ = syscall.Madvise(unsafe.Slice((*byte)(start), bytes)[skip:], syscall.MADV_HUGEPAGE) // only a hint
}
