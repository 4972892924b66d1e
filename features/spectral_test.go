package features_test

import (
	"context"
	"math"
	"math/cmplx"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/integrate/quad"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func rowOf(t rapid.TB, g *graph.Graph, descriptors ...features.Descriptor) []float64 {
	t.Helper()
	rows, err := features.Extractor{Descriptors: descriptors}.Rows(context.Background(), []*graph.Graph{g})
	if err != nil {
		t.Fatal(err)
	}
	return rows[0].Values
}

// meanOver returns the mean of f over gonum's eigenvalues, for each column.
func meanOver(g *graph.Graph, columns int, f func(column int, lambda float64) float64) []float64 {
	means := make([]float64, columns)
	for _, lambda := range graphtest.Eigenvalues(g) {
		for i := range means {
			means[i] += f(i, lambda) / float64(g.NumNodes())
		}
	}
	return means
}

// jacksonShare integrates over a bin the Jackson kernel about an eigenvalue, from
// its definition as the square of a sine window's transform.
func jacksonShare(bin, bins int, lambda float64) float64 {
	window := make([]float64, 4*bins+1)
	for k := range window {
		window[k] = math.Sin(math.Pi * float64(k+1) / float64(len(window)+1))
	}
	kernel := func(angle float64) float64 {
		sum, turn := 0i, cmplx.Rect(1, angle)
		for _, w := range window {
			sum = sum*turn + complex(w, 0)
		}
		return real(sum*cmplx.Conj(sum)) / floats.Dot(window, window) / (2 * math.Pi)
	}
	angle := func(lambda float64) float64 { return math.Acos(min(max(1-lambda, -1), 1)) }
	width, centre := 2/float64(bins), angle(lambda)
	density := func(x float64) float64 { return kernel(x-centre) + kernel(x+centre) }
	return quad.Fixed(density, angle(float64(bin)*width), angle(float64(bin+1)*width), 30, nil, 0)
}

// definitions compute each spectral descriptor in the plainest way.
var definitions = map[features.Descriptor]func(g *graph.Graph) []float64{
	features.Heat{}: func(g *graph.Graph) []float64 {
		return meanOver(g, 100, func(i int, x float64) float64 { return math.Exp(-x * math.Pow(10, -2+4*float64(i)/99)) })
	},
	features.Heat{Times: features.Times{Min: 2, Max: 2, Count: 1}, Normalization: features.ByComplete}: func(g *graph.Graph) []float64 {
		var kernel mat.Dense
		kernel.Scale(-2, graphtest.Laplacian(g))
		kernel.Exp(mat.DenseCopyOf(&kernel))
		return []float64{kernel.Trace() / (1 + float64(g.NumNodes()-1)*math.Exp(-2))}
	},
	features.Wave{}: func(g *graph.Graph) []float64 {
		return meanOver(g, 100, func(i int, x float64) float64 { return math.Cos(x * 2 * math.Pi * float64(i) / 99) })
	},
	features.Moments{}: func(g *graph.Graph) []float64 {
		return meanOver(g, 20, func(i int, x float64) float64 { return math.Pow(1-x, float64(i+1)) })
	},
	features.Density{Bins: 5}: func(g *graph.Graph) []float64 {
		return meanOver(g, 5, func(bin int, x float64) float64 { return jacksonShare(bin, 5, x) })
	},
	features.Eigenvalues{}: func(g *graph.Graph) []float64 {
		positive := slices.DeleteFunc(graphtest.Eigenvalues(g), func(x float64) bool { return x < 1e-10 })
		return append(positive, make([]float64, 16)...)[:16]
	},
	features.Entropy{}: func(g *graph.Graph) []float64 {
		row := make([]float64, 2)
		if shares := slices.DeleteFunc(graphtest.Eigenvalues(g), func(x float64) bool { return x < 1e-10 }); len(shares) > 0 {
			floats.Scale(1/floats.Sum(shares), shares)
			row[0] = stat.Entropy(shares)
		}
		var laplacian mat.Dense
		laplacian.Sub(mat.NewDiagDense(g.NumNodes(), g.Degrees()), graphtest.Adjacency(g))
		if trace := laplacian.Trace(); trace > 0 {
			row[1] = -(1 - math.Pow(laplacian.Norm(2)/trace, 2)) * math.Log(2*mat.Max(&laplacian)/trace)
		}
		return row
	},
}

func TestSpectralDescriptorsMatchTheirDefinitionsInAnyNumbering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(90).Draw(t, "g")
		renumbered := graphtest.Renumbered(g, rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "order"), 0)))
		for descriptor, definition := range definitions {
			want := definition(g)
			for _, g := range []*graph.Graph{g, renumbered} {
				if got := rowOf(t, g, descriptor); !floats.EqualApprox(got, want, 1e-9) {
					t.Fatalf("%#v: got %v, want %v", descriptor, got, want)
				}
			}
		}
	})
}

func TestSpectralDescriptorsTogetherMatchEachAlone(t *testing.T) {
	all := features.Descriptors{features.Heat{}, features.Wave{}, features.Moments{}, features.Density{}, features.Eigenvalues{}, features.Entropy{}}
	rapid.Check(t, func(t *rapid.T) {
		g, chosen := graphtest.Any(120).Draw(t, "g"), all[:rapid.IntRange(2, len(all)).Draw(t, "count")]
		var want []float64
		for _, descriptor := range chosen {
			want = append(want, rowOf(t, g, descriptor)...)
		}
		if got := rowOf(t, g, chosen...); !floats.EqualApprox(got, want, 1e-9) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestSpectralDescriptorsOfTinyGraphsAreFinite(t *testing.T) {
	for _, g := range []*graph.Graph{graphtest.Edges(0), graphtest.Edges(1), graphtest.Edges(1, 0, 0), graphtest.Edges(2, 0, 1), graphtest.Edges(5)} {
		for descriptor := range definitions {
			if row := rowOf(t, g, descriptor); !(floats.Norm(row, 1) < math.Inf(1)) {
				t.Errorf("%#v of %d nodes: %v", descriptor, g.NumNodes(), row)
			}
		}
	}
}

func TestKnownHeatTraces(t *testing.T) {
	atOne := features.Heat{Times: features.Times{Min: 1, Max: 1, Count: 1}, Normalization: features.ByNothing}
	for want, g := range map[float64]*graph.Graph{
		2.135335: graphtest.Edges(3, 0, 1),
		2.892521: graphtest.Edges(6, 0, 1, 1, 2, 0, 2, 3, 4, 4, 5, 3, 5),
		1.503215: graphtest.Edges(3, 0, 1, 1, 2),
		1.446260: graphtest.Edges(3, 0, 1, 0, 2, 1, 2),
		1.964996: graphtest.Edges(4, 0, 1, 1, 2, 2, 3),
	} {
		if got := rowOf(t, g, atOne)[0]; !(math.Abs(got-want) < 1e-6) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
