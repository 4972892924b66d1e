package features

import (
	"context"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// LDP is the local degree profile of Cai and Wang (2018): histograms, over the
// nodes, of the degree and of the least, greatest, mean and standard deviation
// of the neighbours' degrees. A value x falls in bin round(3 log2(1+x)). It
// ignores weights and self-loops.
type LDP struct{ nonSpectral }

var degreeProfileNames = []string{"degree", "min", "max", "mean", "std"}

// Columns returns ldp_degree_0 and so on, one for each bin.
func (LDP) Columns() ([]string, error) { return countBins.columns("ldp", degreeProfileNames...), nil }

// Describe implements [Descriptor].
func (LDP) Describe(_ context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	countBins.put(row, skeletonOf(g).degreeProfile()...)
	return nil
}

// degreeProfile returns the values of degreeProfileNames for each node.
func (s skeleton) degreeProfile() [][]float64 {
	degrees := s.degrees()
	mean := s.neighborMeans(degrees)
	least, most, spread := slices.Clone(mean), slices.Clone(mean), make([]float64, len(mean))
	for v := range s.nodes() {
		for _, u := range s.neighbors(v) {
			d := degrees[u]
			least[v], most[v], spread[v] = min(least[v], d), max(most[v], d), spread[v]+(d-mean[v])*(d-mean[v])
		}
		spread[v] = math.Sqrt(ratio(spread[v], degrees[v]))
	}
	return [][]float64{degrees, least, most, mean, spread}
}

// LTP is the local topological profile of Adamczyk and Czech (2023): the
// histograms of [LDP], and three over the edges, of betweenness, of the Jaccard
// index of the ends' neighbours, and of the local degree score. It ignores
// weights and self-loops. Betweenness takes time nodes × edges, and a
// graph that would take over 10¹⁰ steps is refused.
type LTP struct{ nonSpectral }

// Columns returns ltp_degree_0 and so on, one for each bin.
func (LTP) Columns() ([]string, error) {
	return slices.Concat(
		countBins.columns("ltp", degreeProfileNames...),
		smallShareBins.columns("ltp", "betweenness"),
		shareBins.columns("ltp", "jaccard", "score")), nil
}

// Describe implements [Descriptor].
func (LTP) Describe(ctx context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	s := skeletonOf(g)
	betweenness, err := s.edgeBetweenness(ctx, g.Components())
	if err != nil {
		return err
	}
	t, err := s.triangles(ctx)
	if err != nil {
		return err
	}
	row = countBins.put(row, s.degreeProfile()...)
	row = smallShareBins.put(row, betweenness)
	shareBins.put(row, t.jaccard(), t.localDegreeScores())
	return nil
}

// localDegreeScores returns, for each edge, the greater over its two ends of
// 1 - log(rank) / log(degree), where the rank is 1 + the number of the end's
// neighbours whose degree is above that of the other end.
func (t triangles) localDegreeScores() []float64 {
	around := skeleton{t.starts, make([]int32, len(t.to))} // neighbours' degrees, negated and sorted
	for arc, u := range t.to {
		around.to[arc] = -t.degree(u)
	}
	for v := range t.nodes() {
		slices.Sort(around.neighbors(v))
	}
	logs := []float64{0, 0} // of each rank and degree
	for v := range t.nodes() {
		for len(logs) <= int(t.degree(v)) {
			logs = append(logs, math.Log(float64(len(logs))))
		}
	}
	score := func(v, u int32) float64 {
		above, _ := slices.BinarySearch(around.neighbors(v), -t.degree(u))
		if above == 0 {
			return 1
		}
		return 1 - logs[1+above]/logs[t.degree(v)]
	}
	scores := make([]float64, 0, len(t.onEdge))
	t.eachEdge(func(v, u, _ int32) { scores = append(scores, max(score(v, u), score(u, v))) })
	return scores
}
