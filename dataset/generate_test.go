package dataset_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func generate(t *testing.T, model dataset.Model, nodes int, seed uint64) *dataset.Dataset {
	d, err := dataset.Generate(t.Context(), dataset.Generator{Models: []dataset.Model{model}, Graphs: 1, MinNodes: nodes, Seed: seed})
	must(t, err)
	return d
}

func TestModelsHaveTheirNumbersOfEdges(t *testing.T) {
	const n = 2500
	for _, c := range []struct {
		model        dataset.Model
		edges, slack float64
	}{
		{dataset.ErdosRenyi{Degree: 8}, 4 * n, 400},
		{dataset.ErdosRenyi{}, 0, 0},
		{dataset.BlockModel{Degree: 8, Blocks: 5, Mixing: 0.2}, 4 * n, 400},
		{dataset.BarabasiAlbert{Degree: 6}, 3 * (n - 3), 0},
		{dataset.SmallWorld{Degree: 6, Rewire: 0.5}, 3 * n, 0},
		{dataset.Grid{}, 2 * 50 * 49, 0},
		{dataset.Grid{Torus: true}, 2 * n, 0},
	} {
		if g := generate(t, c.model, n, 1).Graphs[0]; g.NumNodes() != n || math.Abs(float64(g.NumEdges())-c.edges) > c.slack {
			t.Errorf("%+v: %d nodes and %d edges", c.model, g.NumNodes(), g.NumEdges())
		}
	}
	if g := generate(t, dataset.ErdosRenyi{Degree: 9}, 10, 1).Graphs[0]; g.NumEdges() != 45 {
		t.Errorf("the complete graph has %d edges", g.NumEdges())
	}
}

func TestBlocksMixAsAsked(t *testing.T) {
	g, between := generate(t, dataset.BlockModel{Degree: 20, Blocks: 4, Mixing: 0.25}, 1000, 1).Graphs[0], 0.0
	for e := range g.Edges() {
		if e.U/250 != e.V/250 {
			between++
		}
	}
	if share := between / float64(g.NumEdges()); math.Abs(share-0.25) > 0.02 {
		t.Errorf("%v of the edges are between blocks", share)
	}
}

func TestTheSeedDecidesTheGraph(t *testing.T) {
	of := func(seed uint64) string { return spell(generate(t, dataset.BarabasiAlbert{Degree: 4}, 50, seed)) }
	if first := of(1); first != of(1) || first == of(2) {
		t.Error("equal seeds must give equal graphs, and others not")
	}
}

func TestDescribe(t *testing.T) {
	hexagon := graphtest.Edges(6, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 0)
	d := dataset.Dataset{Labels: []string{"a", "b", "a", ""}, Graphs: []*graph.Graph{
		hexagon, graphtest.Renumbered(hexagon, rand.New(rand.NewPCG(1, 2))),
		graphtest.Edges(6, 0, 1, 1, 2, 2, 0, 3, 4, 4, 5, 5, 3), graphtest.Edges(3, 0, 0, 0, 1),
	}}
	about, err := d.Describe(t.Context())
	must(t, err)
	got := [...]int{about.Nodes, about.Edges, about.Classes, about.Unlabelled, about.Components, about.Disconnected,
		about.Isolated, about.SelfLoops, about.Identical, about.Conflicting, about.Distinct}
	if want := [...]int{21, 20, 2, 1, 6, 2, 1, 1, 2, 2, 3}; got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
