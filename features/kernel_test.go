package features_test

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func patternsOf(t rapid.TB, k features.Kernel, g *graph.Graph) features.Patterns {
	t.Helper()
	patterns, err := k.Patterns(context.Background(), g)
	if err != nil {
		t.Fatal(err)
	}
	return patterns
}

// kernelRow returns the kernel's values between g and each of the others.
func kernelRow(t rapid.TB, k features.Kernel, g *graph.Graph, others ...*graph.Graph) []float64 {
	t.Helper()
	var patterns []features.Patterns
	for _, other := range others {
		patterns = append(patterns, patternsOf(t, k, other))
	}
	index, err := k.Index(context.Background(), patterns)
	if err != nil {
		t.Fatal(err)
	}
	row := make([]float64, len(others))
	index.Compare(row, patternsOf(t, k, g))
	return row
}

// spelt counts patterns by their full text, with no hashing.
type spelt map[string]float64

func labelsAt(g *graph.Graph, v int) spelt {
	labels, rest := spelt{}, g.Size(v)
	for _, label := range g.Labels(v) {
		labels[label.Label], rest = float64(label.Count), rest-label.Count
	}
	if rest > 0 {
		labels[""] = float64(rest)
	}
	return labels
}

func labelSet(g *graph.Graph, v int) string {
	return fmt.Sprintf("%q", slices.Sorted(maps.Keys(labelsAt(g, v))))
}

func speltSubtrees(g *graph.Graph, depth int) spelt {
	counts, colours := spelt{}, make([]string, g.NumNodes())
	for v := range colours {
		colours[v] = labelSet(g, v)
		for label, count := range labelsAt(g, v) {
			counts[label] += count
		}
	}
	for range depth {
		old := slices.Clone(colours)
		for v := range colours {
			var around []string
			for u := range colours {
				if w := g.Weight(v, u); w > 0 {
					around = append(around, fmt.Sprint(int(math.Round(math.Log2(w))), old[u]))
				}
			}
			slices.Sort(around)
			colours[v] = fmt.Sprint("(", old[v], around, ")")
			counts[colours[v]] += float64(g.Size(v))
		}
	}
	return counts
}

func speltPaths(g *graph.Graph, _ int) spelt {
	counts := spelt{}
	for v, distances := range naiveOf(g).distances() {
		for u, distance := range distances[:v] {
			for a, countA := range labelsAt(g, v) {
				for b, countB := range labelsAt(g, u) {
					if !math.IsInf(distance, 1) {
						counts[fmt.Sprintf("%q %q %v", min(a, b), max(a, b), distance)] += countA * countB
					}
				}
			}
		}
	}
	return counts
}

func speltCells(g *graph.Graph, depth int) spelt {
	n := g.NumNodes()
	counts, step, x := spelt{}, mat.NewDense(n, n, nil), mat.NewDense(n, g.NumAttributes(), nil)
	for v := range n {
		x.SetRow(v, g.Attributes(v))
		step.Set(v, v, 1)
		for u := 0; u < n && g.Degree(v) > 0; u++ {
			step.Set(v, u, (step.At(v, u)+g.Weight(v, u)/g.Degree(v))/2)
		}
	}
	for level := range depth + 1 {
		for grid := range 32 {
			for v := range n {
				cell := fmt.Sprint(level, grid, labelSet(g, v))
				features.EachAxis(g.NumAttributes(), level, grid, func(attribute int, cells, offset float64) {
					if value := x.At(v, attribute); math.Abs(value) < 1e-12 {
						cell += " zero"
					} else {
						cell += fmt.Sprint(" ", value < 0, int(math.Floor(cells*math.Log2(math.Abs(value))+offset)))
					}
				})
				counts[cell] += float64(g.Size(v))
			}
		}
		x.Mul(step, mat.DenseCopyOf(x))
	}
	return counts
}

func TestKernelsMatchTheirDefinitions(t *testing.T) {
	times := func(a, b float64) float64 { return a * b }
	for _, c := range []struct {
		name     string
		maxNodes int
		spell    func(*graph.Graph, int) spelt
		pair     func(a, b float64) float64
	}{
		{"wl", 12, speltSubtrees, times},
		{"wl-oa", 12, speltSubtrees, math.Min},
		{"sp", 150, speltPaths, times}, // which has more than one batch of sources
		{"prop", 8, speltCells, math.Min},
	} {
		t.Run(c.name, rapid.MakeCheck(func(t *rapid.T) {
			k := features.Kernel{Name: c.name, Depth: rapid.IntRange(0, 2).Draw(t, "depth")}
			graphs := append(rapid.SliceOfN(decorated(min(12, c.maxNodes)), 2, 2).Draw(t, "graphs"), decorated(c.maxNodes).Draw(t, "last"))
			raw := func(a, b spelt) (sum float64) {
				for pattern, count := range a {
					sum += c.pair(count, b[pattern])
				}
				return sum
			}
			own := c.spell(graphs[0], k.Depth)
			for i, got := range kernelRow(t, k, graphs[0], graphs...) {
				other := c.spell(graphs[i], k.Depth)
				if want := raw(own, other) / max(1, math.Sqrt(raw(own, own)*raw(other, other))); !(math.Abs(got-want) < 1e-12) {
					t.Fatalf("with graph %d the kernel is %v, want %v", i, got, want)
				}
			}
		}))
	}
}

