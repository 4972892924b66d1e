package eigen

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

// kinds give the entry (i, j), j <= i, of matrices that trouble eigensolvers.
var kinds = map[string]func(rng *rand.Rand, n, i, j int) float64{
	"random":   func(rng *rand.Rand, _, _, _ int) float64 { return rng.NormFloat64() },
	"sparse":   func(rng *rand.Rand, n, _, _ int) float64 { return when(rng.IntN(n) == 0, 1) },
	"rank one": func(*rand.Rand, int, int, int) float64 { return 1 },
	"zero":     func(*rand.Rand, int, int, int) float64 { return 0 },
	"cycle":    func(_ *rand.Rand, n, i, j int) float64 { return when(i-j == 1 || i-j == n-1, 1) },
	"graded":   func(rng *rand.Rand, _, i, j int) float64 { return rng.Float64() * math.Pow(1e-3, float64(i+j)) },
	"wild":     func(rng *rand.Rand, _, _, _ int) float64 { return math.Pow(10, -200*rng.Float64()) },
	"huge":     func(rng *rand.Rand, _, _, _ int) float64 { return 1e200 * rng.NormFloat64() },
	"tiny":     func(rng *rand.Rand, _, _, _ int) float64 { return 1e-200 * rng.NormFloat64() },
	"wilkinson": func(_ *rand.Rand, n, i, j int) float64 {
		return when(i == j, math.Abs(float64(i-n/2))) + when(i == j+1, 1)
	},
}

func when(condition bool, value float64) float64 {
	if condition {
		return value
	}
	return 0
}

func matrix(kind string, n int, seed uint64) *mat.SymDense {
	a, rng := mat.NewSymDense(n, nil), rand.New(rand.NewPCG(seed, 0))
	for i := range n {
		for j := range i + 1 {
			a.SetSym(i, j, kinds[kind](rng, n, i, j))
		}
	}
	return a
}

func (m *Symmetric) load(a *mat.SymDense) *Symmetric {
	m.Reset(a.SymmetricDim())
	for i := range m.n {
		for j := range i + 1 {
			m.Set(j, i, a.At(i, j))
		}
	}
	return m
}

func checkValues(t *rapid.T, a *mat.SymDense, got []float64, err error) {
	// gonum panics when it has to scale a matrix or a tiny part of one.
	var scaled mat.SymDense
	norm := max(mat.Norm(a, 1), 1e-300)
	scaled.ScaleSym(1/norm, a)
	for i := range got {
		scaled.SetSym(i, i, scaled.At(i, i)+2)
	}
	var oracle mat.EigenSym
	if err != nil || !oracle.Factorize(&scaled, false) {
		t.Fatalf("not solved: %v", err)
	}
	want := oracle.Values(nil)
	floats.AddConst(-2, want)
	if floats.Scale(norm, want); !(floats.Distance(got, want, math.Inf(1)) <= 1e-13*norm) {
		t.Fatalf("got %v, want %v", got, want)
	}
}

func TestSolutionsMatchGonumAndTheDefinition(t *testing.T) {
	var m Symmetric
	for kind := range kinds {
		t.Run(kind, rapid.MakeCheck(func(t *rapid.T) {
			n := rapid.IntRange(1, 50).Draw(t, "n")
			a := matrix(kind, n, rapid.Uint64().Draw(t, "seed"))
			values, err := m.load(a).Values(t.Context())
			checkValues(t, a, values, err)

			values, vectors, err := m.load(a).Vectors(t.Context())
			checkValues(t, a, values, err)
			for i, v := range vectors {
				var product mat.VecDense
				product.MulVec(a, mat.NewVecDense(n, v))
				product.AddScaledVec(&product, -values[i], mat.NewVecDense(n, v))
				if residual := product.Norm(math.Inf(1)); !(residual <= 1e-13*mat.Norm(a, 1)) {
					t.Fatalf("vector %d has residual %v", i, residual)
				}
				for j, other := range vectors {
					if dot := floats.Dot(v, other); !(math.Abs(dot-when(i == j, 1)) < 1e-13) {
						t.Fatalf("vectors %d and %d have product %v", i, j, dot)
					}
				}
			}
		}))
	}
}

