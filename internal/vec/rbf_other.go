//go:build !amd64 || purego

package vec

func halfDistancesAVX2(dst []float32, x, panel []float64)                    { panic(noAssembly) }
func saturateAVX2(dst, x []float32, exponent float32)                        { panic(noAssembly) }
func transposeAVX2(dst []float32, stride int, rows *[Lanes][]float32, n int) { panic(noAssembly) }
