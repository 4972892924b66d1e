// Command rbf generates the kernels that turn vectors into kernel matrices.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

const panelWidth = 32

func main() {
	halfDistances()
	saturate()
	transpose()
	emit.Finish()
}

func halfDistances() {
	emit.Kernel("halfDistancesAVX2", "func(dst []float32, x, panel []float64)")
	x, panel, n, i := emit.Base("x"), emit.Base("panel"), emit.Len("x"), emit.Counter()
	sums := emit.Zeros(panelWidth / 4)
	emit.Loop(i, n, 1, func() {
		coordinate := build.YMM()
		build.VBROADCASTSD(emit.At(x, i, 0), coordinate)
		for k, sum := range sums {
			difference := build.YMM()
			build.VSUBPD(operand.Mem{Base: panel, Disp: 32 * k}, coordinate, difference)
			build.VFMADD231PD(difference, difference, sum)
		}
		build.ADDQ(operand.I32(8*panelWidth), panel)
	})
	dst, half := emit.Base("dst"), emit.Float32(0.5)
	for k, sum := range sums {
		build.VCVTPD2PSY(sum, sum.AsX())
		build.VMULPS(half.AsX(), sum.AsX(), sum.AsX())
		build.VMOVUPS(sum.AsX(), operand.Mem{Base: dst, Disp: 16 * k})
	}
	emit.Return()
}

// saturate splits -rate*x into k ln 2 + r. With p = exp(r) - 1 from its series,
// the result is (1 - 2^k) - 2^k p, which keeps its precision near zero.
func saturate() {
	emit.Kernel("saturateAVX2", "func(dst, x []float32, exponent float32)")
	dst, x, n, i := emit.Base("dst"), emit.Base("x"), emit.Len("dst"), emit.Counter()
	exponent, floor := emit.Broadcast32("exponent"), emit.Float32(-30)
	log2e, ln2, one := emit.Float32(math.Log2E), emit.Float32(math.Ln2), emit.Float32(1)
	var series []reg.VecVirtual
	for _, factorial := range []float32{720, 120, 24, 6, 2} {
		series = append(series, emit.Float32(1/factorial))
	}
	highest := emit.Float32(1.0 / 5040)
	emit.Loop(i, n, 8, func() {
		r, k, p := build.YMM(), build.YMM(), build.YMM()
		build.VMULPS(emit.At32(x, i, 0), exponent, r)
		build.VMAXPS(floor, r, r)
		build.VMULPS(log2e, r, k)
		build.VROUNDPS(operand.U8(8), k, k)
		build.VFNMADD231PS(ln2, k, r)
		build.VMOVAPS(highest, p)
		for _, coefficient := range append(series, one) {
			build.VFMADD213PS(coefficient, r, p)
		}
		build.VMULPS(r, p, p)
		build.VCVTPS2DQ(k, k)
		build.VPSLLD(operand.U8(23), k, k)
		build.VPADDD(one, k, k)
		build.VSUBPS(k, one, r)
		build.VFNMADD231PS(k, p, r)
		build.VMOVUPS(r, emit.At32(dst, i, 0))
	})
	emit.Return()
}

// transpose turns four columns of the eight rows at a time. Rows k and k+4 share
// a vector, so that no shuffle crosses its halves.
func transpose() {
	emit.Kernel("transposeAVX2", "func(dst []float32, stride int, rows *[8][]float32, n int)")
	table := build.Load(build.Param("rows"), build.GP64())
	var rows [8]reg.Register
	for k := range rows {
		rows[k] = build.GP64()
		build.MOVQ(operand.Mem{Base: table, Disp: 24 * k}, rows[k])
	}
	dst, stride, n, i := emit.Base("dst"), emit.Int("stride"), emit.Int("n"), emit.Counter()
	emit.Loop(i, n, 4, func() {
		var v, pairs [4]reg.VecVirtual
		for k := range v {
			v[k], pairs[k] = build.YMM(), build.YMM()
			build.VMOVUPS(emit.At32(rows[k], i, 0), v[k].AsX())
			build.VINSERTF128(operand.U8(1), emit.At32(rows[k+4], i, 0), v[k], v[k])
		}
		for k := 0; k < 4; k += 2 {
			build.VUNPCKLPS(v[k+1], v[k], pairs[k/2])
			build.VUNPCKHPS(v[k+1], v[k], pairs[k/2+2])
		}
		for k := range v {
			build.VSHUFPS([]operand.U8{0x44, 0xee}[k%2], pairs[k&2+1], pairs[k&2], v[k])
			build.VMOVUPS(v[k], operand.Mem{Base: dst})
			build.LEAQ(emit.At32(dst, stride, 0), dst)
		}
	})
	emit.Return()
}
