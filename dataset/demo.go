package dataset

import (
	"math/rand/v2"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/text"
)

// Demo returns 300 generated graphs of 20 to 60 nodes, the same on every call.
//
// Its three classes differ in how a node finds its neighbours: in its own
// community, among the hubs, or beside it on a ring. Each graph draws a share
// of its edges at random, so the classes overlap. Node labels are a weak hint.
func Demo() *Dataset {
	const graphs, edgesPerNode = 300, 2
	classes := []struct {
		name    string
		partner func(rng *rand.Rand, v, nodes int) int
	}{
		{"communities", func(rng *rand.Rand, v, nodes int) int { return 3*rng.IntN(nodes/3) + v%3 }},
		{"hubs", func(rng *rand.Rand, _, nodes int) int { return rng.IntN(nodes / 6) }},
		{"ring", func(rng *rand.Rand, v, nodes int) int { return (v + 1 + rng.IntN(3)) % nodes }},
	}
	labels := []string{"a", "b", "c", "d"}
	d := &Dataset{Name: "demo", IDs: text.Numbered(1, graphs)}
	for i := range graphs {
		rng, class := seed.Rand(0, i), i%len(classes)
		nodes, noise := 20+rng.IntN(41), 0.4*rng.Float64()
		var b graph.Builder
		for v := range nodes {
			for added := 0; added < edgesPerNode; {
				u := classes[class].partner(rng, v, nodes)
				if rng.Float64() < noise {
					u = rng.IntN(nodes)
				}
				if u != v {
					b.AddEdge(u, v)
					added++
				}
			}
			label := rng.IntN(len(labels))
			if rng.IntN(10) == 0 {
				label = class
			}
			b.AddLabel(v, labels[label])
		}
		g, _ := b.Build() // unweighted edges between so few nodes cannot fail
		d.Graphs, d.Labels = append(d.Graphs, g), append(d.Labels, classes[class].name)
	}
	return d
}
