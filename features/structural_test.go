package features_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/graph/network"
	"gonum.org/v1/gonum/graph/simple"
	"gonum.org/v1/gonum/stat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// decorated generates graphs whose nodes have two attributes and, mostly, a
// label. Some are summaries.
func decorated(maxNodes int) *rapid.Generator[*graph.Graph] {
	return rapid.Custom(func(t *rapid.T) *graph.Graph {
		plain, rng := graphtest.Any(maxNodes).Draw(t, "graph"), rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 1))
		var b graph.Builder
		for e := range plain.Edges() {
			b.AddWeightedEdge(e.U, e.V, e.Weight)
		}
		groups := make(graph.Partition, plain.NumNodes())
		for v := range groups {
			if groups[v] = int32(v * 2 / 3); rng.IntN(8) > 0 {
				b.AddLabel(v, []string{"C", "C", "N", "7"}[rng.IntN(4)])
			}
			b.SetAttributes(v, []float64{rng.NormFloat64(), float64(rng.IntN(3) - 1)})
		}
		g := graphtest.Must(b.Build())
		if rapid.Bool().Draw(t, "summary") {
			return graphtest.Must(g.Contract(groups))
		}
		return g
	})
}

// naive holds each node's set of neighbours, less itself.
type naive []map[int]bool

func naiveOf(g *graph.Graph) naive {
	n := make(naive, g.NumNodes())
	for v := range n {
		n[v] = map[int]bool{}
		for u := range n {
			if u != v && g.Weight(u, v) > 0 {
				n[v][u] = true
			}
		}
	}
	return n
}

func (n naive) each(value func(v int) float64) (values []float64) {
	for v := range n {
		values = append(values, value(v))
	}
	return values
}

func (n naive) eachEdge(value func(v, u int) float64) (values []float64) {
	for v := range n {
		for u := range v {
			if n[v][u] {
				values = append(values, value(v, u))
			}
		}
	}
	return values
}

// around reduces a value of each node's neighbours, or gives 0 if it has none.
func (n naive) around(value func(int) float64, reduce func([]float64) float64) []float64 {
	return n.each(func(v int) float64 {
		var values []float64
		for u := range n[v] {
			values = append(values, value(u))
		}
		if values == nil {
			return 0
		}
		return reduce(values)
	})
}

func (n naive) degree(v int) float64 { return float64(len(n[v])) }

func (n naive) common(v, u int) (count float64) {
	for w := range n[v] {
		if n[u][w] {
			count++
		}
	}
	return count
}

func (n naive) jaccard(v, u int) float64 {
	return n.common(v, u) / (n.degree(v) + n.degree(u) - n.common(v, u))
}

func (n naive) clustering(v int) (share float64) {
	for u := range n[v] {
		share += n.common(v, u) / max(1, n.degree(v)*(n.degree(v)-1))
	}
	return share
}

// ego counts the edges within v's egonet, those that leave it, and the nodes that they reach.
func (n naive) ego(v int) (counts [3]float64) {
	reached := map[int]bool{}
	for a := range n {
		for b := range n[a] {
			if inA, inB := a == v || n[v][a], b == v || n[v][b]; inA && inB {
				counts[0] += 0.5
			} else if inA {
				counts[1]++
				reached[b] = true
			}
		}
	}
	counts[2] = float64(len(reached))
	return counts
}

func (n naive) distances() [][]float64 {
	d := make([][]float64, len(n))
	for v := range d {
		d[v] = slices.Repeat([]float64{math.Inf(1)}, len(n))
		for u := range n[v] {
			d[v][u] = 1
		}
		d[v][v] = 0
	}
	for via := range d {
		for v := range d {
			for u := range d {
				d[v][u] = min(d[v][u], d[v][via]+d[via][u])
			}
		}
	}
	return d
}

func plainMean(values []float64) float64 { return stat.Mean(values, nil) }
func plainStd(values []float64) float64  { return math.Sqrt(max(0, stat.PopVariance(values, nil))) }

