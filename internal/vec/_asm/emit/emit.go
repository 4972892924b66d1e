// Package emit holds the steps that the kernel generators share.
package emit

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// Kernel starts a function that keeps none of its arguments.
func Kernel(name, signature string) {
	build.TEXT(name, build.NOSPLIT, signature)
	build.Pragma("noescape")
}

// Return ends a kernel, sparing later SSE code the cost of dirty AVX registers.
func Return() {
	build.VZEROUPPER()
	build.RET()
}

// Finish writes the kernels, for amd64 builds without the purego tag.
func Finish() {
	build.ConstraintExpr("!purego")
	build.Generate()
}

// Base loads the address of a slice parameter's first element.
func Base(name string) reg.Register { return build.Load(build.Param(name).Base(), build.GP64()) }

// Len loads the length of a slice parameter.
func Len(name string) reg.Register { return build.Load(build.Param(name).Len(), build.GP64()) }

// Int loads an int parameter.
func Int(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// Broadcast loads a float64 parameter into every lane.
func Broadcast(name string) reg.VecVirtual { return Splat(Address(build.Param(name))) }

// Address returns where a parameter or a result lives. avo's own Load and Store
// move floats with SSE instructions, which are slow among AVX ones.
func Address(c gotypes.Component) operand.Mem {
	basic, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}

// Counter returns a register that holds 0.
func Counter() reg.GPVirtual {
	i := build.GP64()
	build.XORQ(i, i)
	return i
}

// Zeros returns count vectors of zeros.
func Zeros(count int) []reg.VecVirtual {
	vectors := make([]reg.VecVirtual, count)
	for k := range vectors {
		vectors[k] = build.YMM()
		build.VXORPD(vectors[k], vectors[k], vectors[k])
	}
	return vectors
}

// At addresses the float64 base[i+offset].
func At(base, i reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: base, Index: i, Scale: 8, Disp: 8 * offset}
}

// Vector loads four float64 values.
func Vector(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VMOVUPD(from, v)
	return v
}

var labels int

// Label returns a label that is used nowhere else.
func Label(stem string) string {
	labels++
	return fmt.Sprint(stem, labels)
}

// Loop emits
//
//	for ; i+step <= n; i += step { body() }
func Loop(i, n reg.Register, step int, body func()) {
	top, end := Label("loop"), Label("end")
	last := build.GP64()
	build.LEAQ(operand.Mem{Base: n, Disp: -step}, last)
	build.CMPQ(i, last)
	build.JG(operand.LabelRef(end))
	build.Label(top)
	body()
	build.ADDQ(operand.I32(step), i)
	build.CMPQ(i, last)
	build.JLE(operand.LabelRef(top))
	build.Label(end)
}

// Sum adds up all float64 lanes of the vectors, which it overwrites, into the
// low lane of its result.
func Sum(vectors ...reg.VecVirtual) reg.Register {
	total, high := vectors[0], build.XMM()
	for _, v := range vectors[1:] {
		build.VADDPD(v, total, total)
	}
	build.VEXTRACTF128(operand.U8(1), total, high)
	build.VADDPD(high, total.AsX(), total.AsX())
	build.VUNPCKHPD(total.AsX(), total.AsX(), high)
	build.VADDSD(high, total.AsX(), total.AsX())
	return total.AsX()
}

// Splat loads one float64 value into every lane.
func Splat(from operand.Mem) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSD(from, v)
	return v
}

// Sums returns the vector whose lane k is the sum of the lanes of the k-th of
// four vectors, which it overwrites.
func Sums(v []reg.VecVirtual) reg.VecVirtual {
	build.VHADDPD(v[1], v[0], v[0])
	build.VHADDPD(v[3], v[2], v[2])
	build.VPERM2F128(operand.U8(0x21), v[2], v[0], v[1])
	build.VBLENDPD(operand.U8(0b1100), v[2], v[0], v[0])
	build.VADDPD(v[1], v[0], v[0])
	return v[0]
}

// Constant returns memory that holds value in four lanes. Call it between kernels.
func Constant(value float64) operand.Mem {
	at := build.GLOBL(Label("constant"), build.RODATA|build.NOPTR)
	for lane := range 4 {
		build.DATA(8*lane, operand.U64(math.Float64bits(value)))
	}
	return at
}
