package summarize

import (
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// families makes graphs of about n nodes, in shapes that strain a method in
// different ways.
var families = []struct {
	name string
	make func(n int, rng *rand.Rand) *graph.Graph
}{
	{"uniform", func(n int, rng *rand.Rand) *graph.Graph {
		return grown(n, func(b *graph.Builder, v int) {
			for range 5 {
				b.AddEdge(v, rng.IntN(n))
			}
		})
	}},
	{"preferential", func(n int, rng *rand.Rand) *graph.Graph {
		ends := []int{0}
		return grown(n, func(b *graph.Builder, v int) {
			for before := len(ends); v > 0 && len(ends) < before+10; {
				ends = append(ends, v, ends[rng.IntN(before)])
				b.AddEdge(v, ends[len(ends)-1])
			}
		})
	}},
	{"grid", func(n int, rng *rand.Rand) *graph.Graph {
		return graphtest.Renumbered(grown(n, func(b *graph.Builder, v int) {
			b.AddEdge(v, (v+1)%n)
			b.AddEdge(v, (v+47)%n)
		}), rng)
	}},
	{"local", func(n int, rng *rand.Rand) *graph.Graph {
		return graphtest.Renumbered(grown(n, func(b *graph.Builder, v int) {
			for range 1 + rng.IntN(20) {
				b.AddEdge(v, (v+1+int(8*rng.ExpFloat64()))%n)
			}
		}), rng)
	}},
	{"communities", func(n int, rng *rand.Rand) *graph.Graph {
		return graphtest.Renumbered(grown(n, addToCommunity(n, rng)), rng)
	}},
	{"wheel", func(n int, _ *rand.Rand) *graph.Graph {
		return grown(n, func(b *graph.Builder, v int) {
			b.AddEdge(v, (v+1)%n)
			b.AddEdge(v, n)
		})
	}},
	{"spider", func(n int, _ *rand.Rand) *graph.Graph {
		return grown(n/2, func(b *graph.Builder, v int) {
			b.AddEdge(2*v, 2*v+1)
			b.AddEdge(2*v, n)
		})
	}},
	{"three hubs", func(n int, rng *rand.Rand) *graph.Graph {
		return grown(n, func(b *graph.Builder, v int) {
			for hub := range 3 {
				b.AddWeightedEdge(v, n+hub, 0.1+rng.Float64())
			}
		})
	}},
	{"pairs", func(n int, _ *rand.Rand) *graph.Graph {
		return grown(n/2, func(b *graph.Builder, v int) { b.AddEdge(2*v, 2*v+1) })
	}},
}

const communitySize = 100

// addToCommunity joins each node to most of its community, and to one of all n.
func addToCommunity(n int, rng *rand.Rand) func(b *graph.Builder, v int) {
	return func(b *graph.Builder, v int) {
		for u := v - v%communitySize; u < v; u++ {
			if rng.IntN(10) > 0 {
				b.AddEdge(u, v)
			}
		}
		b.AddEdge(v, rng.IntN(n))
	}
}

func grown(steps int, step func(b *graph.Builder, v int)) *graph.Graph {
	var b graph.Builder
	for v := range steps {
		step(&b, v)
	}
	return graphtest.Must(b.Build())
}

func BenchmarkHalve(b *testing.B) {
	for _, name := range []string{"sdsumm", "refine"} {
		for _, family := range families {
			for _, n := range []int{10_000, 100_000, 1_000_000} {
				if family.name == "communities" {
					n /= 10 // which has as many edges as the others
				}
				b.Run(fmt.Sprintf("%s/%s/%d", name, family.name, n), func(b *testing.B) {
					g := family.make(n, rand.New(rand.NewPCG(1, 1)))
					for b.Loop() {
						partitionOf(b, named(name), g, g.NumNodes()/2)
					}
				})
			}
		}
	}
}

// squaredLoss returns ‖N‖² less the same for the summary.
func squaredLoss(g *graph.Graph, p graph.Partition) float64 {
	return squaredNorm(g) - squaredNorm(graphtest.Must(g.Contract(p)))
}

func squaredNorm(g *graph.Graph) (sum float64) {
	degrees := g.Degrees()
	for u := range degrees {
		for i, v := range g.Neighbors(u) {
			sum += math.Pow(g.Weights(u).At(i), 2) / degrees[u] / degrees[v]
		}
	}
	return sum
}

// wardPartition runs Ward's linkage with its searches bounded or not, whatever
// the size of g.
func wardPartition(t tester, g *graph.Graph, size int, bounded bool) graph.Partition {
	merges, err := afterTwins(g, size, func(l *level) (history, error) {
		l.large = bounded
		return agglomerate(t.Context(), newWard(l), l, size)
	})
	if err != nil {
		t.Fatal(err)
	}
	return merges.cut(g.NumNodes(), size)
}

func TestBoundedWardLosesLittleMoreThanExact(t *testing.T) {
	for _, family := range families {
		// Weights break the ties, whose order alone moves the loss on a lattice.
		rng := rand.New(rand.NewPCG(2, 2))
		g := reweighted(family.make(sized(1500, 400), rng), func() float64 { return 1 + rng.Float64() })
		for _, size := range []int{g.NumNodes() / 2, g.NumNodes() / 10, g.NumNodes() / 100} {
			p := wardPartition(t, g, size, true)
			checkPartition(t, p, g.NumNodes(), size)
			if bounded, exact := squaredLoss(g, p), squaredLoss(g, wardPartition(t, g, size, false)); bounded > 1.05*exact+0.01 {
				t.Errorf("%s, %d groups: bounded searches lose %v, and exact ones %v", family.name, size, bounded, exact)
			}
		}
	}
}

func TestBoundedWardFindsDenseCommunities(t *testing.T) {
	n := sized(8000, 500)
	g := grown(n, addToCommunity(n, rand.New(rand.NewPCG(1, 1))))
	planted := make(graph.Partition, n)
	for v := range planted {
		planted[v] = int32(v / communitySize)
	}
	if got, want := squaredLoss(g, wardPartition(t, g, n/communitySize, true)), squaredLoss(g, planted); got > 1.2*want {
		t.Errorf("the loss is %v, and %v with the true communities", got, want)
	}
}

func TestBoundedWardCopesWithAnyGraph(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(80).Draw(t, "graph")
		size := rapid.IntRange(1, g.NumNodes()).Draw(t, "size")
		checkPartition(t, wardPartition(t, g, size, true), g.NumNodes(), size)
	})
}

