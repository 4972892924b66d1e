package vec

import (
	"math"
	"math/rand/v2"
	"testing"
)

// guarded returns n random values between NaNs, which spoil the result of a
// kernel that reads too far. The test fails if a kernel writes over them.
func guarded(t *testing.T, rng *rand.Rand, n int) []float64 {
	const guard = 9
	all := make([]float64, n+2*guard)
	for i := range all {
		all[i] = math.NaN()
	}
	inner := all[guard : guard+n : guard+n]
	for i := range inner {
		inner[i] = 2*rng.Float64() - 1
	}
	t.Cleanup(func() {
		for i := range guard {
			if !math.IsNaN(all[i]) || !math.IsNaN(all[guard+n+i]) {
				t.Errorf("a kernel wrote outside a slice of length %d", n)
			}
		}
	})
	return inner
}

// agree fails the test unless got and want are equal but for rounding.
func agree(t *testing.T, what string, got, want []float64) {
	t.Helper()
	for i := range want {
		if !(math.Abs(got[i]-want[i]) <= 1e-13*max(1, math.Abs(want[i]))) {
			t.Fatalf("%s: element %d of %d is %v, want %v", what, i, len(want), got[i], want[i])
		}
	}
}

func TestDotAxpyAndScaleAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for n := range 70 {
		x, y := guarded(t, rng, n), guarded(t, rng, n)
		dot, sum := 0.0, make([]float64, n)
		for i := range x {
			dot += x[i] * y[i]
			sum[i] = 2 * (y[i] + 0.3*x[i])
		}
		agree(t, "Dot", []float64{Dot(x, y), dotGo(x, y)}, []float64{dot, dot})
		Axpy(0.3, x, y)
		Scale(2, y)
		agree(t, "Axpy and Scale", y, sum)
	}
}
