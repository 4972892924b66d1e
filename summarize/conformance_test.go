package summarize

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// forEachMethod runs test on every method in the table, and on refine with each
// kind of option.
func forEachMethod(t *testing.T, test func(t *testing.T, m Method)) {
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) { test(t, named(name)) })
	}
	for _, options := range []Options{{Objective: Heat}, {LabelWeight: 1}} {
		t.Run(fmt.Sprint("refine", options), func(t *testing.T) { test(t, Refine{options}) })
	}
}

// checkPartition fails unless p has n nodes in size groups, numbered in order.
func checkPartition(t tester, p graph.Partition, n, size int) {
	t.Helper()
	groups := int32(0)
	for _, group := range p {
		if group < 0 || group > groups {
			t.Fatal("the groups are not numbered in order: ", p)
		}
		groups = max(groups, group+1)
	}
	if len(p) != n || int(groups) != size {
		t.Fatal("got ", len(p), " nodes in ", groups, " groups, want ", n, " in ", size)
	}
}

func TestEachSizeIsExactAndIndependentOfTheOthers(t *testing.T) {
	forEachMethod(t, func(t *testing.T, m Method) {
		rapid.Check(t, func(t *rapid.T) {
			g := labelled(graphtest.Any(sized(36, 14)).Draw(t, "graph"), 3)
			sizes := rapid.SliceOfN(rapid.IntRange(1, g.NumNodes()), 1, 3).Draw(t, "sizes")
			together, err := m.Partitions(t.Context(), g, sizes, 0)
			if err != nil {
				t.Fatal(err)
			}
			for i, size := range sizes {
				checkPartition(t, together[i], g.NumNodes(), size)
				if alone := partitionOf(t, m, g, size); !slices.Equal(alone, together[i]) {
					t.Fatalf("size %d gives %v alone, and %v among others", size, alone, together[i])
				}
			}
		})
	})
}

func TestAwkwardGraphs(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	plain := graphtest.Shape{Nodes: 24, MeanDegree: 3, Loops: true}.Random(rng)
	graphs := map[string]*graph.Graph{
		"one node":     graphtest.Edges(1),
		"one loop":     graphtest.Edges(2, 0, 0),
		"no edges":     graphtest.Edges(9),
		"only loops":   graphtest.Edges(3, 0, 0, 1, 1, 2, 2),
		"matching":     graphtest.Edges(8, 0, 1, 2, 3, 4, 5, 6, 7),
		"star":         graphtest.Edges(7, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6),
		"complete":     graphtest.Shape{Nodes: 9, MeanDegree: 500}.Random(rng),
		"huge weights": reweighted(plain, func() float64 { return 1e300 * (1 + rng.Float64()) }),
		"tiny weights": reweighted(plain, func() float64 { return 1e-320 * (1 + rng.Float64()) }),
		"wild weights": reweighted(plain, func() float64 { return []float64{1e-300, 1e-20, 1, 1e20, 1e300}[rng.IntN(5)] }),
	}
	forEachMethod(t, func(t *testing.T, m Method) {
		for name, g := range graphs {
			t.Run(name, func(t *testing.T) {
				for size := 1; size <= g.NumNodes(); size++ {
					checkPartition(t, partitionOf(t, m, g, size), g.NumNodes(), size)
				}
			})
		}
	})
}

func TestResultsDoNotDependOnTheNumberOfProcessors(t *testing.T) {
	g := labelled(graphtest.Shape{Nodes: 300, MeanDegree: 3}.Random(rand.New(rand.NewPCG(4, 4))), 3)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(0))
	forEachMethod(t, func(t *testing.T, m Method) {
		runtime.GOMAXPROCS(1)
		one := partitionOf(t, m, g, 120)
		runtime.GOMAXPROCS(4)
		if checkPartition(t, one, 300, 120); !slices.Equal(one, partitionOf(t, m, g, 120)) {
			t.Fatal("one processor and four give different partitions")
		}
	})
}

func TestSeededMethodsFollowTheSeed(t *testing.T) {
	g := graphtest.Shape{Nodes: 60, MeanDegree: 4}.Random(rand.New(rand.NewPCG(5, 5)))
	for _, name := range []string{"refine", "spectral", "sgc", "graphzoom", "random"} {
		_, other, err := Graph(t.Context(), named(name), g, 30, 1)
		if err != nil || slices.Equal(other, partitionOf(t, named(name), g, 30)) {
			t.Errorf("%s gives the same partition for two seeds, or the error %v", name, err)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	g := graphtest.Edges(4, 0, 1, 1, 2, 2, 3)
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	forEachMethod(t, func(t *testing.T, m Method) {
		for _, size := range []int{-1, 0, 5} {
			if _, err := m.Partitions(t.Context(), g, []int{2, size}, 0); err == nil {
				t.Errorf("size %d was accepted", size)
			}
		}
		if _, err := m.Partitions(cancelled, g, []int{2}, 0); !errors.Is(err, context.Canceled) {
			t.Errorf("a cancelled call gave %v", err)
		}
	})
}

func TestDenseMethodsRefuseLargeGraphsAndNameAnother(t *testing.T) {
	g := graphtest.Edges(maxDenseNodes + 1)
	var refusing []string
	for _, name := range Names() {
		err := Check(named(name), g)
		if _, same := named(name).Partitions(t.Context(), g, []int{5}, 0); fmt.Sprint(same) != fmt.Sprint(err) {
			t.Errorf("%s: Check gives %v, and Partitions %v", name, err, same)
		}
		if err != nil && strings.Contains(err.Error(), "sdsumm") {
			refusing = append(refusing, name)
		}
	}
	if want := []string{"spectral", "mgc", "sgc", "lv-edges", "lv-neighborhoods"}; !slices.Equal(refusing, want) {
		t.Errorf("%v refuse, want %v", refusing, want)
	}
}

func TestGroupsDoNotDependOnTheUnitOfTheWeights(t *testing.T) {
	plain := graphtest.Shape{Nodes: 60, MeanDegree: 6}.Random(rand.New(rand.NewPCG(6, 6)))
	inUnit := func(exponent int) *graph.Graph {
		rng := rand.New(rand.NewPCG(7, 7))
		return reweighted(plain, func() float64 { return math.Ldexp(float64(1000+rng.IntN(1000)), exponent) })
	}
	for _, m := range []Method{SDSumm{}, Refine{}, MGC{}} {
		want := partitionOf(t, m, inUnit(0), 30)
		for _, exponent := range []int{-1070, -1030, -500, 500, 1002} {
			if !slices.Equal(partitionOf(t, m, inUnit(exponent), 30), want) {
				t.Errorf("%T gives other groups in units of 2^%d", m, exponent)
			}
		}
	}
}

func TestRowsOfWildWeightsAreNotTakenForTwins(t *testing.T) {
	var b graph.Builder
	for v, weights := range [][]float64{{1e-200, 1e200, 2e200}, {1e-200, 2e200, 1e200}} {
		for i, weight := range weights {
			b.AddWeightedEdge(v, 2+i, weight)
		}
	}
	if merges := mergeTwins(graphtest.Must(b.Build()), nil); len(merges) > 0 {
		t.Errorf("%v are taken for twins", merges)
	}
}
