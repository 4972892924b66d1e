package summarize

import (
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
)

func TestPriceIsTheExactFallInPowerTraces(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := withoutIsolated(graphtest.Any(14).Draw(t, "graph"))
		p := randomPartition(t, g)
		summary, size := graphtest.Must(g.Contract(p)), p.NumGroups()
		if size == 1 {
			return
		}
		a := int32(rapid.IntRange(0, size-1).Draw(t, "a"))
		b := (a + int32(rapid.IntRange(1, size-1).Draw(t, "offset"))) % int32(size)
		d := newDraft(newLevel(g, p), identity(size), nil)
		merged := graphtest.Must(summary.Contract(history{{a, b}}.cut(size, size-1)))
		for j, got := range d.price(&d.own, a, b).traces {
			if want := powerTrace(summary, j+1) - powerTrace(merged, j+1); !near(got, want) {
				t.Fatalf("order %d: got %v, want %v", j+1, got, want)
			}
		}
	})
}

func TestMovesKeepTheDraftAndItsLossUpToDate(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := labelled(withoutIsolated(graphtest.Any(20).Draw(t, "graph")), 3)
		n, start := g.NumNodes(), randomPartition(t, g)
		r := refinement{g: g, traits: newTraits(g, 0.5)}
		a := annealer{draft: r.newDraft(identity(n), start), effort: thorough, blend: blends[Heat], rng: seed.Rand(0), noise: 0.5}
		for range 3 {
			if err := a.sweep(t.Context()); err != nil {
				t.Fatal(err)
			}
		}
		end := graph.Partition(slices.Clone(a.of))
		if size := renumber(end); size != start.NumGroups() {
			t.Fatalf("%d groups became %d", start.NumGroups(), size)
		}
		fresh := r.newDraft(identity(n), end)
		for v := range n {
			got, want := a.groups[a.of[v]], fresh.groups[fresh.of[v]]
			if !near(got.degree, want.degree) || !near(got.loop, want.loop) || !near(got.back, want.back) {
				t.Fatalf("the group of node %d is %v, want %v", v, got, want)
			}
		}
		if got, want := a.total.traces[1], squaredLoss(g, end)-squaredLoss(g, start); !near(got, want) {
			t.Fatalf("the moves are booked at %v, and cost %v", got, want)
		}
		if got, want := a.total.mixing, 0.5*(labelSquares(g, end)-labelSquares(g, start)); !near(got, want) {
			t.Fatalf("their mixing is booked at %v, and is %v", got, want)
		}
	})
}

// labelSquares returns the sum of squares of one-hot labels about their groups' means.
func labelSquares(g *graph.Graph, p graph.Partition) (sum float64) {
	summary := graphtest.Must(g.Contract(p))
	for a := range summary.NumNodes() {
		sum += float64(summary.Size(a))
		for _, label := range summary.Labels(a) {
			sum -= float64(label.Count*label.Count) / float64(summary.Size(a))
		}
	}
	return sum
}

func TestRefineKeepsEveryComponentThatItCan(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(40).Draw(t, "graph")
		size := rapid.IntRange(1, g.NumNodes()).Draw(t, "size")
		summary := graphtest.Must(g.Contract(partitionOf(t, Refine{}, g, size)))
		if got, want := summary.Components().NumGroups(), min(g.Components().NumGroups(), size); got != want {
			t.Fatalf("the summary has %d components, want %d", got, want)
		}
	})
}

// meanLosses returns a method's three losses on the graphs, at half their size.
func meanLosses(t *testing.T, m Method, graphs []*graph.Graph) [3]float64 {
	var losses []Loss
	for _, g := range graphs {
		losses = append(losses, lossOf(t, g, partitionOf(t, m, g, Size(g.NumNodes(), DefaultRatio, DefaultMinSize))))
	}
	return Mean(losses).three()
}

