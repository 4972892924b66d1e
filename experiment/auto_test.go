package experiment

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
)

func autoAccuracy(t *testing.T, data *dataset.Dataset, folds int) float64 {
	t.Helper()
	e, err := Evaluate(t.Context(), data, Pipeline{Auto: true}, cv.Plan{Folds: folds}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return e.Accuracy
}

func TestAutoLearnsRealLabelsAndNotShuffledOnes(t *testing.T) {
	data := dataset.Demo()
	if got := autoAccuracy(t, data, 3); got < 0.85 {
		t.Errorf("the accuracy is %v", got)
	}
	seed.Rand(1).Shuffle(len(data.Labels), func(i, j int) { data.Labels[i], data.Labels[j] = data.Labels[j], data.Labels[i] })
	standardError := math.Sqrt(1.0 / 3 * 2 / 3 / 300)
	if got := autoAccuracy(t, data, 3); math.Abs(got-1.0/3) > 3*standardError {
		t.Errorf("with shuffled labels the accuracy is %v, want a third", got)
	}
}

// Enzymes differ mostly in their attributes: without them, wl-oa scores near 60%.
func TestAutoUsesTheAttributesOfEnzymes(t *testing.T) {
	if got := autoAccuracy(t, loadShared(t, "ENZYMES"), 5); got < 0.70 {
		t.Errorf("the accuracy is %v", got)
	}
}

// In each case the class shows in one thing alone, on rings of random size.
func TestAutoFindsEachKindOfEvidence(t *testing.T) {
	for name, decorate := range map[string]func(b *graph.Builder, v, nodes, class int, noise float64){
		"weights": func(b *graph.Builder, v, nodes, class int, noise float64) {
			b.AddWeightedEdge(v, (v+2)%nodes, 1e-3*(1+noise+float64(class)))
		},
		"spectrum": func(b *graph.Builder, v, nodes, class int, _ float64) { b.AddEdge(v, (v+3+class)%nodes) },
		"order of labels": func(b *graph.Builder, v, _, class int, _ float64) {
			b.AddLabel(v, []string{"a", "b"}[v>>class&1])
		},
		"offset attribute": func(b *graph.Builder, v, _, class int, noise float64) {
			b.SetAttributes(v, []float64{1e6 + noise + float64(class)/2})
		},
	} {
		data, rng := new(dataset.Dataset), seed.Rand(2)
		for i := range 48 {
			var b graph.Builder
			nodes := 20 + 4*rng.IntN(3)
			for v := range nodes {
				b.AddEdge(v, (v+1)%nodes)
				decorate(&b, v, nodes, i%2, rng.Float64())
			}
			data.Graphs, data.Labels = append(data.Graphs, graphtest.Must(b.Build())), append(data.Labels, []string{"no", "yes"}[i%2])
		}
		if got := autoAccuracy(t, data, 2); got < 0.95 {
			t.Errorf("%s: the accuracy is %v", name, got)
		}
	}
}

func TestAFoldScoresWhatAModelOfItsTrainingGraphsPredicts(t *testing.T) {
	all := classify.Labels{Of: make([]int, 60)}.All()
	e, err := Evaluate(t.Context(), molecules(0, 60), Pipeline{Auto: true}, cv.Plan{Splits: []cv.Split{{Train: all[:15], Test: all[15:]}}}, nil)
	if err != nil {
		t.Fatal(err)
	}
	p := predicted(t, trained(t, molecules(0, 15), "features=auto"), molecules(15, 45))
	for i, label := range p.Labels {
		e.Confusion[slices.Index(p.Classes, label)][slices.Index(p.Classes, p.Predicted[i])]--
	}
	if rest := slices.Concat(e.Confusion...); slices.Min(rest) != 0 || slices.Max(rest) != 0 {
		t.Errorf("the confusion matrices differ by %v", e.Confusion)
	}
}

func TestInnerFoldsKeepGroupsTogether(t *testing.T) {
	labels, groups, train := classify.Labels{Classes: 2}, []int(nil), []int(nil)
	for i := range 60 {
		if labels.Of, groups = append(labels.Of, i%2), append(groups, i/5); i%4 != 0 {
			train = append(train, i)
		}
	}
	folds := innerFolds(labels, groups, 0)(train)
	if len(folds) != autoFolds {
		t.Fatalf("there are %d folds", len(folds))
	}
	for _, fold := range folds {
		for _, tested := range fold.Test {
			if slices.ContainsFunc(fold.Train, func(i int) bool { return groups[train[i]] == groups[train[tested]] }) {
				t.Fatalf("group %d is on both sides of a fold", groups[train[tested]])
			}
		}
	}
}

func TestTooManyGraphsForAKernelMatrixAreRefused(t *testing.T) {
	const count = classify.MaxMixtureSamples + 2
	data := &dataset.Dataset{Graphs: slices.Repeat([]*graph.Graph{graphtest.Edges(1)}, count), Labels: slices.Repeat([]string{"a", "b"}, count/2)}
	if _, err := Evaluate(t.Context(), data, Pipeline{Kernels: []string{"wl"}}, cv.Plan{}, nil); err == nil || !strings.Contains(err.Error(), "the limit is") {
		t.Errorf("got %v, want a refusal", err)
	}
}
