package experiment

import (
	"math"
	"testing"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/shared"
)

func loadShared(t *testing.T, set string) *dataset.Dataset {
	t.Helper()
	data, err := dataset.Load(t.Context(), shared.Data(t, set), dataset.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestGridAccuraciesMatchLIBSVM(t *testing.T) {
	for _, set := range shared.Sets {
		t.Run(set, func(t *testing.T) {
			data, want, settings := loadShared(t, set), shared.Expected(t, set).Grid, NewSettings()
			if err := settings.Set("splits", shared.Path(t, "data", "splits", set+".json")); err != nil {
				t.Fatal(err)
			}
			plan, err := settings.Plan(t.Context(), data.IDs)
			if err != nil {
				t.Fatal(err)
			}
			plan.Protocol = cv.Flat
			got, err := Evaluate(t.Context(), data, Pipeline{}, plan, nil)
			if err != nil || len(got.Grid) != len(want) {
				t.Fatal(err, "or a grid of the wrong size")
			}
			mean, worst := 0.0, 0.0
			for i, score := range got.Grid {
				if score.Kernel != want[i].Kernel || score.C != want[i].C || score.Gamma != want[i].Gamma || score.Capped {
					t.Fatalf("setting %d is %+v, want %+v", i, score, want[i])
				}
				difference := math.Abs(*score.Accuracy - want[i].Accuracy)
				mean, worst = mean+difference/float64(len(want)), max(worst, difference)
			}
			if t.Logf("mean difference %.5f, worst %.5f", mean, worst); mean > 0.002 || worst > 0.011 {
				t.Fail()
			}
		})
	}
}

func TestShuffledLabelsScoreAtChance(t *testing.T) {
	data := dataset.Demo()
	const shuffles = 4
	mean := 0.0
	for shuffle := range shuffles {
		seed.Rand(1, shuffle).Shuffle(len(data.Labels), func(a, b int) { data.Labels[a], data.Labels[b] = data.Labels[b], data.Labels[a] })
		result, err := Evaluate(t.Context(), data, Pipeline{}, cv.Plan{Folds: 4}, nil)
		if err != nil {
			t.Fatal(err)
		}
		mean += result.Accuracy / shuffles
	}
	if deviation := math.Sqrt(2. / 9 / float64(shuffles*len(data.Labels))); math.Abs(mean-1./3) > 3*deviation {
		t.Errorf("the accuracy on three shuffled classes is %.3f", mean)
	}
}