// No constant of Refine was chosen on these graphs.
func TestRefineBeatsSDSummAndEachObjectiveBeatsTheBalance(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping means over many graphs: -short")
	}
	rng := rand.New(rand.NewPCG(6, 6))
	kinds := map[string]func() *graph.Graph{
		"sparse": func() *graph.Graph { return graphtest.Shape{Nodes: 60, MeanDegree: 2.5}.Random(rng) },
		"weighted": func() *graph.Graph {
			return graphtest.Shape{Nodes: 60, MeanDegree: 5, Weighted: true, Loops: true}.Random(rng)
		},
	}
	for _, family := range families[:4] {
		kinds[family.name] = func() *graph.Graph { return family.make(100, rng) }
	}
	for _, name := range slices.Sorted(maps.Keys(kinds)) {
		var graphs []*graph.Graph
		for range 6 {
			graphs = append(graphs, kinds[name]())
		}
		ward, balanced := meanLosses(t, SDSumm{}, graphs), meanLosses(t, Refine{}, graphs)
		for i, objective := range []Objective{Eigenvalue, Moment, Heat} {
			aimed := meanLosses(t, Refine{Options{Objective: objective}}, graphs)
			t.Logf("%s, %v: %.3f, and aimed %.3f", name, objective, balanced[i]/ward[i], aimed[i]/ward[i])
			if balanced[i] > 1.02*ward[i] || aimed[i] > 1.01*balanced[i] {
				t.Errorf("%s, %v loss: sdsumm %v, refine %v, and aimed %v", name, objective, ward[i], balanced[i], aimed[i])
			}
		}
	}
}

func TestLabelWeightKeepsLabelsApart(t *testing.T) {
	g := labelled(graphtest.Shape{Nodes: 200, MeanDegree: 6}.Random(rand.New(rand.NewPCG(7, 7))), 3)
	before := math.Inf(1)
	for _, weight := range []float64{0, 0.005, 10} {
		mixing := labelSquares(g, partitionOf(t, Refine{Options{LabelWeight: weight}}, g, 100))
		if mixing >= before {
			t.Errorf("weight %v mixes by %v, and a lower one by %v", weight, mixing, before)
		}
		before = mixing
	}
	if !near(before, 0) {
		t.Errorf("a high weight still mixes by %v", before)
	}
}

func TestLabelWeightSeparatesTwinsByAttributesInAnyUnit(t *testing.T) {
	star := graphtest.Edges(7, 0, 1, 0, 2, 0, 3, 0, 4, 0, 5, 0, 6)
	for _, unit := range []float64{1, 1e-200, -1e200} {
		g := decorated(star, func(b *graph.Builder, v int) {
			b.SetAttributes(v, []float64{unit * []float64{5, 0, 10, 1, 9, 0, 11}[v], 3})
		})
		if got, want := partitionOf(t, Refine{Options{LabelWeight: 1}}, g, 3), (graph.Partition{0, 1, 2, 1, 2, 1, 2}); !slices.Equal(got, want) {
			t.Errorf("unit %v: got %v, want %v", unit, got, want)
		}
	}
}

// boundedDraft returns a draft of g that is searched as a large one is.
func boundedDraft(g *graph.Graph, p graph.Partition) *draft {
	l := newLevel(g, identity(g.NumNodes()))
	l.large = true
	l.sortWide(largeWindow)
	return newDraft(l, p, nil)
}

func TestBoundedPartnersHaveTheirTrueCosts(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := withoutIsolated(graphtest.Any(60).Draw(t, "graph"))
		d := boundedDraft(g, randomPartition(t, g))
		for _, a := range d.of {
			promising, _ := d.partners(&d.own, a, 3)
			for _, c := range promising.all() {
				if want := d.price(&d.own, a, c.group).rough(); c.group == a || !near(c.cost, want) {
					t.Fatalf("merging %d and %d is offered at %v, and costs %v", a, c.group, c.cost, want)
				}
			}
		}
	})
}

func TestANodeIsRestlessIfAMergeElsewhereCostsLessThanItsOwn(t *testing.T) {
	rng := rand.New(rand.NewPCG(8, 8))
	g := reweighted(families[0].make(200, rng), func() float64 { return 1 + rng.Float64() })
	d := boundedDraft(g, partitionOf(t, SDSumm{}, g, 100))
	settled := 0
	for v := range int32(200) {
		if d.next[v] == v || d.restless(&d.own, v, math.Inf(1), 0) {
			continue
		}
		settled++
		rest, undone := d.detach(v)
		d.join(v, rest)
		if cost := undone.rough(); d.restless(&d.own, v, cost+1e-9, 0) || !d.restless(&d.own, v, cost-1e-9, 0) {
			t.Errorf("node %d does not turn restless at %v", v, cost)
		}
	}
	if settled < 20 {
		t.Errorf("only %d nodes are settled", settled)
	}
}

func TestRefineBeatsSDSummOnLargeGraphs(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping large graphs: -short")
	}
	for _, family := range families[:3] {
		g := family.make(exactNodes+500, rand.New(rand.NewPCG(9, 9)))
		size := g.NumNodes() / 2
		if got, ward := squaredLoss(g, partitionOf(t, Refine{}, g, size)), squaredLoss(g, partitionOf(t, SDSumm{}, g, size)); got > ward {
			t.Errorf("%s: refine loses %v, and sdsumm %v", family.name, got, ward)
		}
	}
}
