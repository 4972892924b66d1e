//go:build !amd64 || purego

package vec

func stepAndPickAVX2(slope, rise, plus, minus []float32, step float32) int         { panic(noAssembly) }
func pickPartnerAVX2(slope, fall, curvature []float32, top float32) (int, float32) { panic(noAssembly) }
func extremesAVX2(slope, rise, fall []float64) (top, bottom float64)               { panic(noAssembly) }
func markAboveAVX2(marks []uint64, a float64, x, y []float64, level float64)       { panic(noAssembly) }
func addTermsAVX2(sum []float64, matrix []float32, stride int, terms []Term)       { panic(noAssembly) }
func voteAVX2(first, second, x []float64, scale, bias float64)                     { panic(noAssembly) }
func addRowsAVX2(sum []float64, a, b, c, d []float32, factors *[4]float64)         { panic(noAssembly) }
