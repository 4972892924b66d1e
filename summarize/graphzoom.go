package summarize

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// GraphZoom is the coarsening step of Deng, Zhao, Wang, Zhang and Feng,
// "GraphZoom: A Multi-level Spectral Approach for Accurate and Scalable Graph
// Embedding". It smooths 7 random vectors twice with the normalized A + 0.1 I,
// and visits the nodes by rising degree. Each free node takes the free neighbours
// whose squared cosine with it is above 0.3. This repeats on the summary.
type GraphZoom struct{}

const (
	zoomVectors  = 7
	zoomPasses   = 2
	zoomLoop     = 0.1
	zoomAffinity = 0.3
)

// Partitions implements [Method].
func (m GraphZoom) Partitions(ctx context.Context, g *graph.Graph, sizes []int, userSeed uint64) ([]graph.Partition, error) {
	return serveMerges(ctx, m, g, sizes, func(size int) (history, error) {
		rng := seed.Rand(userSeed)
		return byLevels(ctx, g, size, func(current *graph.Graph, _ graph.Partition) (history, error) {
			return zoomLevel(current, rng), nil
		})
	})
}

func zoomLevel(g *graph.Graph, rng *rand.Rand) history {
	degrees := outerDegrees(g)
	points := smoothedPoints(g, degrees, rng)
	order := identity(len(degrees))
	slices.SortFunc(order, func(u, v int32) int { return cmp.Or(cmp.Compare(degrees[u], degrees[v]), int(u-v)) })
	taken := make([]bool, len(order))
	var merges history
	for _, u := range order {
		if taken[u] {
			continue
		}
		taken[u] = true
		x := points[u][:]
		for _, v := range g.Neighbors(int(u)) {
			if taken[v] {
				continue
			}
			y := points[v][:]
			if dot := floats.Dot(x, y); dot*dot > zoomAffinity*floats.Dot(x, x)*floats.Dot(y, y) {
				taken[v] = true
				merges = append(merges, [2]int32{u, v})
			}
		}
	}
	return merges
}

func smoothedPoints(g *graph.Graph, degrees []float64, rng *rand.Rand) [][zoomVectors]float64 {
	n := len(degrees)
	points, next := make([][zoomVectors]float64, n), make([][zoomVectors]float64, n)
	scale := make([]float64, n)
	var mean [zoomVectors]float64
	for v := range points {
		scale[v] = 1 / math.Sqrt(degrees[v]+zoomLoop)
		for j := range zoomVectors {
			points[v][j] = rng.Float64()
			mean[j] += points[v][j] / float64(n)
		}
	}
	for v := range points {
		floats.Sub(points[v][:], mean[:])
	}
	for range zoomPasses {
		for u := range next {
			floats.ScaleTo(next[u][:], zoomLoop*scale[u]*scale[u], points[u][:])
			weights := g.Weights(u)
			for i, v := range g.Neighbors(u) {
				if int(v) != u {
					floats.AddScaled(next[u][:], scale[u]*weights.At(i)*scale[v], points[v][:])
				}
			}
		}
		points, next = next, points
	}
	return points
}
