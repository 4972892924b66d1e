package features

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// Shape gathers what can be counted quickly in a graph of any size: totals such
// as edges, components and triangles; the distributions of some measures of
// nodes and edges; and histograms of clustering and of the Jaccard index. Only
// the columns named for loops, weight and strength heed weights and self-loops.
type Shape struct{ nonSpectral }

// Columns returns shape_nodes, shape_degree_mean, shape_clustering_0 and so on.
func (Shape) Columns() ([]string, error) {
	totals := []string{"nodes", "edges", "loops", "density", "components", "largest_component", "cycles", "triangles", "transitivity", "assortativity", "hub_share"}
	for i, name := range totals {
		totals[i] = "shape_" + name
	}
	measures := []string{"degree", "neighbor_degree", "clustering", "jaccard", "hub_distance", "log_weight", "log_strength"}
	return slices.Concat(totals, crossed("shape", measures, outlineNames), shareBins.columns("shape", "clustering", "jaccard")), nil
}

// Describe implements [Descriptor].
func (Shape) Describe(ctx context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	if g.NumNodes() == 0 {
		return nil
	}
	s := skeletonOf(g)
	t, err := s.triangles(ctx)
	if err != nil {
		return err
	}
	components := g.Components()
	sizes := make([]float64, components.NumGroups())
	for _, component := range components {
		sizes[component]++
	}
	degrees, clustering, jaccard := s.degrees(), t.clustering(), t.jaccard()
	nodes, edges, parts, corners := float64(s.nodes()), float64(len(s.to)/2), float64(len(sizes)), floats.Sum(t.atNode)
	wedges := floats.Dot(degrees, degrees)/2 - edges
	row = row[copy(row, []float64{
		nodes, edges, float64(g.NumEdges()) - edges, ratio(edges, pairs(nodes)), parts, slices.Max(sizes) / nodes, edges - nodes + parts,
		corners / 3, ratio(corners, wedges), s.assortativity(), ratio(slices.Max(degrees), edges),
	}):]
	weights, strengths := logWeights(g)
	row = putOutlines(row, degrees, s.neighborMeans(degrees), clustering, jaccard, s.hubDistances(), weights, strengths)
	shareBins.put(row, clustering, jaccard)
	return nil
}

// assortativity is the correlation between the degrees at the two ends of an
// edge, or 0 if they are all the same.
func (s skeleton) assortativity() float64 {
	var sum, squares, products float64
	for v := range s.nodes() {
		d := float64(s.degree(v))
		sum, squares = sum+d*d, squares+d*d*d
		for _, u := range s.neighbors(v) {
			products += d * float64(s.degree(u))
		}
	}
	arcs := float64(len(s.to))
	// The conversions forbid fused multiplication, which would leave a remainder in a regular graph.
	return ratio(float64(arcs*products)-float64(sum*sum), float64(arcs*squares)-float64(sum*sum))
}

// hubDistances lists how far nodes are from the nearest node of the greatest
// degree, for those that can reach one.
func (s skeleton) hubDistances() []float64 {
	most := slices.Max(s.degrees())
	reached := make([]bool, s.nodes())
	var queue []int32
	var distances []float64
	for v := range s.nodes() {
		if float64(s.degree(v)) == most {
			reached[v], queue, distances = true, append(queue, v), append(distances, 0)
		}
	}
	for head := 0; head < len(queue); head++ {
		for _, u := range s.neighbors(queue[head]) {
			if !reached[u] {
				reached[u], queue, distances = true, append(queue, u), append(distances, distances[head]+1)
			}
		}
	}
	return distances
}

// logWeights lists the logarithms of the edges' weights, and of the sum of the
// weights at each node that has an edge.
func logWeights(g *graph.Graph) (weights, strengths []float64) {
	if g.Weighted() {
		for e := range g.Edges() {
			weights = append(weights, math.Log(e.Weight))
		}
	}
	for _, strength := range g.Degrees() {
		if strength > 0 {
			strengths = append(strengths, math.Log(strength))
		}
	}
	return weights, strengths
}