func TestPatternsIgnoreNumberingAndCanBeStored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := decorated(40).Draw(t, "graph")
		for _, name := range features.KernelNames() {
			k := features.Kernel{Name: name, Depth: 2}
			want := patternsOf(t, k, g)
			stored, _ := json.Marshal(patternsOf(t, k, graphtest.Renumbered(g, rand.New(rand.NewPCG(1, 2)))))
			var got features.Patterns
			if err := json.Unmarshal(stored, &got); err != nil || !slices.EqualFunc(got, want, slices.Equal) {
				t.Fatalf("%s: the patterns changed (%v)", name, err)
			}
		}
	})
}

func TestAValueDependsOnTwoGraphsAlone(t *testing.T) {
	ab, ac := chain("A", "B", "A"), chain("A", "C", "A")
	for _, name := range features.KernelNames() {
		k := features.Kernel{Name: name, Depth: 3}
		alone := kernelRow(t, k, ac, ab)[0]
		if together := kernelRow(t, k, ab, chain("Z", "C"), ac, ab)[1]; alone != together || !(alone > 0 && alone < 1) {
			t.Errorf("%s is %v alone and %v among others", name, alone, together)
		}
	}
}

func TestAGraphWithoutPatternsHasKernelZero(t *testing.T) {
	lone := graphtest.Edges(1)
	if row := kernelRow(t, features.Kernel{Name: "sp"}, lone, lone, chain("a", "b")); row[0] != 0 || row[1] != 0 {
		t.Errorf("got %v, want zeros", row)
	}
}

func TestKernelsCanIgnoreLabelsAndWeights(t *testing.T) {
	var b graph.Builder
	b.AddWeightedEdge(0, 1, 8)
	b.AddEdge(1, 2)
	heavy := graphtest.Must(b.Build())
	k := features.Kernel{Name: "wl", Depth: 2}
	want := patternsOf(t, k, graphtest.Edges(3, 0, 1, 1, 2))
	for _, g := range []*graph.Graph{heavy, chain("a", "b", "c")} {
		blind := features.Kernel{Name: "wl", Depth: 2, Unweighted: true, Unlabelled: true}
		if reflect.DeepEqual(patternsOf(t, k, g), want) || !reflect.DeepEqual(patternsOf(t, blind, g), want) {
			t.Error("labels and weights must count unless they are switched off")
		}
	}
}

func ExampleKernel() {
	ctx, kernel := context.Background(), features.Kernel{Name: "wl-oa", Depth: 1}
	path, _ := graph.FromEdges(3, [][2]int{{0, 1}, {1, 2}})
	triangle, _ := graph.FromEdges(3, [][2]int{{0, 1}, {1, 2}, {2, 0}})
	a, _ := kernel.Patterns(ctx, path)
	b, _ := kernel.Patterns(ctx, triangle)

	index, _ := kernel.Index(ctx, []features.Patterns{a, b})
	values := make([]float64, 2)
	index.Compare(values, a)
	fmt.Printf("%.3f\n", values)
	// Output: [1.000 0.667]
}

// Among so many graphs, some patterns are in a few, some in most, and some in all.
func TestAnIndexOfManyGraphsAgreesWithIndexesOfOne(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	graphs := make([]*graph.Graph, 60)
	for i := range graphs {
		graphs[i] = graphtest.Shape{Nodes: 1 + rng.IntN(20), MeanDegree: 2}.Random(rng)
	}
	for _, name := range []string{"wl", "wl-oa", "sp"} {
		k := features.Kernel{Name: name, Depth: 2}
		for _, g := range graphs[:5] {
			for i, got := range kernelRow(t, k, g, graphs...) {
				if want := kernelRow(t, k, g, graphs[i])[0]; got != want {
					t.Fatalf("%s with graph %d: got %v, want %v", name, i, got, want)
				}
			}
		}
	}
}

func TestPropagationOfMoreAttributesThanItsGridsUse(t *testing.T) {
	const nodes, width = 5, 400
	rng := rand.New(rand.NewPCG(1, 2))
	var graphs [2]*graph.Graph
	base := make([]float64, width)
	for i := range base {
		base[i] = rng.NormFloat64()
	}
	for i := range graphs {
		var b graph.Builder
		for v := range nodes {
			values := slices.Clone(base)
			for j := range values {
				values[j] *= 1 + rng.Float64()/2
			}
			b.SetAttributes(v, values)
			b.AddEdge(v, v/2)
		}
		graphs[i] = graphtest.Must(b.Build())
	}
	shared, other := 0.0, speltCells(graphs[1], 1)
	for cell, count := range speltCells(graphs[0], 1) {
		shared += min(count, other[cell])
	}
	got, want := kernelRow(t, features.Kernel{Name: "prop", Depth: 1}, graphs[0], graphs[1])[0], shared/(2*32*nodes)
	if want == 0 || math.Abs(got-want) > 1e-12 {
		t.Errorf("got %v, want %v", got, want)
	}
}
