package summarize

import (
	"context"
	"math"
	"slices"
	"sort"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize/internal/kmeans"
)

// SGC is the spectral graph coarsening of Jin, Loukas and JaJa, "Graph
// Coarsening with Preserved Spectral Properties". For k groups it runs k-means on
// the j lowest and the k - j highest eigenvectors of the normalized Laplacian, for
// each split j that keeps the two lots on their own sides of eigenvalue 1. It
// returns the partition of least eigenvalue loss.
//
// On a graph of more than 128 nodes it tries at most seven splits, k/64 apart,
// around the one that takes the k eigenvalues farthest from 1.
type SGC struct{ dense }

const (
	sgcAllSplits = 128
	sgcReach     = 3  // splits on either side of the middle one
	sgcSpacing   = 64 // splits are size/sgcSpacing apart
)

// rounding is how far from its true value a computed eigenvalue may be.
const rounding = 1e-9

// Partitions implements [Method].
func (m SGC) Partitions(ctx context.Context, g *graph.Graph, sizes []int, userSeed uint64) ([]graph.Partition, error) {
	return serve(ctx, m, g, sizes, func(int) (partitioner, error) {
		d, err := spectrum.Decompose(ctx, g)
		if err != nil {
			return nil, err
		}
		// No split takes a vector from low up to high.
		values, low, high := d.Values(), 0, g.NumNodes()
		for _, size := range merging(g, sizes) {
			lows := splits(values, size)
			low, high = max(low, slices.Max(lows)), min(high, slices.Min(lows)+len(values)-size)
		}
		high = max(low, high)
		lowest, err := d.Vectors(ctx, 0, low)
		if err != nil {
			return nil, err
		}
		highest, err := d.Vectors(ctx, high, len(values))
		vectors := slices.Concat(lowest, make([][]float64, high-low), highest)
		return func(size int) (graph.Partition, error) { return bestSplit(ctx, g, values, vectors, size, userSeed) }, err
	})
}

// splits lists the numbers of low eigenvectors to try, the most promising first.
func splits(values []float64, size int) []int {
	n := len(values)
	step, reach := 1, size
	if n > sgcAllSplits {
		step, reach = max(size/sgcSpacing, 1), sgcReach
	}
	fewest := max(size-n+sort.SearchFloat64s(values, 1-rounding), 0)
	most := min(size, sort.SearchFloat64s(values, 1+rounding))
	middle, _ := extremes(values, size)
	list := []int{middle}
	for i := 1; i <= reach; i++ {
		for _, low := range []int{middle - i*step, middle + i*step} {
			if fewest <= low && low <= most {
				list = append(list, low)
			}
		}
	}
	return list
}

func bestSplit(ctx context.Context, g *graph.Graph, values []float64, vectors [][]float64, size int, userSeed uint64) (graph.Partition, error) {
	// The split j leaves out the vectors from j up to j + unused.
	unused, lows := len(values)-size, splits(values, size)
	first, last := slices.Min(lows), slices.Max(lows)
	common := kmeans.New(slices.Concat(vectors[:last], vectors[first+unused:]))
	if err := common.AddAxes(ctx, slices.Concat(vectors[:first], vectors[last+unused:])); err != nil {
		return nil, err
	}
	var best graph.Partition
	least, bound := math.Inf(1), floor(values, size)
	for _, low := range lows {
		points := common.Clone()
		if err := points.AddAxes(ctx, slices.Concat(vectors[first:low], vectors[low+unused:last+unused])); err != nil {
			return nil, err
		}
		p, err := points.Cluster(ctx, size, seed.Rand(userSeed, size, low))
		if err != nil {
			return nil, err
		}
		if p, err = finish(ctx, g, p, size); err != nil {
			return nil, err
		}
		loss, err := eigenvalueLoss(ctx, g, values, p)
		if err != nil {
			return nil, err
		}
		if best == nil || loss < least-rounding {
			best, least = p, loss
		}
		if least < bound+rounding {
			break
		}
	}
	return best, nil
}

func eigenvalueLoss(ctx context.Context, g *graph.Graph, values []float64, p graph.Partition) (float64, error) {
	summary, err := g.Contract(p)
	if err != nil {
		return 0, err
	}
	kept, err := spectrum.Eigenvalues(ctx, summary)
	if err != nil {
		return 0, err
	}
	ones := slices.Repeat([]float64{1}, len(values)-len(kept))
	return meanDistance(values, slices.Insert(kept, sort.SearchFloat64s(kept, 1), ones...)), nil
}
