package classify

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/mat"
)

// leadingBits rounds off the last 16 of a value's 53 bits, in which the features
// of equal graphs differ.
func leadingBits(v float64) uint64 { return (math.Float64bits(v) + 1<<15) >> 16 }

// rounded forgets the bits in which the features of equal graphs differ.
func rounded(v float64) float64 { return math.Float64frombits(leadingBits(v) << 16) }

// snapped is the value that the solver sees for v: without the bits in which the
// features of equal graphs differ, but never moved by more than 1e-9, since a
// column may vary little beside a large offset.
//
// Samples share a point only with their own class. Were it placed at one of them
// and not at their common snapped value, it would tell a test sample's class.
func snapped(v float64) float64 {
	if math.Abs(v) < 64 {
		return rounded(v)
	}
	return math.RoundToEven(v*0x1p30) * 0x1p-30
}

// compareRows orders the rows of x, and finds those that are equal but for rounding.
func compareRows(x mat.Matrix) func(a, b int) int {
	_, columns := x.Dims()
	return func(a, b int) int {
		for j := range columns {
			if c := cmp.Compare(snapped(x.At(a, j)), snapped(x.At(b, j))); c != 0 {
				return c
			}
		}
		return 0
	}
}