func TestLargeMatrixGivesTheSameBytesOnAnyNumberOfProcessors(t *testing.T) {
	if testing.Short() {
		t.Skip("a large matrix")
	}
	const n = sharedRows + 50
	a := matrix("cycle", n, 0)
	want := make([]float64, n)
	for k := range want {
		want[k] = 2 * math.Cos(2*math.Pi*float64(k)/n)
	}
	slices.Sort(want)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, _ := new(Symmetric).load(a).Values(t.Context())
	runtime.GOMAXPROCS(3)
	together, err := new(Symmetric).load(a).Values(t.Context())
	if err != nil || !slices.Equal(alone, together) || !floats.EqualApprox(alone, want, 1e-12) {
		t.Errorf("error %v; the eigenvalues differ from each other or from the cycle's", err)
	}
}

func TestFailures(t *testing.T) {
	var m Symmetric
	m.Reset(2)
	m.Set(0, 1, math.NaN())
	m.Set(1, 1, 1)
	if _, err := m.Values(t.Context()); err == nil {
		t.Error("a NaN entry was accepted")
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := m.load(matrix("random", 100, 0)).Values(ctx); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkSymmetric(b *testing.B) {
	for _, n := range []int{10, 30, 100, 400, 1500} {
		a, m := matrix("random", n, 0), new(Symmetric)
		b.Run(fmt.Sprint("Values/", n), func(b *testing.B) {
			for b.Loop() {
				m.load(a).Values(b.Context())
			}
		})
		b.Run(fmt.Sprint("Vectors/", n), func(b *testing.B) {
			for b.Loop() {
				m.load(a).Vectors(b.Context())
			}
		})
	}
}

func TestBandMatchesGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, width := rapid.IntRange(1, 50).Draw(t, "n"), rapid.IntRange(0, 20).Draw(t, "width")
		a := matrix(rapid.SampledFrom([]string{"random", "sparse", "rank one", "zero"}).Draw(t, "kind"), n, rapid.Uint64().Draw(t, "seed"))
		m := NewBand(n, width)
		for i := range n {
			for j := range i + 1 {
				if i-j > width {
					a.SetSym(i, j, 0)
				} else {
					m.Set(i, j, a.At(i, j))
				}
			}
		}
		values, err := m.Values(t.Context())
		checkValues(t, a, values, err)
	})
}

func BenchmarkBand(b *testing.B) {
	const n = 1500
	a := matrix("random", n, 0)
	for _, width := range []int{2, 10, 50, 200} {
		b.Run(fmt.Sprint(width), func(b *testing.B) {
			for b.Loop() {
				m := NewBand(n, width)
				for i := range n {
					for j := max(i-width, 0); j <= i; j++ {
						m.Set(i, j, a.At(i, j))
					}
				}
				m.Values(b.Context())
			}
		})
	}
}

func TestAVectorDoesNotDependOnTheOthersAskedFor(t *testing.T) {
	const n = 2*rowsPerWave + 9
	rng := rand.New(rand.NewPCG(5, 5))
	var m Symmetric
	m.Reset(n)
	for range n {
		m.Set(rng.IntN(n), rng.IntN(n), rng.NormFloat64())
	}
	d, err := m.Decompose(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ranks := rng.Perm(n)
	all, _ := d.Vectors(t.Context(), ranks)
	few, _ := d.Vectors(t.Context(), ranks[:20])
	for i, vector := range few {
		for j, x := range vector {
			if math.Float64bits(x) != math.Float64bits(all[i][j]) {
				t.Fatalf("entry %d of vector %d is %v, and %v among all", j, ranks[i], x, all[i][j])
			}
		}
	}
}
