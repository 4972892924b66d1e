package features

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// NetSimile is the signature of Berlingerio et al. (2012): the median, mean,
// standard deviation, skewness and excess kurtosis of seven measures of each
// node and its egonet, which is the node with its neighbours. It ignores
// weights and self-loops.
type NetSimile struct{ nonSpectral }

var momentNames = []string{"median", "mean", "std", "skewness", "kurtosis"}

// Columns returns netsimile_degree_median and so on.
func (NetSimile) Columns() ([]string, error) {
	measures := []string{"degree", "clustering", "neighbor_degree", "neighbor_clustering", "ego_edges", "ego_exits", "ego_neighbors"}
	return crossed("netsimile", measures, momentNames), nil
}

// Describe implements [Descriptor].
func (NetSimile) Describe(ctx context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	s := skeletonOf(g)
	beyond, err := s.secondNeighbors(ctx)
	if err != nil {
		return err
	}
	t, err := s.triangles(ctx)
	if err != nil {
		return err
	}
	degrees, clustering := s.degrees(), t.clustering()
	around := s.neighborMeans(degrees)
	inside := s.perNode(func(v int32) float64 { return degrees[v] + t.atNode[v] })
	exits := s.perNode(func(v int32) float64 { return math.Round(degrees[v]*around[v]) + degrees[v] - 2*inside[v] })
	for i, values := range [][]float64{degrees, clustering, around, s.neighborMeans(clustering), inside, exits, beyond} {
		putMoments(row[i*len(momentNames):], values)
	}
	return nil
}

// putMoments writes the statistics of momentNames. Equal values have skewness and kurtosis 0.
func putMoments(row, values []float64) {
	if slices.Sort(values); len(values) == 0 {
		return
	}
	mean, deviation := meanAndDeviation(values)
	row[0], row[1], row[2] = quantile(values, 0.5), mean, deviation
	if deviation == 0 {
		return
	}
	var third, fourth float64
	for _, x := range values {
		z := (x - mean) / deviation
		third, fourth = third+z*z*z, fourth+z*z*z*z
	}
	row[3], row[4] = third/float64(len(values)), fourth/float64(len(values))-3
}

// secondNeighbors counts the nodes at distance 2 from each node.
//
// The nodes whose largest neighbour is the same hub are taken together, so that
// the hub's neighbours are marked once for all of them.
func (s skeleton) secondNeighbors(ctx context.Context) ([]float64, error) {
	hubOf, steps := slices.Repeat([]int32{-1}, int(s.nodes())), 0.0
	for v := range s.nodes() {
		largest := int32(0)
		for _, u := range s.neighbors(v) {
			if steps += float64(s.degree(u)); s.degree(u) > largest {
				hubOf[v], largest = u, s.degree(u)
			}
		}
		steps -= float64(largest)
	}
	if err := checkSteps("netsimile's egonets", steps); err != nil {
		return nil, err
	}
	counts := make([]float64, s.nodes())
	type mark struct{ hub, node int32 } // 1 + the latest of each to reach this node
	marks := make([]mark, s.nodes())
	for hub := range s.nodes() {
		for _, v := range s.neighbors(hub) {
			marks[v].hub = hub + 1
		}
		for _, v := range s.neighbors(hub) {
			if hubOf[v] != hub {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			within := s.degree(hub) // two steps of v, with v itself
			reach := func(nodes []int32) {
				for _, w := range nodes {
					if m := &marks[w]; m.hub != hub+1 && m.node != v+1 {
						m.node = v + 1
						within++
					}
				}
			}
			reach(s.neighbors(v))
			for _, u := range s.neighbors(v) {
				if u != hub {
					reach(s.neighbors(u))
				}
			}
			counts[v] = float64(within - s.degree(v) - 1)
		}
	}
	return counts, nil
}
