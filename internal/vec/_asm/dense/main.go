// Command dense generates the kernels of the dense eigensolver and of k-means.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

const (
	tileSize     = 4
	stripVectors = 4
	stripBytes   = 32 * stripVectors
)

func main() {
	updateMultiply()
	reflect()
	rotate()
	shortfall()
	emit.Finish()
}

func updateMultiply() {
	emit.Kernel("updateMultiplyAVX2", "func(tiles [][4][4]float64, first int, v, w, u, p []float64)")
	tile := operand.Mem{Base: emit.Base("tiles")}
	v, w, u, p := emit.Base("v"), emit.Base("w"), emit.Base("u"), emit.Base("p")
	top := emit.Int("first")
	spill := build.AllocLocal(32 * (2*tileSize + 1))
	aligned := build.GP64()
	build.LEAQ(spill.Offset(31), aligned)
	build.ANDQ(operand.I8(-32), aligned)

	emit.Loop(top, emit.Len("v"), tileSize, func() {
		// The rows' twelve factors do not all fit in registers.
		var vi, wi, ui [tileSize]operand.Op
		spilled := 0
		factor := func(base reg.Register, r int, keep bool) operand.Op {
			x := emit.Splat(emit.At(base, top, r))
			if keep {
				return x
			}
			slot := operand.Mem{Base: aligned, Disp: 32 * spilled}
			spilled++
			build.VMOVAPD(x, slot)
			return slot
		}
		for r := range tileSize {
			ui[r], vi[r], wi[r] = factor(u, r, false), factor(v, r, true), factor(w, r, r < 2)
		}
		sums, j := emit.Zeros(tileSize), emit.Counter()
		pass := func(mirrored func(r int, a reg.VecVirtual)) {
			vj, wj, uj := emit.Vector(emit.At(v, j, 0)), emit.Vector(emit.At(w, j, 0)), emit.Vector(emit.At(u, j, 0))
			for r := range tileSize {
				a := emit.Vector(tile.Offset(32 * r))
				build.VFNMADD231PD(vi[r], wj, a)
				build.VFNMADD231PD(wi[r], vj, a)
				build.VMOVUPD(a, tile.Offset(32*r))
				build.VFMADD231PD(uj, a, sums[r])
				mirrored(r, a)
			}
			build.ADDQ(operand.I32(32*tileSize), tile.Base)
		}
		emit.Loop(j, top, tileSize, func() {
			pj := emit.Vector(emit.At(p, j, 0))
			pass(func(r int, a reg.VecVirtual) { build.VFMADD231PD(ui[r], a, pj) })
			build.VMOVUPD(pj, emit.At(p, j, 0))
		})
		pass(func(int, reg.VecVirtual) {})

		total := emit.Sums(sums)
		build.VADDPD(emit.At(p, top, 0), total, total)
		build.VMOVUPD(total, emit.At(p, top, 0))
	})
	emit.Return()
}

func reflect() {
	emit.Kernel("reflectAVX2", "func(strip [][16]float64, u []float64)")
	u, n := emit.Base("u"), emit.Len("u")
	rows := func(unrolls []int, body func(k int, x reg.VecVirtual, row operand.Mem)) {
		row, i := operand.Mem{Base: emit.Base("strip")}, emit.Counter()
		for _, unroll := range unrolls {
			emit.Loop(i, n, unroll, func() {
				for k := range unroll {
					body(k, emit.Splat(emit.At(u, i, k)), row.Offset(stripBytes*k))
				}
				build.ADDQ(operand.I32(stripBytes*unroll), row.Base)
			})
		}
	}
	sums := emit.Zeros(2 * stripVectors)
	rows([]int{2, 1}, func(k int, x reg.VecVirtual, row operand.Mem) {
		for c := range stripVectors {
			build.VFMADD231PD(row.Offset(32*c), x, sums[stripVectors*k+c])
		}
	})
	for c := range stripVectors {
		build.VADDPD(sums[stripVectors+c], sums[c], sums[c])
	}
	rows([]int{1}, func(_ int, x reg.VecVirtual, row operand.Mem) {
		for c := range stripVectors {
			a := emit.Vector(row.Offset(32 * c))
			build.VFNMADD231PD(x, sums[c], a)
			build.VMOVUPD(a, row.Offset(32*c))
		}
	})
	emit.Return()
}

func rotate() {
	emit.Kernel("rotateAVX2", "func(strip [][16]float64, rotations [][2]float64)")
	row, rotation := operand.Mem{Base: emit.Base("strip")}, operand.Mem{Base: emit.Base("rotations")}
	// The lower row of one rotation is the upper row of the next, and stays in registers.
	var x [stripVectors]reg.VecVirtual
	for c := range x {
		x[c] = emit.Vector(row.Offset(32 * c))
	}
	emit.Loop(emit.Counter(), emit.Len("rotations"), 1, func() {
		cos, sin := emit.Splat(rotation), emit.Splat(rotation.Offset(8))
		for c := range x {
			y, upper := emit.Vector(row.Offset(stripBytes+32*c)), build.YMM()
			build.VMULPD(sin, y, upper)
			build.VMULPD(cos, y, y)
			build.VFMADD231PD(cos, x[c], upper)
			build.VFNMADD213PD(y, sin, x[c])
			build.VMOVUPD(upper, row.Offset(32*c))
		}
		build.ADDQ(operand.I32(stripBytes), row.Base)
		build.ADDQ(operand.I32(16), rotation.Base)
	})
	for c := range x {
		build.VMOVUPD(x[c], row.Offset(32*c))
	}
	emit.Return()
}

func shortfall() {
	emit.Kernel("shortfallAVX2", "func(weights []float64, x, y []float32) float64")
	weights, x, y, i := emit.Base("weights"), emit.Base("x"), emit.Base("y"), emit.Counter()
	sums, zero := emit.Zeros(2), emit.Zeros(1)[0]
	emit.Loop(i, emit.Len("x"), 8, func() {
		for half, sum := range sums {
			v := build.YMM()
			build.VMOVUPS(emit.At32(x, i, 4*half), v.AsX())
			build.VSUBPS(emit.At32(y, i, 4*half), v.AsX(), v.AsX())
			build.VMAXPS(zero.AsX(), v.AsX(), v.AsX())
			build.VCVTPS2PD(v.AsX(), v)
			build.VFMADD231PD(emit.At(weights, i, 4*half), v, sum)
		}
	})
	build.VMOVSD(emit.Sum(sums...), emit.Address(build.ReturnIndex(0)))
	emit.Return()
}
