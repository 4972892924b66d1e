package summarize

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// LocalVariation is the method of Loukas, "Graph Reduction with Spectral and Cut
// Guarantees". It contracts, level by level, the disjoint sets of nodes over which
// the six lowest eigenvectors of the combinatorial Laplacian vary least. It does
// not use the seed.
type LocalVariation struct {
	dense

	// Neighborhoods makes the candidate sets each node with its neighbours. By
	// default they are the edges.
	Neighborhoods bool
}

// Partitions implements [Method].
func (m LocalVariation) Partitions(ctx context.Context, g *graph.Graph, sizes []int, _ uint64) ([]graph.Partition, error) {
	return serveMerges(ctx, m, g, sizes, func(size int) (history, error) {
		var kept subspace
		return byLevels(ctx, g, size, func(current *graph.Graph, made graph.Partition) (history, error) {
			var points subspace
			var err error
			if made == nil {
				kept, err = lowestSubspace(ctx, current)
				points = kept
			} else {
				kept = kept.coarsened(made)
				points, err = kept.orthonormal(ctx, current)
			}
			if err != nil {
				return nil, err
			}
			v := variation{g: current, points: points, degrees: outerDegrees(current), inSet: make([]bool, len(points))}
			return v.contractCheapest(ctx, m.candidates(current))
		})
	})
}

func (m LocalVariation) candidates(g *graph.Graph) (sets [][]int32) {
	all := make([]int32, 0, 2*g.NumEdges()+g.NumNodes()) // the memory of every set
	for u := range int32(g.NumNodes()) {
		first := len(all)
		if m.Neighborhoods {
			all = append(all, u)
		}
		for _, v := range g.Neighbors(int(u)) {
			if m.Neighborhoods && v != u {
				all = append(all, v)
			} else if v > u {
				all = append(all, u, v)
				sets = append(sets, all[len(all)-2:])
			}
		}
		if m.Neighborhoods && len(all) > first+1 {
			sets = append(sets, all[first:])
		}
	}
	return sets
}

// variation prices sets of nodes on one level.
type variation struct {
	g       *graph.Graph
	points  subspace
	degrees []float64
	inSet   []bool
}

func (v *variation) contractCheapest(ctx context.Context, sets [][]int32) (history, error) {
	var cheapest queue
	push := func(i int32) { cheapest.push(offer{cost: v.cost(sets[i]), a: i, time: -i}) }
	for i := range sets {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		push(int32(i))
	}
	var merges history
	taken := make([]bool, len(v.points))
	for len(cheapest) > 0 && ctx.Err() == nil {
		i := cheapest.pop().a
		before := len(sets[i])
		sets[i] = slices.DeleteFunc(sets[i], func(u int32) bool { return taken[u] })
		if set := sets[i]; len(set) == before {
			taken[set[0]] = true
			for _, u := range set[1:] {
				taken[u] = true
				merges = append(merges, [2]int32{set[0], u})
			}
		} else if len(set) > 1 {
			push(i)
		}
	}
	return merges, ctx.Err()
}

// cost returns ‖Xᵀ L X‖ over the size less one. X is the set's points less their
// mean, and L the Laplacian inside the set plus twice the weights that leave it.
func (v *variation) cost(set []int32) float64 {
	var mean point
	for _, u := range set {
		v.inSet[u] = true
		mean = mean.plus(1/float64(len(set)), v.points[u])
	}
	var form quadratic
	for _, u := range set {
		outside := v.degrees[u]
		inside := func(other int32, weight float64) {
			if other != u {
				outside -= weight
			}
			if other > u && weight > 0 {
				form.add(weight, v.points[u].plus(-1, v.points[other]))
			}
		}
		if neighbors := v.g.Neighbors(int(u)); len(neighbors) > 8*len(set) {
			for _, other := range set {
				inside(other, v.g.Weight(int(u), int(other)))
			}
		} else {
			for i, other := range neighbors {
				if v.inSet[other] {
					inside(other, v.g.Weights(int(u)).At(i))
				}
			}
		}
		form.add(2*outside, v.points[u].plus(-1, mean))
	}
	for _, u := range set {
		v.inSet[u] = false
	}
	squares := 0.0
	for _, row := range form {
		for _, x := range row {
			squares += x * x
		}
	}
	return math.Sqrt(squares) / float64(len(set)-1)
}
