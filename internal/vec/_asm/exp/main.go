// Command exp generates the exponential in double precision.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

// constant returns memory that holds value in four lanes.
func constant(value float64) operand.Mem {
	at := build.GLOBL(emit.Label("constant"), build.RODATA|build.NOPTR)
	for lane := range 4 {
		build.DATA(8*lane, operand.U64(math.Float64bits(value)))
	}
	return at
}

// With k the integer nearest to x / ln 2 and r = x - k ln 2, exp(x) is 2^k times
// a Taylor polynomial in r.
func main() {
	const (
		degree  = 13
		ln2High = 0x1.62e42fee00000p-1 // so short that k times it is exact
	)
	low, high, log2e := constant(-700), constant(700), constant(math.Log2E)
	rounder := constant(0x1.8p52) // adding it leaves an integer in the low bits
	ln2 := []operand.Mem{constant(ln2High), constant(math.Ln2 - ln2High)}
	var taylor [degree + 1]operand.Mem
	for k, term := 0, 1.0; k <= degree; k, term = k+1, term/float64(k+1) {
		taylor[k] = constant(term)
	}

	emit.Kernel("addExpAVX2", "func(a, b float64, x, y []float64)")
	a, b, x, y, n, i := emit.Broadcast("a"), emit.Broadcast("b"), emit.Base("x"), emit.Base("y"), emit.Len("x"), emit.Counter()
	for _, vectors := range []int{4, 1} {
		emit.Loop(i, n, 4*vectors, func() {
			// The polynomials of several vectors are interleaved to hide their latency.
			r, k, sum := make([]reg.VecVirtual, vectors), make([]reg.VecVirtual, vectors), make([]reg.VecVirtual, vectors)
			for v := range vectors {
				r[v], k[v] = build.YMM(), emit.Vector(rounder)
				build.VMULPD(emit.At(x, i, 4*v), b, r[v])
				build.VMAXPD(low, r[v], r[v])
				build.VMINPD(high, r[v], r[v])
				build.VFMADD231PD(log2e, r[v], k[v])
				whole := build.YMM()
				build.VSUBPD(rounder, k[v], whole)
				for _, part := range ln2 {
					build.VFNMADD231PD(part, whole, r[v])
				}
				sum[v] = emit.Vector(taylor[degree])
			}
			for power := degree - 1; power >= 0; power-- {
				term := emit.Vector(taylor[power])
				for v := range vectors {
					build.VFMADD213PD(term, r[v], sum[v])
				}
			}
			for v := range vectors {
				build.VPSLLQ(operand.U8(52), k[v], k[v])
				build.VPADDQ(k[v], sum[v], sum[v])
				build.VFMADD213PD(emit.At(y, i, 4*v), a, sum[v])
				build.VMOVUPD(sum[v], emit.At(y, i, 4*v))
			}
		})
	}
	emit.Return()
	emit.Finish()
}