func percentile(values []float64, p float64) float64 {
	sorted, at := slices.Sorted(slices.Values(values)), p*float64(len(values)-1)
	low, high := sorted[int(math.Floor(at))], sorted[int(math.Ceil(at))]
	return low + (high-low)*(at-math.Floor(at))
}

func outline(values []float64) []float64 {
	if len(values) == 0 {
		return make([]float64, 7)
	}
	return []float64{plainMean(values), plainStd(values),
		slices.Min(values), percentile(values, 0.25), percentile(values, 0.5), percentile(values, 0.75), slices.Max(values)}
}

func histogram(values []float64, bins int, bin func(float64) float64) []float64 {
	shares := make([]float64, bins)
	for _, x := range values {
		shares[min(int(bin(x)), bins-1)] += 1 / float64(len(values))
	}
	return shares
}

func twentieths(values []float64) []float64 {
	return histogram(values, 20, func(x float64) float64 { return math.Round(x*2e7) / 1e6 })
}

func (n naive) degreeProfile() (row []float64) {
	for _, values := range [][]float64{n.each(n.degree),
		n.around(n.degree, floats.Min), n.around(n.degree, floats.Max), n.around(n.degree, plainMean), n.around(n.degree, plainStd)} {
		row = append(row, histogram(values, 31, func(x float64) float64 { return math.Round(3 * math.Log2(1+x)) })...)
	}
	return row
}

func matchRow(t rapid.TB, g *graph.Graph, d features.Descriptor, want []float64) {
	t.Helper()
	columns, _ := d.Columns()
	got := rowOf(t, g, d)
	if len(got) != len(want) {
		t.Fatalf("%T has %d columns, want %d", d, len(got), len(want))
	}
	for j := range got {
		if !(math.Abs(got[j]-want[j]) <= 1e-7*(1+math.Abs(want[j]))) {
			t.Fatalf("%s = %v, want %v", columns[j], got[j], want[j])
		}
	}
}

func TestNetSimileMatchesItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(25).Draw(t, "graph")
		n := naiveOf(g)
		measures := [][]float64{n.each(n.degree), n.each(n.clustering), n.around(n.degree, plainMean), n.around(n.clustering, plainMean)}
		for i := range 3 {
			measures = append(measures, n.each(func(v int) float64 { return n.ego(v)[i] }))
		}
		var want []float64
		for _, x := range measures {
			skewness, kurtosis := 0.0, 0.0
			if std := plainStd(x); std > 1e-9 {
				skewness, kurtosis = stat.Moment(3, x, nil)/math.Pow(std, 3), stat.Moment(4, x, nil)/math.Pow(std, 4)-3
			}
			want = append(want, percentile(x, 0.5), plainMean(x), plainStd(x), skewness, kurtosis)
		}
		matchRow(t, g, features.NetSimile{}, want)
	})
}

func TestProfilesMatchTheirDefinitions(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(25).Draw(t, "graph")
		n, twin := naiveOf(g), simple.NewUndirectedGraph()
		matchRow(t, g, features.LDP{}, n.degreeProfile())

		n.eachEdge(func(v, u int) float64 {
			twin.SetEdge(simple.Edge{F: simple.Node(v), T: simple.Node(u)})
			return 0
		})
		overOrderedPairs := network.EdgeBetweenness(twin)
		betweenness := n.eachEdge(func(v, u int) float64 {
			return overOrderedPairs[[2]int64{int64(u), int64(v)}] / float64(len(n)*(len(n)-1))
		})
		score := func(v, u int) float64 {
			rank := 1.0
			for w := range n[v] {
				if n.degree(w) > n.degree(u) {
					rank++
				}
			}
			return 1 - math.Log(rank)/math.Log(max(2, n.degree(v)))
		}
		matchRow(t, g, features.LTP{}, slices.Concat(n.degreeProfile(),
			histogram(betweenness, 32, func(x float64) float64 { return math.Round(-2 * math.Log2(x)) }),
			twentieths(n.eachEdge(n.jaccard)),
			twentieths(n.eachEdge(func(v, u int) float64 { return max(score(v, u), score(u, v)) }))))
	})
}

