package spectrum

import (
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// withTwins generates graphs in which nodes have been split into several, which
// may be joined to each other, have self-loops and differ in weight.
func withTwins(maxNodes int) *rapid.Generator[*graph.Graph] {
	return rapid.Custom(func(t *rapid.T) *graph.Graph {
		g := graphtest.Any(maxNodes).Draw(t, "graph")
		rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "splits"), 0))
		var b graph.Builder
		var shares []float64
		copies := make([][]int, g.NumNodes())
		for v := range copies {
			for range max(1, rng.IntN(7)-2) {
				copies[v] = append(copies[v], len(shares))
				shares = append(shares, 1)
				if g.Weighted() {
					shares[len(shares)-1] += float64(rng.IntN(3))
				}
			}
			joined, loops := rng.IntN(2) == 0, rng.IntN(4) == 0
			for i, x := range copies[v] {
				for _, y := range copies[v][:i+1] {
					if x == y && loops || x != y && joined {
						b.AddWeightedEdge(x, y, shares[x]*shares[y])
					}
				}
			}
		}
		b.Grow(len(shares))
		for e := range g.Edges() {
			for _, x := range copies[e.U] {
				for _, y := range copies[e.V] {
					if e.U != e.V {
						b.AddWeightedEdge(x, y, e.Weight*shares[x]*shares[y])
					}
				}
			}
		}
		return graphtest.Renumbered(graphtest.Must(b.Build()), rng)
	})
}

func anyGraph(maxNodes int) *rapid.Generator[*graph.Graph] {
	return rapid.OneOf(graphtest.Any(maxNodes), withTwins(maxNodes/2))
}

func TestEigenvaluesOfSmallGraphs(t *testing.T) {
	for name, c := range map[string]struct {
		g    *graph.Graph
		want []float64
	}{
		"no node":         {graphtest.Edges(0), nil},
		"one node":        {graphtest.Edges(1), []float64{0}},
		"one edge":        {graphtest.Edges(2, 0, 1), []float64{0, 2}},
		"lone node first": {graphtest.Edges(3, 1, 2), []float64{0, 0, 2}},
		"lone node last":  {graphtest.Edges(3, 0, 1), []float64{0, 0, 2}},
		"self-loop":       {graphtest.Edges(2, 0, 0, 0, 1), []float64{0, 1.5}},
		"path":            {graphtest.Edges(4, 0, 1, 1, 2, 2, 3), []float64{0, 0.5, 1.5, 2}},
		"star":            {graphtest.Edges(4, 0, 1, 0, 2, 0, 3), []float64{0, 1, 1, 2}},
		"two triangles":   {graphtest.Edges(6, 0, 1, 1, 2, 0, 2, 3, 4, 4, 5, 3, 5), []float64{0, 0, 1.5, 1.5, 1.5, 1.5}},
	} {
		if got, err := Eigenvalues(t.Context(), c.g); err != nil || !floats.EqualApprox(got, c.want, 1e-14) {
			t.Errorf("%s: got %v, %v, want %v", name, got, err, c.want)
		}
	}
}

func TestEigenvaluesMatchGonum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(60).Draw(t, "g")
		got, err := Eigenvalues(t.Context(), g)
		if want := graphtest.Eigenvalues(g); err != nil || !floats.EqualApprox(got, want, 1e-13) {
			t.Fatalf("got %v, %v, want %v", got, err, want)
		}
	})
}

func TestTwinsMayDifferInWeightByAnyFactor(t *testing.T) {
	for _, weights := range [][2]float64{{1e-300, 1e300}, {1e300, 1e-300}, {5e-324, 1}, {1e-40, 1e40}} {
		var b graph.Builder
		b.AddWeightedEdge(0, 1, weights[0])
		b.AddWeightedEdge(0, 2, weights[1])
		b.AddWeightedEdge(0, 3, weights[1])
		got, err := Eigenvalues(t.Context(), graphtest.Must(b.Build()))
		if want := []float64{0, 1, 1, 2}; err != nil || !floats.EqualApprox(got, want, 1e-14) {
			t.Errorf("a star with weights %v: got %v, %v, want %v", weights, got, err, want)
		}
	}
}

func TestEigenvectorsAreOrthonormalAndDiagonalize(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := anyGraph(40).Draw(t, "g")
		d, err := Decompose(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		n := g.NumNodes()
		values, cut := d.Values(), rapid.IntRange(0, n).Draw(t, "cut")
		if !floats.EqualApprox(values, graphtest.Eigenvalues(g), 1e-13) {
			t.Fatalf("got %v", values)
		}
		if _, err := d.Vectors(t.Context(), cut, n+1); err == nil {
			t.Fatal("a range past the end was not refused")
		}
		low, _ := d.Vectors(t.Context(), 0, cut)
		high, _ := d.Vectors(t.Context(), cut, n)
		vectors := append(low, high...)
		basis := mat.NewDense(n, n, nil)
		for i, vector := range vectors {
			basis.SetRow(i, vector)
		}
		var gram, diagonal mat.Dense
		gram.Mul(basis, basis.T())
		diagonal.Product(basis, graphtest.Laplacian(g), basis.T())
		for i := range n {
			gram.Set(i, i, gram.At(i, i)-1)
			diagonal.Set(i, i, diagonal.At(i, i)-values[i])
		}
		if a, b := mat.Norm(&gram, 2), mat.Norm(&diagonal, 2); !(a < 1e-12 && b < 1e-12) {
			t.Fatalf("off by %v from orthonormal and by %v from diagonal", a, b)
		}
	})
}

func TestWeightsOfAnyMagnitude(t *testing.T) {
	for _, weight := range []float64{5e-324, 1e-200, 1e300} {
		var b graph.Builder
		for v := range 3 {
			b.AddWeightedEdge(v, v+1, weight)
		}
		got, err := Eigenvalues(t.Context(), graphtest.Must(b.Build()))
		if err != nil || !floats.EqualApprox(got, []float64{0, 0.5, 1.5, 2}, 1e-14) {
			t.Errorf("weight %v: got %v, %v", weight, got, err)
		}
	}
}
