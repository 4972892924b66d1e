// Package vec holds the vector kernels of heatprint's inner loops.
//
// Each kernel has a Go twin, which defines it, and on amd64 a version in AVX2
// and FMA that is chosen at run time; the purego tag leaves the assembly out.
// The two may differ by rounding, but neither depends on where its operands
// lie in memory.
//
// A family NAME of kernels consists of NAME.go (the exported functions and
// their twins), the generator _asm/NAME, its output NAME_amd64.s and
// NAME_amd64.go, and NAME_other.go, which stands in for those elsewhere.
package vec
