package summarize

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func TestEveryMGCMergeIsANearestPair(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(24).Draw(t, "graph")
		before := identity(g.NumNodes())
		for size := g.NumNodes() - 1; size > 0; size-- {
			summary, after := graphtest.Must(g.Contract(before)), partitionOf(t, MGC{}, g, size)
			share := func(a, c int) float64 { return summary.Weight(a, c) / max(summary.Degree(a), 1e-9) }
			members := before.Members()
			least, chosen := math.Inf(1), math.Inf(1)
			for a := range members {
				for b := range a {
					distance := 0.0
					for c := range members {
						distance += math.Abs(share(a, c) - share(b, c))
					}
					if least = min(least, distance); after[members[a][0]] == after[members[b][0]] {
						chosen = distance
					}
				}
			}
			if !near(chosen, least) {
				t.Fatalf("at %d groups the merged rows are %v apart, and the nearest %v", size, chosen, least)
			}
			before = after
		}
	})
}

func TestClusteringMethodsFindCliques(t *testing.T) {
	const cliques, size = 4, 8
	g := grown(cliques*size, func(b *graph.Builder, v int) {
		for u := v - v%size; u < v; u++ {
			b.AddEdge(u, v)
		}
		if v%size == 0 {
			b.AddWeightedEdge(v, (v+size+1)%(cliques*size), 0.1)
		}
	})
	for _, m := range []Method{Spectral{}, SGC{}, MGC{}, Refine{Options{Objective: Eigenvalue}}, LocalVariation{}} {
		for v, group := range partitionOf(t, m, g, cliques) {
			if int(group) != v/size {
				t.Errorf("%T puts node %d in group %d", m, v, group)
				break
			}
		}
	}
}

func TestSGCSplits(t *testing.T) {
	if got := splits([]float64{0, 0.4, 1, 1.3, 1.5, 1.8}, 4); !slices.Equal(got, []int{2, 1, 3, 0}) {
		t.Errorf("got %v", got)
	}
	values := make([]float64, 1000)
	for i := range values {
		values[i] = (float64(i) + 0.5) / 500
	}
	if got := splits(values, 500); !slices.Equal(got, []int{250, 243, 257, 236, 264, 229, 271}) {
		t.Errorf("on a large graph, got %v", got)
	}
}

// outerLaplacian returns the combinatorial Laplacian.
func outerLaplacian(g *graph.Graph) *mat.SymDense {
	l := graphtest.Adjacency(g)
	l.ScaleSym(-1, l)
	for v := range g.NumNodes() {
		l.SetSym(v, v, g.Degree(v)-g.Weight(v, v))
	}
	return l
}

func (s subspace) matrix() *mat.Dense {
	m := mat.NewDense(len(s), subspaceSize, nil)
	for v := range s {
		m.SetRow(v, s[v][:])
	}
	return m
}

func TestLowestSubspaceHoldsScaledEigenvectors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// A hub gives one component, and often more twins than are spared.
		plain := graphtest.Any(40).Draw(t, "graph")
		g := decorated(plain, func(b *graph.Builder, v int) { b.AddEdge(v, plain.NumNodes()) })
		points, err := lowestSubspace(t.Context(), g)
		var oracle mat.EigenSym
		if err != nil || !oracle.Factorize(outerLaplacian(g), false) {
			t.Fatal(err)
		}
		for j := 1; j < min(subspaceSize, g.NumNodes()/2); j++ {
			x, value := points.matrix().ColView(j), oracle.Values(nil)[j]
			var residual mat.VecDense
			residual.MulVec(outerLaplacian(g), x)
			residual.AddScaledVec(&residual, -value, x)
			if !near(residual.Norm(2), 0) || !near(mat.Dot(x, x)*value, 1) {
				t.Fatalf("vector %d has residual %v and squared length %v, for %v", j, residual.Norm(2), mat.Dot(x, x), value)
			}
		}
	})
}

func TestVariationCostsFollowTheirDefinition(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	g := graphtest.Shape{Nodes: 40, MeanDegree: 22, Weighted: true, Loops: true}.Random(rng)
	points := make(subspace, g.NumNodes())
	for v := range points {
		for j := range subspaceSize {
			points[v][j] = rng.NormFloat64()
		}
	}
	points, err := points.orthonormal(t.Context(), g)
	var form mat.Dense
	form.Product(points.matrix().T(), outerLaplacian(g), points.matrix())
	if err != nil || !mat.EqualApprox(&form, mat.NewDiagDense(subspaceSize, slices.Repeat([]float64{1}, subspaceSize)), 1e-10) {
		t.Fatalf("the vectors are not orthonormal under the Laplacian: %v, %v", mat.Formatted(&form), err)
	}

	v := variation{g: g, points: points, degrees: outerDegrees(g), inSet: make([]bool, len(points))}
	for _, set := range slices.Concat(LocalVariation{}.candidates(g), LocalVariation{Neighborhoods: true}.candidates(g)) {
		size := len(set)
		x, l := mat.NewDense(size, subspaceSize, nil), mat.NewDense(size, size, nil)
		for i, a := range set {
			centred, diagonal := points[a], 2*v.degrees[a]
			for j, b := range set {
				if centred = centred.plus(-1/float64(size), points[b]); a != b {
					l.Set(i, j, -g.Weight(int(a), int(b)))
					diagonal += l.At(i, j)
				}
			}
			x.SetRow(i, centred[:])
			l.Set(i, i, diagonal)
		}
		form.Product(x.T(), l, x)
		if got, want := v.cost(set), form.Norm(2)/float64(size-1); !near(got, want) {
			t.Fatalf("the set %v costs %v, want %v", set, got, want)
		}
	}
}

func TestFinishOnlyMergesOrOnlySplits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(30).Draw(t, "graph")
		stalled, size := randomPartition(t, g), rapid.IntRange(1, g.NumNodes()).Draw(t, "wanted")
		p, err := finish(t.Context(), g, slices.Clone(stalled), size)
		if err != nil || renumber(p) != size {
			t.Fatalf("got %v and the error %v", p, err)
		}
		pairs := map[[2]int32]bool{}
		for v := range p {
			pairs[[2]int32{stalled[v], p[v]}] = true
		}
		if len(pairs) != max(size, stalled.NumGroups()) {
			t.Fatalf("%v became %v", stalled, p)
		}
	})
}