func TestLargeGraphsGiveTheSameGroupsHoweverTheyAreAskedFor(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping large graphs: -short")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	for _, family := range families {
		if family.name == "communities" {
			continue // slow, and no different in this respect
		}
		g := family.make(exactNodes+500, rand.New(rand.NewPCG(3, 3)))
		n := g.NumNodes()
		for _, m := range []Method{SDSumm{}, Refine{}} {
			runtime.GOMAXPROCS(4)
			together, err := m.Partitions(t.Context(), g, []int{n / 2, 20}, 0)
			if err != nil {
				t.Fatal(err)
			}
			checkPartition(t, together[0], n, n/2)
			checkPartition(t, together[1], n, 20)
			runtime.GOMAXPROCS(1)
			if !slices.Equal(together[0], partitionOf(t, m, g, n/2)) {
				t.Errorf("%T on %s: the partitions differ", m, family.name)
			}
		}
	}
}

// BenchmarkBoundedWard reports each loss under bounded searches, over the same
// under exact ones, on graphs large enough to get bounded ones.
func BenchmarkBoundedWard(b *testing.B) {
	for _, family := range families {
		b.Run(family.name, func(b *testing.B) {
			g := family.make(20_000, rand.New(rand.NewPCG(1, 1)))
			var bounded graph.Partition
			for b.Loop() {
				bounded = partitionOf(b, SDSumm{}, g, g.NumNodes()/2)
			}
			got, want := lossOf(b, g, bounded), lossOf(b, g, wardPartition(b, g, g.NumNodes()/2, false))
			b.ReportMetric(got.Moment/want.Moment, "moment/exact")
			b.ReportMetric(got.Heat/want.Heat, "heat/exact")
		})
	}
}
