//go:build !amd64 || purego

package vec

func addExpAVX2(a, b float64, x, y []float64) { panic(noAssembly) }
func addCosAVX2(a, b float64, x, y []float64) { panic(noAssembly) }
