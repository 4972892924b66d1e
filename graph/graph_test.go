package graph_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/graph/topo"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func TestBuilderAgreesWithAMapOfEdges(t *testing.T) {
	var b graph.Builder // shared, so that Reset is tested too
	rapid.Check(t, func(t *rapid.T) {
		b.Reset()
		n, weighted := rapid.IntRange(1, 9).Draw(t, "nodes"), rapid.Bool().Draw(t, "weighted")
		b.Grow(n)
		want, listed, repeats := mat.NewSymDense(n, nil), map[[2]int]bool{}, 0
		for range rapid.IntRange(0, 40).Draw(t, "lines") {
			u, v, weight := rapid.IntRange(0, n-1).Draw(t, "u"), rapid.IntRange(0, n-1).Draw(t, "v"), 1.0
			if weighted {
				weight += float64((u + v) % 3)
			}
			b.AddWeightedEdge(u, v, weight)
			want.SetSym(u, v, weight)
			if listed[[2]int{u, v}] {
				repeats++
			}
			listed[[2]int{u, v}] = true
		}
		g := graphtest.Must(b.Build())
		edges := 0
		for u := range n {
			if !slices.IsSorted(g.Neighbors(u)) || g.Degree(u) != mat.Sum(mat.NewVecDense(n, mat.Row(nil, u, want))) {
				t.Fatalf("node %d has neighbours %v and degree %v", u, g.Neighbors(u), g.Degree(u))
			}
			for v := range n {
				if g.Weight(u, v) != want.At(u, v) {
					t.Fatalf("weight (%d, %d) is %v, want %v", u, v, g.Weight(u, v), want.At(u, v))
				}
				if u <= v && want.At(u, v) > 0 {
					edges++
				}
			}
		}
		if g.NumEdges() != edges || b.Repeats() != repeats {
			t.Fatalf("%d edges and %d repeats, want %d and %d", g.NumEdges(), b.Repeats(), edges, repeats)
		}
	})
}

func TestBuilderRefusesBadInput(t *testing.T) {
	for cause, add := range map[string]func(*graph.Builder){
		"weight -1":       func(b *graph.Builder) { b.AddWeightedEdge(1, 2, -1) },
		"weight 0":        func(b *graph.Builder) { b.AddWeightedEdge(1, 2, 0) },
		"weight NaN":      func(b *graph.Builder) { b.AddWeightedEdge(1, 2, math.NaN()) },
		"weight +Inf":     func(b *graph.Builder) { b.AddWeightedEdge(1, 2, math.Inf(1)) },
		"weight 2 here":   func(b *graph.Builder) { b.AddWeightedEdge(1, 0, 2) },
		"too large":       func(b *graph.Builder) { b.AddWeightedEdge(1, 2, math.MaxFloat64) },
		"node number -1":  func(b *graph.Builder) { b.AddEdge(0, -1) },
		"node number 199": func(b *graph.Builder) { b.Grow(2e9) },
		"1 attributes":    func(b *graph.Builder) { b.SetAttributes(0, []float64{1, 2}); b.SetAttributes(1, []float64{1}) },
		"not a finite":    func(b *graph.Builder) { b.SetAttributes(0, []float64{math.NaN()}) },
	} {
		var b graph.Builder
		b.AddEdge(0, 1)
		add(&b)
		_, err := b.Build()
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
		if edge, ok := errors.AsType[*graph.EdgeError](err); strings.HasPrefix(cause, "weight") && !(ok && edge.Index == 1) {
			t.Errorf("%s: the error does not point at the second edge", cause)
		}
	}
}

func TestContractIsPAPTransposed(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(20).Draw(t, "graph")
		n := g.NumNodes()
		k := rapid.IntRange(1, n).Draw(t, "groups")
		p, members := make(graph.Partition, n), mat.NewDense(k, n, nil)
		for v := range p {
			if p[v] = int32(v); v >= k {
				p[v] = int32(rapid.IntRange(0, k-1).Draw(t, "group"))
			}
			members.Set(int(p[v]), v, 1)
		}
		var want mat.Dense
		want.Product(members, graphtest.Adjacency(g), members.T())
		summary := graphtest.Must(g.Contract(p))
		if !mat.EqualApprox(graphtest.Adjacency(summary), &want, 1e-12) || summary.OriginalNodes() != n {
			t.Fatalf("got %v for %d nodes, want %v", mat.Formatted(graphtest.Adjacency(summary)), summary.OriginalNodes(), mat.Formatted(&want))
		}
	})
}

func TestContractCountsLabelsAndAveragesAttributes(t *testing.T) {
	var b graph.Builder
	for v, label := range []string{"N", "C", "N", "O"} {
		b.AddLabel(v, label)
		b.SetAttributes(v, []float64{float64(3 * v)})
	}
	once := graphtest.Must(graphtest.Must(b.Build()).Contract(graph.Partition{0, 0, 1, 2}))
	twice := graphtest.Must(once.Contract(graph.Partition{0, 0, 1}))
	want := []graph.LabelCount{{Label: "C", Count: 1}, {Label: "N", Count: 2}}
	if !slices.Equal(twice.Labels(0), want) || twice.Size(0) != 3 || math.Abs(twice.Attributes(0)[0]-3) > 1e-15 {
		t.Errorf("labels %v, size %d, attributes %v", twice.Labels(0), twice.Size(0), twice.Attributes(0))
	}
}

func TestContractRefusesBadPartitions(t *testing.T) {
	for _, p := range []graph.Partition{{0, 1}, {0, 2, 2}, {0, -1, 1}, {0, 1, 7}} {
		if _, err := graphtest.Edges(3, 0, 1).Contract(p); err == nil {
			t.Errorf("%v was accepted", p)
		}
	}
}

func TestGonumRoundTripAndComponents(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(30).Draw(t, "graph")
		back := graphtest.Must(graph.FromGonum(g.Gonum()))
		if !mat.Equal(graphtest.Adjacency(back), graphtest.Adjacency(g)) {
			t.Fatal("the graph changed")
		}
		components, want := g.Components(), topo.ConnectedComponents(g.Gonum())
		members := components.Members()
		for _, nodes := range want {
			for _, node := range nodes {
				if c := components[node.ID()]; c != components[nodes[0].ID()] || len(members[c]) != len(nodes) {
					t.Fatalf("components %v, want %v", components, want)
				}
			}
		}
	})
}

func TestFromGonumNamesNodesByID(t *testing.T) {
	source := simple.NewDirectedGraph()
	source.SetEdge(simple.Edge{F: simple.Node(70), T: simple.Node(10)})
	g := graphtest.Must(graph.FromGonum(source))
	if g.Name(0) != "10" || g.Name(1) != "70" || g.Weight(0, 1) != 1 {
		t.Errorf("names %s and %s, weight %v", g.Name(0), g.Name(1), g.Weight(0, 1))
	}
}
