package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
)

// stallShare ends a run of levels: one that removes less than this share of its
// nodes is the last. Otherwise a hub could take a level for each of its leaves.
const stallShare = 0.005

// byLevels merges nodes of g, then of the summary, and so on down to size nodes.
// step gets the latest summary, with the partition that made it from the one
// before (nil at first), and returns the merges for that level.
func byLevels(ctx context.Context, g *graph.Graph, size int, step func(current *graph.Graph, made graph.Partition) (history, error)) (history, error) {
	var merges history
	var made graph.Partition
	overall := identity(g.NumNodes())
	for {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		more, err := step(g, made)
		if err != nil {
			return nil, err
		}
		merges = merges.extend(overall, more)
		n := g.NumNodes()
		if n-len(more) <= size || float64(len(more)) < stallShare*float64(n) {
			return merges, nil
		}
		made = more.cut(n, 0)
		overall = compose(overall, made)
		if g, err = g.Contract(made); err != nil {
			return nil, err
		}
	}
}

// outerDegrees returns the degrees without self-loops, which a combinatorial
// Laplacian does not see.
func outerDegrees(g *graph.Graph) []float64 {
	degrees := make([]float64, g.NumNodes())
	for e := range g.Edges() {
		if e.U != e.V {
			degrees[e.U] += e.Weight
			degrees[e.V] += e.Weight
		}
	}
	return degrees
}
