// Command exp generates the exponential and the cosine in double precision.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/heatprint/heatprint/internal/vec/_asm/emit"
)

// A function is computed from x = k period + r, for the nearest integer k, as a
// Taylor polynomial in r whose bits are then changed by those of k.
type function struct {
	name         string
	limit        float64 // on the magnitude of x
	period, rest float64 // rest is what rounding took from the period
	even         bool    // the polynomial is in r²
	taylor       []float64
	shift        uint8 // adding k << shift to the bits finishes the value
}

func main() {
	const ln2, pi = 0x1.62e42fefa39efp-1, 0x1.921fb54442d18p1
	exp := function{name: "addExpAVX2", limit: 700, period: ln2, rest: math.Ln2 - ln2, shift: 52}
	cos := function{name: "addCosAVX2", limit: 1e15, period: pi, rest: math.Pi - pi, even: true, shift: 63}
	for k, term := 0, 1.0; k <= 20; k, term = k+1, term/float64(k+1) {
		if k <= 13 {
			exp.taylor = append(exp.taylor, term)
		}
		if k%2 == 0 {
			cos.taylor = append(cos.taylor, term*float64(1-k%4))
		}
	}
	exp.emit()
	cos.emit()
	emit.Finish()
}

func (f function) emit() {
	low, high, frequency := emit.Constant(-f.limit), emit.Constant(f.limit), emit.Constant(1/f.period)
	rounder := emit.Constant(0x1.8p52) // adding it leaves an integer in the low bits
	period := []operand.Mem{emit.Constant(f.period), emit.Constant(f.rest)}
	var taylor []operand.Mem
	for _, term := range f.taylor {
		taylor = append(taylor, emit.Constant(term))
	}
	degree := len(taylor) - 1

	emit.Kernel(f.name, "func(a, b float64, x, y []float64)")
	a, b, x, y, n, i := emit.Broadcast("a"), emit.Broadcast("b"), emit.Base("x"), emit.Base("y"), emit.Len("x"), emit.Counter()
	for _, vectors := range []int{4, 1} {
		emit.Loop(i, n, 4*vectors, func() {
			// The polynomials of several vectors are interleaved to hide their latency.
			var r, k, sum [4]reg.VecVirtual
			for v := range vectors {
				r[v], k[v] = build.YMM(), emit.Vector(rounder)
				build.VMULPD(emit.At(x, i, 4*v), b, r[v])
				build.VMAXPD(low, r[v], r[v])
				build.VMINPD(high, r[v], r[v])
				build.VFMADD231PD(frequency, r[v], k[v])
				whole := build.YMM()
				build.VSUBPD(rounder, k[v], whole)
				for _, part := range period {
					build.VFNMADD231PD(part, whole, r[v])
				}
				if f.even {
					build.VMULPD(r[v], r[v], r[v])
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
				build.VPSLLQ(operand.U8(f.shift), k[v], k[v])
				build.VPADDQ(k[v], sum[v], sum[v])
				build.VFMADD213PD(emit.At(y, i, 4*v), a, sum[v])
				build.VMOVUPD(sum[v], emit.At(y, i, 4*v))
			}
		})
	}
	emit.Return()
}
