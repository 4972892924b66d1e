//go:build !linux

package classify

func newMatrixMemory(n int) []float32 { return make([]float32, n) }
