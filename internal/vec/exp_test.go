package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAddExpAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := range 40 {
		x, y := guarded(t, rng, n), guarded(t, rng, n)
		want := slices.Clone(y)
		addExpGo(0.5, -3, x, want)
		AddExp(0.5, -3, x, y)
		agree(t, "AddExp", y, want)
	}
}

func TestAddExpIsAccurateOverItsRange(t *testing.T) {
	for x := -699.0; x < 699; x += 0.0371 {
		y := []float64{0}
		if AddExp(1, x, []float64{1}, y); math.Abs(y[0]/math.Exp(x)-1) > 1e-15 {
			t.Fatalf("exp(%v) = %v, want %v", x, y[0], math.Exp(x))
		}
	}
	y := []float64{0, 0, 0}
	if AddExp(1, -2, []float64{0, 1e9, math.MaxFloat64}, y); y[0] != 1 || !(y[1] < 1e-300 && y[2] < 1e-300) {
		t.Errorf("got %v, want 1, 0, 0", y)
	}
}
