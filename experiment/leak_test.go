package experiment

import (
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/dataset"
)

// Half of the test graphs keep their place, while their classes and all other
// test graphs change. Some of them are twins of training graphs.
func TestAScoreDependsOnNoOtherTestGraphAndNoTestLabel(t *testing.T) {
	const train, kept, count = 30, 10, 50
	scores := func(p Pipeline, others *dataset.Dataset, shift int) []float64 {
		data, labels := molecules(0, count), classify.Labels{Classes: 3}
		copy(data.Graphs[train:train+kept/2], data.Graphs)
		copy(data.Graphs[train+kept:], others.Graphs)
		for i := range count {
			labels.Of = append(labels.Of, (i+shift*(i/train))%3)
		}
		m := newMonitor(nil)
		v, err := (&view{ids: data.IDs, graphs: data.Graphs}).prepare(t.Context(), m, p.Summarizer, p.Seed, p.request())
		if err != nil {
			t.Fatal(err)
		}
		learner, err := p.learner(t.Context(), m, v, labels, nil)
		if err != nil {
			t.Fatal(err)
		}
		bySetting, all := make([][]float64, len(learner.Settings())), labels.All()
		trials := []classify.Trial{{Train: all[:train], Test: all[train:], Setting: classify.EverySetting}}
		if err := learner.Run(t.Context(), trials, func(o classify.Outcome) { bySetting[o.Setting] = slices.Clone(o.Scores[:3*kept]) }); err != nil {
			t.Fatal(err)
		}
		return slices.Concat(bySetting...)
	}
	for _, recipe := range []string{
		"features=auto", "features=auto classifier=forest trees=20", "features=wl-oa,sp,prop depth=1,2", "features=wl,heat,attributes depth=1",
		"features=shape,attributes scale=true c=1 gamma=0.01 class-weight=balanced",
	} {
		p := pipelineFrom(t, recipe)
		a, b := scores(p, molecules(100, count), 0), scores(p, molecules(200, count), 1)
		if difference := floats.Distance(a, b, 1) / float64(len(a)); !(difference < 1e-4) {
			t.Errorf("%s: the scores differ by %v on average", recipe, difference)
		}
	}
}
