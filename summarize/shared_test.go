package summarize

import (
	"fmt"
	"math"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/shared"
)

var paperSets = []string{"MUTAG", "PTC_MR", "ENZYMES", "PROTEINS", "IMDB-BINARY", "IMDB-MULTI", "REDDIT-BINARY"}

func publicGraphs(tb testing.TB, set string) []*graph.Graph {
	d, err := dataset.Load(tb.Context(), shared.Data(tb, set), dataset.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return d.Graphs
}

// halve returns each graph's partition under the default settings.
func halve(tb testing.TB, m Method, graphs []*graph.Graph) []graph.Partition {
	partitions := make([]graph.Partition, len(graphs))
	err := parallel.For(tb.Context(), len(graphs), func(i int) error {
		list, err := m.Partitions(tb.Context(), graphs[i], []int{Size(graphs[i].NumNodes(), DefaultRatio, DefaultMinSize)}, uint64(i))
		if err == nil {
			partitions[i] = list[0]
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return partitions
}

func setLoss(tb testing.TB, graphs []*graph.Graph, partitions []graph.Partition) Loss {
	losses := make([]Loss, len(graphs))
	for i, g := range graphs {
		losses[i] = lossOf(tb, g, partitions[i])
	}
	return Mean(losses)
}

func (l Loss) three() [3]float64 { return [3]float64{*l.Eigenvalue, l.Moment, l.Heat} }

// overReference returns each loss over that of SciPy's Ward linkage.
func overReference(tb testing.TB, set string, l Loss) [3]float64 {
	want := shared.Expected(tb, set).Loss
	return [3]float64{*l.Eigenvalue / want.Eigenvalue, l.Moment / want.Moment, l.Heat / want.Heat}
}

func TestSDSummAndTheFloorMatchSciPy(t *testing.T) {
	for _, set := range shared.Sets[:7] {
		graphs := publicGraphs(t, set)
		loss := setLoss(t, graphs, halve(t, SDSumm{}, graphs))
		if want := shared.Expected(t, set).Floor; math.Abs(*loss.Floor-want) > 1e-4 {
			t.Errorf("%s: the floor is %v, want %v", set, *loss.Floor, want)
		}
		for i, ratio := range overReference(t, set, loss) {
			if math.Abs(ratio-1) > 0.1 {
				t.Errorf("%s: the %v loss is %v times the reference", set, Objective(i+1), ratio)
			}
		}
	}
}

func TestBaselinesMatchThePapersTable3(t *testing.T) {
	// Eigenvalue and heat losses on MUTAG, then on PTC_MR.
	table := map[string][2][2]float64{
		"mgc":              {{0.206, 0.193}, {0.211, 0.184}},
		"sgc":              {{0.218, 0.229}, {0.225, 0.238}},
		"spectral":         {{0.325, 0.351}, {0.319, 0.358}},
		"graphzoom":        {{0.309, 0.254}, {0.299, 0.232}},
		"lv-neighborhoods": {{0.280, 0.339}, {0.287, 0.352}},
	}
	for i, set := range paperSets[:2] {
		graphs := publicGraphs(t, set)
		for name, want := range table {
			loss := setLoss(t, graphs, halve(t, named(name), graphs))
			for j, got := range []float64{*loss.Eigenvalue, loss.Heat} {
				if ratio := got / want[i][j]; ratio > 1.15 || name == "mgc" && math.Abs(ratio-1) > 0.05 {
					t.Errorf("%s on %s loses %v, and %v in the paper", name, set, got, want[i][j])
				}
			}
		}
	}
}

func TestRefineBeatsTheReference(t *testing.T) {
	means := [3]float64{1, 1, 1}
	for _, set := range paperSets {
		graphs := publicGraphs(t, set)
		for i, ratio := range overReference(t, set, setLoss(t, graphs, halve(t, Refine{}, graphs))) {
			if means[i] *= math.Pow(ratio, 1/float64(len(paperSets))); ratio > 1.02 {
				t.Errorf("%s: the %v loss is %v times the reference", set, Objective(i+1), ratio)
			}
		}
	}
	if t.Logf("geometric means %.3f", means); means[0] > 0.91 || means[1] > 0.82 || means[2] > 0.75 {
		t.Error("a geometric mean is too high")
	}
}

// BenchmarkPublicSets times each method on each set, and reports its losses.
func BenchmarkPublicSets(b *testing.B) {
	run := func(name string, m Method) {
		for _, set := range shared.Sets {
			b.Run(name+"/"+set, func(b *testing.B) {
				graphs := publicGraphs(b, set)
				var partitions []graph.Partition
				for b.Loop() {
					partitions = halve(b, m, graphs)
				}
				for i, loss := range setLoss(b, graphs, partitions).three() {
					b.ReportMetric(loss, Objective(i+1).String())
				}
				if graphs[0].HasLabels() {
					b.ReportMetric(purity(graphs, partitions), "purity")
				}
			})
		}
	}
	for _, name := range Names() {
		run(name, named(name))
	}
	for _, objective := range []Objective{Eigenvalue, Moment, Heat} {
		run("objective-"+objective.String(), Refine{Options{Objective: objective}})
	}
	for _, weight := range []float64{0.1, 0.3, 1, 10} {
		run(fmt.Sprint("label-weight-", weight), Refine{Options{LabelWeight: weight}})
	}
}

// purity returns the share of nodes that have the commonest label of their group.
func purity(graphs []*graph.Graph, partitions []graph.Partition) float64 {
	var agreeing, nodes int
	for i, g := range graphs {
		summary := graphtest.Must(g.Contract(partitions[i]))
		for a := range summary.NumNodes() {
			most := 0
			for _, label := range summary.Labels(a) {
				most = max(most, label.Count)
			}
			agreeing += most
		}
		nodes += g.NumNodes()
	}
	return float64(agreeing) / float64(nodes)
}
