package vec

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// guarded32 is guarded for float32, with values from low to high.
func guarded32(t *testing.T, rng *rand.Rand, n int, low, high float32) []float32 {
	nan := float32(math.NaN())
	all := slices.Repeat([]float32{nan}, n+2*Lanes)
	inner := all[Lanes : Lanes+n : Lanes+n]
	for i := range inner {
		inner[i] = low + (high-low)*rng.Float32()
	}
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:Lanes], all[Lanes+n:]), func(x float32) bool { return !math.IsNaN(float64(x)) }) {
			t.Errorf("a kernel wrote outside a slice of length %d", n)
		}
	})
	return inner
}

// someBarred bars about half of the positions, but never the first.
func someBarred(t *testing.T, rng *rand.Rand, n int) []float32 {
	bars := guarded32(t, rng, n, 0, 0)
	for i := 1; i < n; i++ {
		bars[i] = Barred * float32(rng.IntN(2))
	}
	return bars
}

func checkPick(t *testing.T, scores []float64, pick int) {
	t.Helper()
	if best := slices.Max(scores); !(scores[pick] >= best-math.Abs(best)/8000-1e-6) {
		t.Fatalf("picked a score of %v among %d, and the best is %v", scores[pick], len(scores), best)
	}
}

func TestSearchesAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for n := Lanes; n <= MaxSearch; n += Lanes {
		for _, step := range []func(_, _, _, _ []float32, _ float32) int{StepAndPick, stepAndPickGo} {
			slope, plus, minus, rise := guarded32(t, rng, n, -3, 1), guarded32(t, rng, n, 0, 1), guarded32(t, rng, n, 0, 1), someBarred(t, rng, n)
			want, scores := make([]float64, n), make([]float64, n)
			for i := range want {
				want[i] = float64(slope[i]) + 0.5*float64(plus[i]-minus[i])
				scores[i] = want[i] + float64(rise[i])
			}
			checkPick(t, scores, step(slope, rise, plus, minus, 0.5))
			for i := range want {
				if !(math.Abs(float64(slope[i])-want[i]) < 1e-6) {
					t.Fatalf("slope %d of %d is %v, want %v", i, n, slope[i], want[i])
				}
			}
		}
		for _, pick := range []func(_, _, _ []float32, _ float32) (int, float32){PickPartner, pickPartnerGo} {
			slope, curvature, fall := guarded32(t, rng, n, -1, 1), guarded32(t, rng, n, -0.01, 1), someBarred(t, rng, n)
			scores, wantGap := make([]float64, n), float32(0)
			for i := range scores {
				d := max(0.5-slope[i]+fall[i], 0)
				scores[i], wantGap = float64(d*d/max(curvature[i], MinCurvature)), max(wantGap, d)
			}
			partner, gap := pick(slope, fall, curvature, 0.5)
			if checkPick(t, scores, partner); gap != wantGap {
				t.Fatalf("the gap among %d is %v, want %v", n, gap, wantGap)
			}
		}
	}
}

func TestRowKernelsAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	factors := [4]float64{0.1, -2, 3, 0.7}
	for n := 0; n < 100; n += Lanes {
		for _, add := range []func([]float64, []float32, []float32, []float32, []float32, *[4]float64){AddRows, addRowsGo} {
			sum := guarded(t, rng, n)
			want, dot := slices.Clone(sum), 0.0
			var rows [4][]float32
			for k := range rows {
				rows[k] = guarded32(t, rng, n, -1, 1)
				for i := range want {
					want[i] += factors[k] * float64(rows[k][i])
				}
			}
			add(sum, rows[0], rows[1], rows[2], rows[3], &factors)
			agree(t, "AddRows", sum, want)
			for i := range sum {
				dot += float64(rows[0][i]) * sum[i]
			}
			agree(t, "DotRow", []float64{DotRow(rows[0], sum), dotRowGo(rows[0], sum)}, []float64{dot, dot})
		}
	}
}

func TestHalfDistancesAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for n := range 20 {
		for _, distances := range []func([]float32, []float64, []float64){HalfDistances, halfDistancesGo} {
			got, x, panel := guarded32(t, rng, PanelWidth, 0, 1), guarded(t, rng, n), guarded(t, rng, n*PanelWidth)
			distances(got, x, panel)
			for j := range got {
				want := 0.0
				for k := range x {
					want += math.Pow(x[k]-panel[k*PanelWidth+j], 2) / 2
				}
				if !(math.Abs(float64(got[j])-want) <= 1e-7*want) {
					t.Fatalf("distance %d in %d dimensions is %v, want %v", j, n, got[j], want)
				}
			}
		}
	}
}

func TestSaturateKeepsRelativePrecision(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 5))
	for _, saturate := range []func(_, _ []float32, _ float32){Saturate, saturateGo} {
		for _, rate := range []float32{0, 1e-12, 1e-4, 0.3, 1, 7, 50, 1e6, 3e38} {
			x, got := guarded32(t, rng, 4096, 0, 2), guarded32(t, rng, 4096, 0, 1)
			saturate(got, x, rate)
			for i := range x {
				if want := -math.Expm1(-float64(rate) * float64(x[i])); !(math.Abs(float64(got[i])-want) <= 3e-7*want) {
					t.Fatalf("1 - exp(-%v × %v) is %v, want %v", rate, x[i], got[i], want)
				}
			}
		}
	}
}
