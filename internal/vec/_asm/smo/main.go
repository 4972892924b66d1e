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

// greater is the predicate of VCMPPD.
const greater = operand.U8(0x1e)

var lowest, highest, ones = emit.Constant(math.Inf(-1)), emit.Constant(math.Inf(1)), emit.Constant(1)

func main() {
	lanes := build.GLOBL("lanes", build.RODATA|build.NOPTR)
	for lane := range 8 {
		build.DATA(4*lane, operand.U32(lane))
	}
	stepAndPick(lanes)
	pickPartner(lanes)
	extremes()
	markAbove()
	addRows()
	addTerms()
	vote()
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

func extremes() {
	emit.Kernel("extremesAVX2", "func(slope, rise, fall []float64) (top, bottom float64)")
	slope, rise, fall := emit.Base("slope"), emit.Base("rise"), emit.Base("fall")
	n, i := emit.Len("slope"), emit.Counter()
	tops := []reg.VecVirtual{emit.Vector(lowest), emit.Vector(lowest)}
	bottoms := []reg.VecVirtual{emit.Vector(highest), emit.Vector(highest)}
	emit.Loop(i, n, 8, func() {
		for k := range tops {
			up, down := build.YMM(), emit.Vector(emit.At(slope, i, 4*k))
			build.VADDPD(emit.At(rise, i, 4*k), down, up)
			build.VSUBPD(emit.At(fall, i, 4*k), down, down)
			build.VMAXPD(tops[k], up, tops[k]) // in this order, a NaN is passed over
			build.VMINPD(bottoms[k], down, bottoms[k])
		}
	})
	fold := func(v []reg.VecVirtual, pick func(...operand.Op), result int) {
		low, other := v[0].AsX(), build.XMM()
		pick(v[1], v[0], v[0])
		build.VEXTRACTF128(operand.U8(1), v[0], other)
		pick(other, low, low)
		build.VUNPCKHPD(low, low, other)
		pick(other, low, low)
		build.VMOVSD(low, emit.Address(build.ReturnIndex(result)))
	}
	fold(tops, build.VMAXPD, 0)
	fold(bottoms, build.VMINPD, 1)
	emit.Return()
}

func markAbove() {
	emit.Kernel("markAboveAVX2", "func(marks []uint64, a float64, x, y []float64, level float64)")
	marks, x, y, n, i := emit.Base("marks"), emit.Base("x"), emit.Base("y"), emit.Len("x"), emit.Counter()
	a, level := emit.Broadcast("a"), emit.Broadcast("level")
	emit.Loop(i, n, 8, func() {
		halves := []reg.GPVirtual{build.GP32(), build.GP32()}
		for k, half := range halves {
			v := emit.Vector(emit.At(y, i, 4*k))
			build.VFMADD231PD(emit.At(x, i, 4*k), a, v)
			build.VCMPPD(greater, level, v, v)
			build.VMOVMSKPD(v, half)
		}
		build.SHLL(operand.U8(4), halves[1])
		build.ORL(halves[1], halves[0])
		build.MOVB(halves[0].As8(), operand.Mem{Base: marks})
		build.INCQ(marks)
	})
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

// addTerms keeps a stretch of the sums in registers while all terms pass.
func addTerms() {
	emit.Kernel("addTermsAVX2", "func(sum []float64, matrix []float32, stride int, terms []struct{ Row int; Factor float64 })")
	sum, matrix, stride, n, i := emit.Base("sum"), emit.Base("matrix"), emit.Int("stride"), emit.Len("sum"), emit.Counter()
	terms, words := emit.Base("terms"), emit.Len("terms")
	build.ADDQ(words, words)
	for _, vectors := range []int{8, 4, 2} {
		emit.Loop(i, n, 4*vectors, func() {
			totals := make([]reg.VecVirtual, vectors)
			for k := range totals {
				totals[k] = emit.Vector(emit.At(sum, i, 4*k))
			}
			word, stretch := emit.Counter(), build.GP64()
			build.LEAQ(emit.At32(matrix, i, 0), stretch)
			emit.Loop(word, words, 2, func() {
				start, factor := build.GP64(), emit.Splat(emit.At(terms, word, 1))
				build.MOVQ(emit.At(terms, word, 0), start)
				build.IMULQ(stride, start)
				for k, total := range totals {
					build.VFMADD231PD(widened(emit.At32(stretch, start, 4*k)), factor, total)
				}
			})
			for k, total := range totals {
				build.VMOVUPD(total, emit.At(sum, i, 4*k))
			}
		})
	}
	emit.Return()
}

func vote() {
	emit.Kernel("voteAVX2", "func(first, second, x []float64, scale, bias float64)")
	x, n, i := emit.Base("x"), emit.Len("x"), emit.Counter()
	scale, bias, one, zero := emit.Broadcast("scale"), emit.Broadcast("bias"), emit.Vector(ones), emit.Zeros(1)[0]
	var votes, margins [2]reg.Register
	for side, name := range []string{"first", "second"} {
		votes[side], margins[side] = emit.Base(name), build.GP64()
		build.LEAQ(emit.At(votes[side], n, 0), margins[side])
	}
	emit.Loop(i, n, 4, func() {
		decision, won, v := build.YMM(), build.YMM(), build.YMM()
		build.VSUBPD(emit.At(x, i, 0), bias, decision)
		build.VMULPD(scale, decision, decision)
		build.VCMPPD(greater, zero, decision, won)
		build.VANDPD(one, won, won)
		for side := range votes {
			if side == 1 {
				build.VSUBPD(decision, zero, decision)
				build.VSUBPD(won, one, won)
			}
			build.VADDPD(emit.At(votes[side], i, 0), won, v)
			build.VMOVUPD(v, emit.At(votes[side], i, 0))
			build.VMINPD(emit.At(margins[side], i, 0), decision, v)
			build.VMOVUPD(v, emit.At(margins[side], i, 0))
		}
	})
	emit.Return()
}

func widened(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VCVTPS2PD(from, v)
	return v
}
