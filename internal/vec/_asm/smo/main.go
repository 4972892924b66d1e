// Command smo generates the kernels of the support vector solver.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

// The searches overwrite the low bits of each score with its position, so that
// one running maximum finds both.
const positionMask = 1<<10 - 1

const minCurvature = 1e-12

func main() {
	lanes := build.GLOBL("lanes", build.RODATA|build.NOPTR)
	for lane := range 8 {
		build.DATA(4*lane, operand.U32(lane))
	}
	stepAndPick(lanes)
	pickPartner(lanes)
	addRows()
	dotRow()
	emit.Finish()
}

// A search tags scores with their positions.
type search struct{ position, stride, keep reg.VecVirtual }

func newSearch(lanes operand.Mem) search {
	return search{emit.Vector(lanes), emit.Bits32(8), emit.Bits32(^uint32(positionMask))}
}

func (s search) tag(score reg.VecVirtual) {
	build.VPAND(s.keep, score, score)
	build.VPOR(s.position, score, score)
	build.VPADDD(s.stride, s.position, s.position)
}

// largest folds the lanes of v into its lowest with the given maximum instruction.
func largest(v reg.VecVirtual, maximum func(x, y, result operand.Op)) reg.Register {
	low, other := v.AsX(), build.XMM()
	build.VEXTRACTF128(operand.U8(1), v, other)
	maximum(other, low, low)
	for _, shuffle := range []operand.U8{0b01_00_11_10, 0b10_11_00_01} {
		build.VPSHUFD(shuffle, low, other)
		maximum(other, low, low)
	}
	return low
}

func maxFloat(x, y, result operand.Op) { build.VMAXPS(x, y, result) }
func maxInt(x, y, result operand.Op)   { build.VPMAXSD(x, y, result) }

func returnPosition(tagged reg.Register) {
	position := build.GP64()
	build.VMOVQ(tagged, position)
	build.ANDQ(operand.I32(positionMask), position)
	build.Store(position, build.ReturnIndex(0))
}

func stepAndPick(lanes operand.Mem) {
	emit.Kernel("stepAndPickAVX2", "func(slope, rise, plus, minus []float32, step float32) int")
	slope, rise, plus, minus := emit.Base("slope"), emit.Base("rise"), emit.Base("plus"), emit.Base("minus")
	n, i, step := emit.Len("slope"), emit.Counter(), emit.Broadcast32("step")
	s, best := newSearch(lanes), emit.Float32(-math.MaxFloat32)
	emit.Loop(i, n, 8, func() {
		v := emit.Vector(emit.At32(plus, i, 0))
		build.VSUBPS(emit.At32(minus, i, 0), v, v)
		build.VFMADD213PS(emit.At32(slope, i, 0), step, v)
		build.VMOVUPS(v, emit.At32(slope, i, 0))
		build.VADDPS(emit.At32(rise, i, 0), v, v)
		s.tag(v)
		build.VMAXPS(v, best, best)
	})
	returnPosition(largest(best, maxFloat))
	emit.Return()
}

func pickPartner(lanes operand.Mem) {
	emit.Kernel("pickPartnerAVX2", "func(slope, fall, curvature []float32, top float32) (partner int, gap float32)")
	slope, fall, curvature := emit.Base("slope"), emit.Base("fall"), emit.Base("curvature")
	n, i, top := emit.Len("slope"), emit.Counter(), emit.Broadcast32("top")
	s, floor, zeros := newSearch(lanes), emit.Float32(minCurvature), emit.Zeros(3)
	zero, best, gap := zeros[0], zeros[1], zeros[2]
	emit.Loop(i, n, 8, func() {
		v, divisor := build.YMM(), build.YMM()
		build.VSUBPS(emit.At32(slope, i, 0), top, v)
		build.VADDPS(emit.At32(fall, i, 0), v, v)
		build.VMAXPS(zero, v, v)
		build.VMAXPS(v, gap, gap)
		build.VMULPS(v, v, v)
		build.VMAXPS(emit.At32(curvature, i, 0), floor, divisor)
		build.VDIVPS(divisor, v, v)
		s.tag(v)
		build.VPMAXSD(v, best, best) // as integers, since a tagged infinity is a NaN
	})
	returnPosition(largest(best, maxInt))
	build.VMOVSS(largest(gap, maxFloat), emit.Address(build.ReturnIndex(1)))
	emit.Return()
}

func addRows() {
	emit.Kernel("addRowsAVX2", "func(sum []float64, a, b, c, d []float32, factors *[4]float64)")
	sum, n, i := emit.Base("sum"), emit.Len("sum"), emit.Counter()
	table := build.Load(build.Param("factors"), build.GP64())
	var rows [4]reg.Register
	var factors [4]reg.VecVirtual
	for k, name := range []string{"a", "b", "c", "d"} {
		rows[k], factors[k] = emit.Base(name), build.YMM()
		build.VBROADCASTSD(operand.Mem{Base: table, Disp: 8 * k}, factors[k])
	}
	emit.Loop(i, n, 8, func() {
		for offset := 0; offset < 8; offset += 4 {
			total := emit.Vector(emit.At(sum, i, offset))
			for k, row := range rows {
				build.VFMADD231PD(widened(emit.At32(row, i, offset)), factors[k], total)
			}
			build.VMOVUPD(total, emit.At(sum, i, offset))
		}
	})
	emit.Return()
}

func dotRow() {
	emit.Kernel("dotRowAVX2", "func(row []float32, x []float64) float64")
	row, x, n, i := emit.Base("row"), emit.Base("x"), emit.Len("row"), emit.Counter()
	sums := emit.Zeros(4)
	for _, vectors := range []int{4, 2} {
		emit.Loop(i, n, 4*vectors, func() {
			for k := range vectors {
				build.VFMADD231PD(emit.At(x, i, 4*k), widened(emit.At32(row, i, 4*k)), sums[k])
			}
		})
	}
	build.VMOVSD(emit.Sum(sums...), emit.Address(build.ReturnIndex(0)))
	emit.Return()
}

func widened(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VCVTPS2PD(from, v)
	return v
}
