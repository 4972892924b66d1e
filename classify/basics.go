package classify

import (
	"math"
	"slices"
)

// resized returns a slice of length n with unspecified contents, in s's memory if that is enough.
func resized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// pick returns the values at some positions.
func pick[T any, P int | int32 | uint32](values []T, positions []P) []T {
	picked := make([]T, len(positions))
	for i, position := range positions {
		picked[i] = values[position]
	}
	return picked
}

// upTo returns the numbers from 0 to n-1.
func upTo[T int | int32](n int) []T {
	numbers := make([]T, n)
	for i := range numbers {
		numbers[i] = T(i)
	}
	return numbers
}

// outside returns a test for positions that a slice of that length lacks.
func outside(length int) func(int) bool {
	return func(i int) bool { return i < 0 || i >= length }
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// oneIf compiles to no branch.
func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// isNonzero is x != 0, by a test that oneIf can take without a branch.
func isNonzero(x float64) bool { return math.Float64bits(x)<<1 != 0 }

func isFinite(x float64) bool { return x-x == 0 }

func notPositive(x float64) bool { return !(x > 0 && x <= math.MaxFloat64) }
