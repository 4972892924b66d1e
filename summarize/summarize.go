// Package summarize shrinks a graph by merging its nodes into groups, and
// measures what that does to its spectrum.
//
// A [Method] chooses the groups, and [graph.Graph.Contract] makes the summary
// P A Pᵀ from them. [Graph] does both in one call. [Measure] compares the two
// spectra, and [Reconstruct] goes back to a graph of the original size.
package summarize

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// The settings of the paper: halve each graph, but keep five nodes.
const (
	DefaultRatio   = 0.5
	DefaultMinSize = 5
)

// A Method divides the nodes of a graph into groups.
type Method interface {
	// Partitions returns, for each size, a partition into exactly that many
	// groups, numbered in the order of their lowest nodes. A size lies between 1
	// and the number of nodes. Each partition depends only on g, its own size and
	// the seed, but sizes that are asked for together share work.
	Partitions(ctx context.Context, g *graph.Graph, sizes []int, seed uint64) ([]graph.Partition, error)
}

// Size returns the number of groups that keeps the share ratio of n nodes,
// rounded up, and at least minSize of them. It is never more than n.
func Size(n int, ratio float64, minSize int) int {
	// In floating point 0.07 × 100 is a hair above 7, which must not become 8.
	kept := math.Ceil(min(ratio, 1) * float64(n) * (1 - 1e-15))
	return min(n, max(int(kept), minSize, 1))
}

// Graph returns g's summary with the given number of nodes, and each node's group.
func Graph(ctx context.Context, m Method, g *graph.Graph, size int, seed uint64) (*graph.Graph, graph.Partition, error) {
	partitions, err := m.Partitions(ctx, g, []int{size}, seed)
	if err != nil {
		return nil, nil, err
	}
	summary, err := g.Contract(partitions[0])
	return summary, partitions[0], err
}

// Check returns the error that m would give because g is too large for it:
// [MGC], [SGC], [Spectral] and [LocalVariation] take up to 6,000 nodes. It is
// quick, so that a whole data set can be checked before work starts.
func Check(m Method, g *graph.Graph) error {
	if _, limited := m.(interface{ isDense() }); limited && g.NumNodes() > maxDenseNodes {
		return fmt.Errorf("the method takes graphs of up to %d nodes, and this one has %d; sdsumm and refine take any size",
			maxDenseNodes, g.NumNodes())
	}
	return nil
}

// A partitioner returns a partition into size groups, for 0 < size < n.
type partitioner func(size int) (graph.Partition, error)

// serve does what all methods have in common: it checks the request, answers
// the sizes that need no merging, and calls prepare once if others remain.
func serve(ctx context.Context, m Method, g *graph.Graph, sizes []int, prepare func(smallest int) (partitioner, error)) ([]graph.Partition, error) {
	if err := Check(m, g); err != nil {
		return nil, err
	}
	n := g.NumNodes()
	smallest := n
	for _, size := range sizes {
		if size > n || size < min(n, 1) {
			return nil, fmt.Errorf("a graph of %d nodes has no summary of %d", n, size)
		}
		smallest = min(smallest, size)
	}
	err := ctx.Err()
	var partition partitioner
	if err == nil && smallest < n {
		partition, err = prepare(smallest)
	}
	partitions := make([]graph.Partition, len(sizes))
	for i := 0; i < len(sizes) && err == nil; i++ {
		if sizes[i] == n {
			partitions[i] = identity(n)
		} else if partitions[i], err = partition(sizes[i]); err == nil {
			renumber(partitions[i])
		}
	}
	if err != nil {
		return nil, err
	}
	return partitions, nil
}

// merging returns the sizes that are smaller than g.
func merging(g *graph.Graph, sizes []int) []int {
	return slices.DeleteFunc(slices.Clone(sizes), func(size int) bool { return size == g.NumNodes() })
}

// serveMerges is serve for a method whose one run down to the smallest size
// passes through all the others.
func serveMerges(ctx context.Context, m Method, g *graph.Graph, sizes []int, run func(size int) (history, error)) ([]graph.Partition, error) {
	return serve(ctx, m, g, sizes, func(smallest int) (partitioner, error) {
		merges, err := run(smallest)
		return func(size int) (graph.Partition, error) { return finish(ctx, g, merges.cut(g.NumNodes(), size), size) }, err
	})
}

// dense marks the methods that hold a number for every pair of nodes.
type dense struct{}

func (dense) isDense() {}

const maxDenseNodes = 6000
