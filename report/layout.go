package report

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/spatial/r2"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// layOut places nodes so that the distance between any two is near the length
// of their shortest path, by stochastic gradient descent on the stress (Zheng,
// Pawar and Goodman, 2018). Its time and memory are quadratic.
func layOut(ctx context.Context, g *graph.Graph) ([]r2.Vec, error) {
	const rounds, lastRate = 30, 0.1
	rng, places := seed.Rand(0), make([]r2.Vec, g.NumNodes())
	for v := range places {
		places[v] = r2.Vec{X: rng.Float64(), Y: rng.Float64()}
	}
	pairs, longest := hops(g)
	firstRate := longest * longest
	for round := range rounds {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rate := firstRate * math.Pow(lastRate/firstRate, float64(round)/(rounds-1))
		rng.Shuffle(len(pairs), func(a, b int) { pairs[a], pairs[b] = pairs[b], pairs[a] })
		for _, p := range pairs {
			want, gap := float64(p.hops), r2.Sub(places[p.u], places[p.v])
			if length := math.Sqrt(r2.Norm2(gap)); length > 0 {
				move := r2.Scale(min(rate/(want*want), 1)*(length-want)/(2*length), gap)
				places[p.u], places[p.v] = r2.Sub(places[p.u], move), r2.Add(places[p.v], move)
			}
		}
	}
	return places, nil
}

type nodePair struct{ u, v, hops int32 }

// hops lists all pairs of nodes, and the longest distance. Nodes that no path
// joins count as a little farther apart than most that one does.
func hops(g *graph.Graph) (pairs []nodePair, longest float64) {
	const apart = -1
	farthest := int32(1)
	for u := range g.NumNodes() {
		distance := slices.Repeat([]int32{apart}, g.NumNodes())
		distance[u] = 0
		for queue := []int32{int32(u)}; len(queue) > 0; queue = queue[1:] {
			for _, v := range g.Neighbors(int(queue[0])) {
				if distance[v] == apart {
					distance[v], queue = distance[queue[0]]+1, append(queue, v)
					farthest = max(farthest, distance[v])
				}
			}
		}
		for v := range u {
			pairs = append(pairs, nodePair{int32(u), int32(v), distance[v]})
		}
	}
	for i := range pairs {
		if pairs[i].hops == apart {
			pairs[i].hops = farthest*2/3 + 2
		}
	}
	return pairs, float64(farthest + 2)
}

// separate pushes discs apart until there is about a gap between them, keeping
// their centres within reach of the origin along each axis.
func separate(centres []r2.Vec, radii []float64, gap float64, reach r2.Vec) {
	const rounds = 20
	for range rounds {
		for u := range centres {
			for v := range u {
				between, want := r2.Sub(centres[u], centres[v]), radii[u]+radii[v]+gap
				if squared := r2.Norm2(between); squared > 0 && squared < want*want {
					move := r2.Scale((want/math.Sqrt(squared)-1)/2, between)
					centres[u], centres[v] = r2.Add(centres[u], move), r2.Sub(centres[v], move)
				}
			}
		}
		for v, c := range centres {
			centres[v] = r2.Vec{X: min(max(c.X, -reach.X), reach.X), Y: min(max(c.Y, -reach.Y), reach.Y)}
		}
	}
}
