package summarize

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize/internal/kmeans"
)

// Spectral is spectral clustering. For k groups it runs k-means on the rows of
// the k lowest eigenvectors of the normalized Laplacian, scaled by D^-1/2.
type Spectral struct{ dense }

// Partitions implements [Method].
func (m Spectral) Partitions(ctx context.Context, g *graph.Graph, sizes []int, userSeed uint64) ([]graph.Partition, error) {
	return serve(ctx, m, g, sizes, func(int) (partitioner, error) {
		d, err := spectrum.Decompose(ctx, g)
		if err != nil {
			return nil, err
		}
		vectors, err := d.Vectors(ctx, 0, slices.Max(merging(g, sizes)))
		// An isolated node counts as having the largest degree. Dividing by that
		// degree keeps the distances in range whatever the unit of the weights.
		scales := g.Degrees()
		largest := floats.Max(scales)
		for v, degree := range scales {
			if scales[v] = 1; degree > 0 {
				scales[v] = math.Sqrt(min(largest/degree, 1e30))
			}
		}
		for _, vector := range vectors {
			floats.Mul(vector, scales)
		}
		return func(size int) (graph.Partition, error) {
			points := kmeans.New(vectors[:size])
			if err := points.AddAxes(ctx, vectors[:size]); err != nil {
				return nil, err
			}
			clusters, err := points.Cluster(ctx, size, seed.Rand(userSeed, size))
			if err != nil {
				return nil, err
			}
			return finish(ctx, g, clusters, size)
		}, err
	})
}
