// Command sparse generates the kernels that take several vectors at once through
// a sparse matrix.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

// Eight lanes take two vectors. A complex number's imaginary parts follow its real ones.
const (
	halves    = 2
	laneBytes = 64
)

func main() {
	recur()
	eliminate()
	collect()
	pivot()
	emit.Finish()
}

// indexed returns the element of base, of 1<<shift bytes, that indices[i] names.
func indexed(base, indices, i reg.Register, shift uint8) operand.Mem {
	at := build.GP64()
	build.MOVLQSX(operand.Mem{Base: indices, Index: i, Scale: 4}, at)
	build.SHLQ(operand.U8(shift), at)
	return operand.Mem{Base: base, Index: at, Scale: 1}
}

func pointer(name string) operand.Mem { return operand.Mem{Base: emit.Int(name)} }

func recur() {
	const lookAhead = 24 // entries between a prefetch and its use
	emit.Kernel("recurAVX2", "func(starts, columns []int32, values []float64, a, b float64, x, own, y [][8]float64, sums *[2][8]float64)")
	starts, columns, values, x := emit.Base("starts"), emit.Base("columns"), emit.Base("values"), emit.Base("x")
	own, y := operand.Mem{Base: emit.Base("own")}, operand.Mem{Base: emit.Base("y")}
	a, b, sums := emit.Broadcast("a"), emit.Broadcast("b"), emit.Zeros(2*halves)
	lastEntry, k, i := emit.Len("columns"), build.GP64(), emit.Counter()
	build.DECQ(lastEntry)
	build.MOVLQSX(operand.Mem{Base: starts}, k)
	emit.Loop(i, emit.Len("y"), 1, func() {
		row, end := emit.Zeros(halves), build.GP64()
		build.MOVLQSX(operand.Mem{Base: starts, Index: i, Scale: 4, Disp: 4}, end)
		emit.Loop(k, end, 1, func() {
			ahead := build.GP64()
			build.LEAQ(operand.Mem{Base: k, Disp: lookAhead}, ahead)
			build.CMPQ(ahead, lastEntry)
			build.CMOVQGT(lastEntry, ahead)
			build.PREFETCHT0(indexed(x, columns, ahead, 6))
			value, from := emit.Splat(emit.At(values, k, 0)), indexed(x, columns, k, 6)
			for h := range halves {
				build.VFMADD231PD(from.Offset(32*h), value, row[h])
			}
		})
		for h, next := range row {
			xi := emit.Vector(own.Offset(32 * h))
			build.VFMSUB213PD(y.Offset(32*h), a, next)
			build.VFMADD231PD(b, xi, next)
			build.VMOVUPD(next, y.Offset(32*h))
			build.VFMADD231PD(xi, next, sums[h])
			build.VFMADD231PD(next, next, sums[halves+h])
		}
		build.ADDQ(operand.I32(laneBytes), own.Base)
		build.ADDQ(operand.I32(laneBytes), y.Base)
	})
	out := pointer("sums")
	for h, sum := range sums {
		build.VMOVUPD(sum, out.Offset(32*h))
	}
	emit.Return()
}

// A number is one half of the lanes of a complex number.
type number struct{ re, im reg.VecVirtual }

func load(from operand.Mem, half int) number {
	return number{emit.Vector(from.Offset(32 * half)), emit.Vector(from.Offset(laneBytes + 32*half))}
}

func (z number) store(to operand.Mem, half int) {
	build.VMOVUPD(z.re, to.Offset(32*half))
	build.VMOVUPD(z.im, to.Offset(laneBytes+32*half))
}

func (z number) times(w number) number {
	p := number{build.YMM(), build.YMM()}
	build.VMULPD(z.re, w.re, p.re)
	build.VMULPD(z.re, w.im, p.im)
	build.VFNMADD231PD(z.im, w.im, p.re)
	build.VFMADD231PD(z.im, w.re, p.im)
	return p
}

func eliminate() {
	emit.Kernel("eliminateAVX2", "func(x *[2][8]float64, rows []int32, column, inverse *[2][8]float64)")
	x, rows, column, inverse, k := emit.Int("x"), emit.Base("rows"), pointer("column"), pointer("inverse"), emit.Counter()
	var factor [halves]number
	for h := range factor {
		factor[h] = load(column, h).times(load(inverse, h))
	}
	emit.Loop(k, emit.Len("rows"), 1, func() {
		to := indexed(x, rows, k, 7)
		for h, f := range factor {
			z, c := load(to, h), load(column, h)
			build.VFNMADD231PD(f.re, c.re, z.re)
			build.VFNMADD231PD(f.re, c.im, z.im)
			build.VFMADD231PD(f.im, c.im, z.re)
			build.VFNMADD231PD(f.im, c.re, z.im)
			z.store(to, h)
		}
		build.ADDQ(operand.I32(2*laneBytes), column.Base)
	})
	emit.Return()
}

func collect() {
	emit.Kernel("collectAVX2", "func(column, x [][2][8]float64, rows []int32, reals []float64)")
	column, x, rows, reals := operand.Mem{Base: emit.Base("column")}, emit.Base("x"), emit.Base("rows"), emit.Base("reals")
	k, zero := emit.Counter(), emit.Zeros(1)[0]
	emit.Loop(k, emit.Len("rows"), 1, func() {
		from, value := indexed(x, rows, k, 7), emit.Splat(emit.At(reals, k, 0))
		for h := range halves {
			z := load(from, h)
			build.VADDPD(value, z.re, z.re)
			z.store(column, h)
			number{zero, zero}.store(from, h)
		}
		build.ADDQ(operand.I32(2*laneBytes), column.Base)
	})
	emit.Return()
}

func pivot() {
	one := emit.Constant(1)
	sign := emit.Constant(math.Copysign(0, -1))
	emit.Kernel("pivotAVX2", "func(product *[2][8]float64, halfTurns *[8]uint64, x, z *[2][8]float64, shift float64)")
	product, turns, x, offset, shift := pointer("product"), pointer("halfTurns"), pointer("x"), pointer("z"), emit.Broadcast("shift")
	for h := range halves {
		z, before := load(x, h), load(product, h)
		build.VADDPD(offset.Offset(32*h), z.re, z.re)
		build.VADDPD(offset.Offset(laneBytes+32*h), z.im, z.im)
		build.VADDPD(shift, z.re, z.re)
		after := before.times(z)
		after.store(product, h)
		build.VXORPD(after.im, before.im, before.im)
		build.VPSRLQ(operand.U8(63), before.im, before.im)
		build.VPADDQ(turns.Offset(32*h), before.im, before.im)
		build.VMOVDQU(before.im, turns.Offset(32*h))

		scale := build.YMM()
		build.VMULPD(z.re, z.re, scale)
		build.VFMADD231PD(z.im, z.im, scale)
		build.VDIVPD(scale, emit.Vector(one), scale)
		build.VXORPD(sign, z.im, z.im)
		build.VMULPD(scale, z.re, z.re)
		build.VMULPD(scale, z.im, z.im)
		z.store(x, h)
	}
	emit.Return()
}
