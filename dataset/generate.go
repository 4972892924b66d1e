package dataset

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/text"
)

// A Model is a kind of random graph. All take time linear in the edges.
type Model interface {
	// Name is the class of the model's graphs.
	Name() string

	// Check reports why the model has no graph of so many nodes.
	Check(nodes int) error

	// Draw passes each edge of a random graph to join.
	Draw(rng *rand.Rand, nodes int, join func(u, v int))
}

// A Generator describes a set of random graphs.
type Generator struct {
	// Models take turns. If there are several, each is a class.
	Models []Model

	// Graphs is the number of graphs, at least 1.
	Graphs int

	// Each graph's number of nodes is uniform from MinNodes to MaxNodes, which is
	// MinNodes if it is 0.
	MinNodes, MaxNodes int

	// Shuffle numbers the nodes at random, and not as the model made them.
	Shuffle bool

	Seed uint64

	// Progress, if not nil, is called after each graph, one call at a time.
	Progress func(done, total int)
}

// Check reports what is wrong with the settings.
func (g Generator) Check() error {
	most := cmp.Or(g.MaxNodes, g.MinNodes)
	switch {
	case len(g.Models) == 0 || g.Graphs < 1:
		return errors.New("at least one model and one graph are needed")
	case g.MinNodes < 1 || most < g.MinNodes:
		return fmt.Errorf("a graph cannot have from %d to %d nodes", g.MinNodes, most)
	case most > graph.MaxNodes/g.Graphs:
		return fmt.Errorf("%s of %d nodes pass the limit of %d nodes in all", text.Count(g.Graphs, "graph"), most, graph.MaxNodes)
	}
	for _, model := range g.Models {
		if err := cmp.Or(model.Check(g.MinNodes), model.Check(most*g.Graphs)); err != nil {
			return fmt.Errorf("%s: %w", model.Name(), err)
		}
	}
	return nil
}

// Generate returns the set that g describes, with the ids 1, 2 and so on.
func Generate(ctx context.Context, g Generator) (*Dataset, error) {
	if err := g.Check(); err != nil {
		return nil, err
	}
	d := &Dataset{Name: "random", IDs: text.Numbered(1, g.Graphs), Graphs: make([]*graph.Graph, g.Graphs)}
	for i := 0; i < g.Graphs && len(g.Models) > 1; i++ {
		d.Labels = append(d.Labels, g.Models[i%len(g.Models)].Name())
	}
	err := parallel.WithScratch(ctx, parallel.Loop{Count: g.Graphs, Progress: g.Progress}, func(b *graph.Builder, i int) (err error) {
		rng := seed.Rand(g.Seed, i)
		nodes := g.MinNodes + rng.IntN(cmp.Or(g.MaxNodes, g.MinNodes)-g.MinNodes+1)
		b.Reset()
		b.Grow(nodes)
		join := b.AddEdge
		if g.Shuffle {
			number := seed.Rand(g.Seed, i, 1).Perm(nodes)
			join = func(u, v int) { b.AddEdge(number[u], number[v]) }
		}
		g.Models[i%len(g.Models)].Draw(rng, nodes, join)
		d.Graphs[i], err = b.Build()
		return err
	})
	if err != nil {
		return nil, err
	}
	return d, nil
}
