package summarize

import "unsafe"

// scattered returns n zeros that will be read in no order.
func scattered[T any](n int) []T {
	s := make([]T, n)
	if bytes := n * int(unsafe.Sizeof(s[0])); bytes >= 2<<20 {
		adviseHugePages(unsafe.Pointer(&s[0]), bytes)
	}
	return s
}
