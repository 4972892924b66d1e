// Command blas generates the kernels on plain vectors.
package main

import (
	"github.com/mmcloughlin/avo/build"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

func main() {
	dot()
	axpy()
	scale()
	emit.Finish()
}

func dot() {
	emit.Kernel("dotAVX2", "func(x, y []float64) float64")
	x, y, n, i := emit.Base("x"), emit.Base("y"), emit.Len("x"), emit.Counter()
	sums := emit.Zeros(4)
	for _, vectors := range []int{4, 1} {
		emit.Loop(i, n, 4*vectors, func() {
			for k := range vectors {
				build.VFMADD231PD(emit.At(y, i, 4*k), emit.Vector(emit.At(x, i, 4*k)), sums[k])
			}
		})
	}
	sum := emit.Sum(sums...)
	emit.Loop(i, n, 1, func() {
		v := build.XMM()
		build.VMOVSD(emit.At(x, i, 0), v)
		build.VFMADD231SD(emit.At(y, i, 0), v, sum)
	})
	build.VMOVSD(sum, emit.Address(build.ReturnIndex(0)))
	emit.Return()
}

func axpy() {
	emit.Kernel("axpyAVX2", "func(a float64, x, y []float64)")
	a, x, y, n, i := emit.Broadcast("a"), emit.Base("x"), emit.Base("y"), emit.Len("x"), emit.Counter()
	for _, vectors := range []int{4, 1} {
		emit.Loop(i, n, 4*vectors, func() {
			for k := range vectors {
				v := emit.Vector(emit.At(y, i, 4*k))
				build.VFMADD231PD(emit.At(x, i, 4*k), a, v)
				build.VMOVUPD(v, emit.At(y, i, 4*k))
			}
		})
	}
	emit.Loop(i, n, 1, func() {
		v := build.XMM()
		build.VMOVSD(emit.At(y, i, 0), v)
		build.VFMADD231SD(emit.At(x, i, 0), a.AsX(), v)
		build.VMOVSD(v, emit.At(y, i, 0))
	})
	emit.Return()
}

func scale() {
	emit.Kernel("scaleAVX2", "func(a float64, x []float64)")
	a, x, n, i := emit.Broadcast("a"), emit.Base("x"), emit.Len("x"), emit.Counter()
	v := build.YMM()
	emit.Loop(i, n, 4, func() {
		build.VMULPD(emit.At(x, i, 0), a, v)
		build.VMOVUPD(v, emit.At(x, i, 0))
	})
	emit.Loop(i, n, 1, func() {
		build.VMULSD(emit.At(x, i, 0), a.AsX(), v.AsX())
		build.VMOVSD(v.AsX(), emit.At(x, i, 0))
	})
	emit.Return()
}
