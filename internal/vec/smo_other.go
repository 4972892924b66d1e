//go:build !amd64 || purego

package vec

func stepAndPickAVX2(slope, rise, plus, minus []float32, step float32) int         { panic(noAssembly) }
func pickPartnerAVX2(slope, fall, curvature []float32, top float32) (int, float32) { panic(noAssembly) }
func addRowsAVX2(sum []float64, a, b, c, d []float32, factors *[4]float64)         { panic(noAssembly) }
func dotRowAVX2(row []float32, x []float64) float64                                { panic(noAssembly) }
