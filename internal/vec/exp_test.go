package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAddExpAndAddCosAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := range 40 {
		x, y := guarded(t, rng, n), guarded(t, rng, n)
		want := slices.Clone(y)
		for i, v := range x {
			want[i] += 0.5*math.Exp(-3*v) + 2*math.Cos(40*v)
		}
		AddExp(0.5, -3, x, y)
		AddCos(2, 40, x, y)
		agree(t, "AddExp and AddCos", y, want)
	}
}

func TestAddExpAndAddCosAreAccurateOverTheirRange(t *testing.T) {
	ones := []float64{1, 1, 1, 1}
	for x := -699.0; x < 699; x += 0.0371 {
		var exp, cos [4]float64
		AddExp(1, x, ones, exp[:])
		AddCos(1, x, ones, cos[:])
		if !(math.Abs(exp[0]/math.Exp(x)-1) < 1e-15 && math.Abs(cos[0]-math.Cos(x)) < 1e-15) {
			t.Fatalf("at %v: exp %v and cos %v, want %v and %v", x, exp[0], cos[0], math.Exp(x), math.Cos(x))
		}
	}
	y := make([]float64, 4)
	AddExp(1, -2, []float64{0, 1e3, 1e9, math.MaxFloat64}, y)
	agree(t, "AddExp far out", y, []float64{1, 0, 0, 0})
}

func BenchmarkAddExp(b *testing.B) {
	x, y := slices.Repeat([]float64{0.5}, 100), make([]float64, 100)
	for b.Loop() {
		AddExp(1, -1, x, y)
	}
}
