//go:build !linux

package summarize

import "unsafe"

func adviseHugePages(unsafe.Pointer, int) {}
