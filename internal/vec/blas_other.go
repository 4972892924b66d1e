//go:build !amd64 || purego

package vec

func dotAVX2(x, y []float64) float64     { panic(noAssembly) }
func axpyAVX2(a float64, x, y []float64) { panic(noAssembly) }
func scaleAVX2(a float64, x []float64)   { panic(noAssembly) }
