//go:build !purego

package vec

import "golang.org/x/sys/cpu"

// useAVX2 says whether the assembly kernels can run.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA
