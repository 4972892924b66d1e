//go:build !amd64 || purego

package vec

func recurAVX2(starts, columns []int32, values []float64, a, b float64, x, own, y []Bundle, sums *[2]Bundle) {
	panic(noAssembly)
}
func eliminateAVX2(x *Complex, rows []int32, column, inverse *Complex) { panic(noAssembly) }
func pivotAVX2(product *Complex, halfTurns *[BundleLanes]uint64, x, z *Complex, shift float64) {
	panic(noAssembly)
}
func collectAVX2(column, x []Complex, rows []int32, reals []float64) { panic(noAssembly) }
