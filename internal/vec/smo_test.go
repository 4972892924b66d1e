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

func TestAddRowsAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	factors := [4]float64{0.1, -2, 3, 0.7}
	for n := 0; n < 100; n += Lanes {
		for _, add := range []func([]float64, []float32, []float32, []float32, []float32, *[4]float64){AddRows, addRowsGo} {
			sum := guarded(t, rng, n)
			want := slices.Clone(sum)
			var rows [4][]float32
			for k := range rows {
				rows[k] = guarded32(t, rng, n, -1, 1)
				for i := range want {
					want[i] += factors[k] * float64(rows[k][i])
				}
			}
			add(sum, rows[0], rows[1], rows[2], rows[3], &factors)
			agree(t, "AddRows", sum, want)
		}
	}
}

func TestAddTermsAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for n := 0; n < 400; n += Lanes {
		for _, add := range []func([]float64, []float32, int, []Term){AddTerms, addTermsByFours} {
			stride := n + 3
			sum, matrix := guarded(t, rng, n), guarded32(t, rng, 4*stride+n, -1, 1)
			want, terms := slices.Clone(sum), make([]Term, rng.IntN(30))
			for k := range terms {
				terms[k] = Term{rng.IntN(5), rng.NormFloat64()}
				for i := range want {
					want[i] += terms[k].Factor * float64(matrix[terms[k].Row*stride+i])
				}
			}
			add(sum, matrix, stride, terms)
			agree(t, "AddTerms", sum, want)
		}
	}
}

func TestScansAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 6))
	for n := Lanes; n < 200; n += Lanes {
		x, y, z := guarded(t, rng, n), guarded(t, rng, n), guarded(t, rng, n)
		y[rng.IntN(n)], z[rng.IntN(n)] = math.Inf(-1), math.Inf(-1)
		wantTop, wantBottom, wantMarks := math.Inf(-1), math.Inf(1), make([]uint64, (n+63)/64)
		for i := range x {
			wantTop, wantBottom = max(wantTop, x[i]+y[i]), min(wantBottom, x[i]-z[i])
			if y[i]-x[i] > 0.1 {
				wantMarks[i/64] |= 1 << (i % 64)
			}
		}
		for _, extremes := range []func(_, _, _ []float64) (float64, float64){Extremes, extremesGo} {
			if top, bottom := extremes(x, y, z); top != wantTop || bottom != wantBottom {
				t.Fatalf("the extremes of %d are %v and %v, want %v and %v", n, top, bottom, wantTop, wantBottom)
			}
		}
		for _, mark := range []func([]uint64, float64, []float64, []float64, float64){MarkAbove, markAboveGo} {
			marks := slices.Repeat([]uint64{math.MaxUint64}, len(wantMarks)+1)
			if mark(marks, -1, x, y, 0.1); !slices.Equal(marks, append(wantMarks, math.MaxUint64)) {
				t.Fatalf("the marks of %d are %x, want %x", n, marks, wantMarks)
			}
		}
	}
}

func TestVoteAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 7))
	for n := 1; n < 20; n++ {
		for _, vote := range []func(_, _, _ []float64, _, _ float64){Vote, voteGo} {
			first, second, x := guarded(t, rng, 2*n), guarded(t, rng, 2*n), guarded(t, rng, n)
			wantFirst, wantSecond, bias := slices.Clone(first), slices.Clone(second), x[n/2] // a tie
			for i := range x {
				decision := 3 * (bias - x[i])
				if decision > 0 {
					wantFirst[i]++
				} else {
					wantSecond[i]++
				}
				wantFirst[n+i], wantSecond[n+i] = min(first[n+i], decision), min(second[n+i], -decision)
			}
			vote(first, second, x, 3, bias)
			agree(t, "Vote", slices.Concat(first, second), slices.Concat(wantFirst, wantSecond))
		}
	}
}

func TestTransposeAtEveryLength(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 8))
	const stride = Lanes + 3
	for n := Lanes; n < 50; n += Lanes {
		for _, transpose := range []func([]float32, int, *[Lanes][]float32, int){Transpose, transposeGo} {
			got := guarded32(t, rng, (n-1)*stride+Lanes, 0, 1)
			want := slices.Clone(got)
			var rows [Lanes][]float32
			for k := range rows {
				rows[k] = guarded32(t, rng, n, 0, 1)
				for j, value := range rows[k] {
					want[j*stride+k] = value
				}
			}
			if transpose(got, stride, &rows, n); !slices.Equal(got, want) {
				t.Fatalf("%d columns became %v, want %v", n, got, want)
			}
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