func TestShapeMatchesItsDefinition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := graphtest.Any(25).Draw(t, "graph")
		n := naiveOf(g)
		degrees, jaccard, distances := n.each(n.degree), n.eachEdge(n.jaccard), n.distances()
		nodes, edges, triangles := float64(len(n)), float64(len(jaccard)), floats.Sum(n.eachEdge(n.common))/3
		var loops, components, largest, wedges float64
		var near, far, toHub, weights, strengths []float64
		for v := range n {
			size, nearest := 0.0, math.Inf(1)
			for u, d := range distances[v] {
				if !math.IsInf(d, 1) {
					size++
				}
				if degrees[u] == slices.Max(degrees) {
					nearest = min(nearest, d)
				}
				if n[v][u] {
					near, far = append(near, degrees[v]), append(far, degrees[u])
				}
				if w := g.Weight(u, v); w > 0 && u <= v {
					weights = append(weights, math.Log(w))
				}
			}
			loops, components, largest = loops+math.Ceil(min(1, g.Weight(v, v))), components+1/size, max(largest, size)
			if wedges += degrees[v] * (degrees[v] - 1) / 2; !math.IsInf(nearest, 1) {
				toHub = append(toHub, nearest)
			}
			if g.Degree(v) > 0 {
				strengths = append(strengths, math.Log(g.Degree(v)))
			}
		}
		assortativity := 0.0
		if near != nil && plainStd(near) > 0 {
			assortativity = stat.Correlation(near, far, nil)
		}
		matchRow(t, g, features.Shape{}, slices.Concat(
			[]float64{nodes, edges, loops, 2 * edges / max(1, nodes*(nodes-1)), components, largest / nodes, edges - nodes + components,
				triangles, 3 * triangles / max(1, wedges), assortativity, slices.Max(degrees) / max(1, edges)},
			outline(degrees), outline(n.around(n.degree, plainMean)), outline(n.each(n.clustering)), outline(jaccard),
			outline(toHub), outline(weights), outline(strengths), twentieths(n.each(n.clustering)), twentieths(jaccard)))
	})
}

func TestStructuralDescriptorsIgnoreNumbering(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g := decorated(40).Draw(t, "graph")
		renumbered := graphtest.Renumbered(g, rand.New(rand.NewPCG(1, 2)))
		for _, d := range []features.Descriptor{features.NetSimile{}, features.LDP{}, features.LTP{}, features.Shape{},
			features.Labels{Buckets: 8}, features.Labels{Names: []string{"N", "C"}}, features.Attributes{Count: 2}} {
			matchRow(t, renumbered, d, rowOf(t, g, d))
		}
	})
}

// chain returns a path whose nodes have these labels, and the attributes v and v².
func chain(labels ...string) *graph.Graph {
	var b graph.Builder
	for v, label := range labels {
		b.AddLabel(v, label)
		if b.SetAttributes(v, []float64{float64(v), float64(v * v)}); v > 0 {
			b.AddEdge(v-1, v)
		}
	}
	return graphtest.Must(b.Build())
}

