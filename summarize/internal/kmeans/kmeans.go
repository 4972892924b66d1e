package kmeans

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/vec"
)

const (
	restarts  = 3
	maxRounds = 100
)

// Cluster returns each point's cluster, a number below k, from the best of three
// runs. Some clusters may be empty, as when fewer than k points differ.
func (p Points) Cluster(ctx context.Context, k int, rng *rand.Rand) (graph.Partition, error) {
	var best graph.Partition
	least := math.Inf(1)
	for range restarts {
		clusters, err := p.start(ctx, k, rng)
		if err != nil {
			return nil, err
		}
		var spread float64
		for round, moved := 0, true; moved && round < maxRounds; round++ {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			spread, moved = p.reassign(clusters)
		}
		if best == nil || spread < least {
			best, least = clusters, spread
		}
	}
	clusters := make(graph.Partition, len(p.siteOf))
	for i, site := range p.siteOf {
		clusters[i] = best[site]
	}
	return clusters, nil
}

// start is greedy k-means++ (Arthur and Vassilvitskii, 2007): each centre is the
// best of a few points, drawn by their squared distance from the centres so far.
func (p *Points) start(ctx context.Context, k int, rng *rand.Rand) (graph.Partition, error) {
	n := len(p.weights)
	clusters := make(graph.Partition, n)
	sums := floats.CumSum(make([]float64, n), p.weights)
	draw := func() int { return firstToReach(sums, (1-rng.Float64())*sums[n-1]) }
	nearest, trials := slices.Clone(p.from(draw())[:p.stride])[:n], 2+int(math.Log(float64(k)))
	for cluster := 1; cluster < k; cluster++ {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		sum := 0.0
		for i, distance := range nearest {
			sum += p.weights[i] * float64(distance)
			sums[i] = sum
		}
		if sum == 0 {
			break
		}
		centre, most := 0, -1.0
		for range trials {
			if trial := draw(); trial != centre || most < 0 {
				if gain := vec.Shortfall(p.weights[:p.stride], nearest[:p.stride], p.from(trial)[:p.stride]); gain > most {
					centre, most = trial, gain
				}
			}
		}
		for i, distance := range p.from(centre) {
			if distance < nearest[i] {
				nearest[i], clusters[i] = distance, int32(cluster)
			}
		}
	}
	return clusters, nil
}

// firstToReach returns the position of the first of some rising sums that is at
// least x, or else the last. None may be negative, so that their bits are in order
// too and the search needs no branch, which could not be predicted.
func firstToReach(sums []float64, x float64) (first int) {
	for count := len(sums); count > 1; count -= count / 2 {
		below := int64(math.Float64bits(sums[first+count/2-1])-math.Float64bits(x)) >> 63
		first += count / 2 & int(below)
	}
	return first
}

// reassign moves each point to the nearest mean. It returns half the sum of
// squares about those means, and whether any point moved.
func (p *Points) reassign(clusters graph.Partition) (spread float64, moved bool) {
	n := len(clusters)
	before := slices.Clone(clusters)
	least, mean := slices.Repeat([]float64{math.Inf(1)}, n), make([]float64, p.stride)
	for cluster, members := range before.Members() {
		if len(members) == 0 {
			continue
		}
		// The distance from the mean is the mean distance from the members, less
		// half the mean distance between them.
		weight, inner := 0.0, 0.0
		for _, j := range members {
			weight += p.weights[j]
		}
		clear(mean)
		for four := range slices.Chunk(members, 4) {
			var shares [4]float64
			row := func(i int) []float32 { return p.from(int(four[min(i, len(four)-1)]))[:p.stride] }
			for i, j := range four {
				shares[i] = p.weights[j] / weight
			}
			vec.AddRows(mean, row(0), row(1), row(2), row(3), &shares)
		}
		for _, j := range members {
			inner += p.weights[j] / weight * mean[j] / 2
		}
		for i, distance := range mean[:n] {
			if distance-inner < least[i] {
				least[i], clusters[i] = distance-inner, int32(cluster)
			}
		}
	}
	return vec.Dot(p.weights, least), !slices.Equal(before, clusters)
}
