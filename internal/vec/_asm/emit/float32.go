package emit

import (
	"fmt"
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// At32 addresses the float32 base[i+offset].
func At32(base, i reg.Register, offset int) operand.Mem {
	return operand.Mem{Base: base, Index: i, Scale: 4, Disp: 4 * offset}
}

// Broadcast32 loads a float32 parameter into every lane.
func Broadcast32(name string) reg.VecVirtual {
	v := build.YMM()
	build.VBROADCASTSS(Address(build.Param(name)), v)
	return v
}

var constants32 = map[uint32]operand.Mem{}

// Bits32 puts the same 32 bits into every lane.
func Bits32(bits uint32) reg.VecVirtual {
	if _, known := constants32[bits]; !known {
		constants32[bits] = build.ConstData(fmt.Sprintf("bits%08x", bits), operand.U32(bits))
	}
	v := build.YMM()
	build.VBROADCASTSS(constants32[bits], v)
	return v
}

// Float32 puts a constant into every lane.
func Float32(x float32) reg.VecVirtual { return Bits32(math.Float32bits(x)) }