func TestLabelsAndAttributes(t *testing.T) {
	g, other := chain("10", "2000000000", "10", "9"), chain("0")
	e, err := features.Extractor{Descriptors: features.Descriptors{features.Labels{}, features.Attributes{MeansOnly: true}}}.For([]*graph.Graph{g, other})
	if err != nil {
		t.Fatal(err)
	}
	if columns, _ := e.Columns(); strings.Join(columns, " ") != "labels_0 labels_9 labels_10 labels_2000000000 attributes_0_mean attributes_1_mean" {
		t.Errorf("the columns are %v", columns)
	}
	summary := graphtest.Must(g.Contract(graph.Partition{0, 0, 0, 1}))
	for _, g := range []*graph.Graph{g, summary} {
		matchRow(t, g, e.Descriptors[0], []float64{0, 0.25, 0.5, 0.25})
		matchRow(t, g, e.Descriptors[1], []float64{1.5, 3.5})
	}
	matchRow(t, chain("2", "0", "2", "2"), features.Labels{Buckets: 3}, []float64{0.25, 0, 0.75})
	matchRow(t, g, features.Attributes{Count: 2}, []float64{1.5, math.Sqrt(1.25), 0, 0.75, 1.5, 2.25, 3, 3.5, 3.5, 0, 0.75, 2.5, 5.25, 9})

	bare := []*graph.Graph{graphtest.Edges(2, 0, 1)}
	for _, d := range []features.Descriptor{features.Labels{}, features.Attributes{}, features.Attributes{Count: 2}} {
		if _, err := (features.Extractor{Descriptors: features.Descriptors{d}}).Rows(t.Context(), bare); err == nil {
			t.Errorf("%#v describes a graph that has nothing for it", d)
		}
	}
}

// hubs returns a graph in which each of some hubs is joined to all other nodes.
func hubs(count, others int) *graph.Graph {
	var b graph.Builder
	for v := range others {
		for hub := range count {
			b.AddEdge(hub, count+v)
		}
	}
	return graphtest.Must(b.Build())
}

func TestOneHubIsCheapAndTooMuchWorkIsRefused(t *testing.T) {
	const leaves = 150_000 // whose square is beyond maxSteps
	star, double := hubs(1, leaves), hubs(2, leaves)
	columns, _ := features.NetSimile{}.Columns()
	if got := rowOf(t, star, features.NetSimile{}, features.LTP{})[slices.Index(columns, "netsimile_ego_neighbors_median")]; got != leaves-1 {
		t.Errorf("a leaf's egonet has %v neighbours, want %d", got, leaves-1)
	}
	_, paths := features.Kernel{Name: "sp"}.Patterns(t.Context(), double)
	row := make([]float64, 300)
	for _, err := range []error{paths, features.NetSimile{}.Describe(t.Context(), row, double, nil), features.LTP{}.Describe(t.Context(), row, double, nil)} {
		if !strings.Contains(fmt.Sprint(err), "the limit is 1e+10") {
			t.Errorf("got %v, want a refusal", err)
		}
	}
}

func TestStructuralWorkStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g := chain("a", "b", "c")
	for _, d := range []features.Descriptor{features.NetSimile{}, features.LTP{}, features.Shape{}, features.Attributes{Count: 2}} {
		if err := d.Describe(ctx, make([]float64, 300), g, nil); err != context.Canceled {
			t.Errorf("%T gave %v", d, err)
		}
	}
	for _, name := range features.KernelNames() {
		if _, err := (features.Kernel{Name: name, Depth: 1}).Patterns(ctx, g); err != context.Canceled {
			t.Errorf("%s gave %v", name, err)
		}
	}
}

func BenchmarkStructural(b *testing.B) {
	for _, nodes := range []int{30, 3000} {
		g := graphtest.Shape{Nodes: nodes, MeanDegree: 6}.Random(rand.New(rand.NewPCG(1, 2)))
		for _, name := range []string{"netsimile", "ldp", "ltp", "shape"} {
			d, _ := features.Named(name)
			b.Run(name+"/"+strconv.Itoa(nodes), func(b *testing.B) {
				for b.Loop() {
					rowOf(b, g, d)
				}
			})
		}
	}
}

func TestMomentsThatVanishAreExactlyZero(t *testing.T) {
	if row := rowOf(t, graphtest.Edges(6, 0, 1, 1, 2, 2, 3, 1, 4, 4, 5), features.Moments{Order: 5}); row[0] != 0 || row[2] != 0 || row[4] != 0 {
		t.Errorf("a tree has the moments %v, and the odd ones must be 0", row)
	}
}
