package dataset_test

import (
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/shared"
)

func counts(d *dataset.Dataset) (c [3]int) {
	for _, g := range d.Graphs {
		c = [3]int{c[0] + 1, c[1] + g.NumNodes(), c[2] + g.NumEdges()}
	}
	return c
}

func TestPublicSetsLoadToTheirCounts(t *testing.T) {
	for _, set := range shared.Sets {
		d, err := dataset.Load(t.Context(), shared.Data(t, set), dataset.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want := shared.Expected(t, set)
		if got := counts(d); got != [3]int{want.Graphs, want.Nodes, want.Edges} || d.Name != set {
			t.Errorf("%s: %s has graphs, nodes and edges %v", set, d.Name, got)
		}
	}
}

func TestPublicFormatsLoadToTheirCounts(t *testing.T) {
	for name, want := range map[string][3]int{
		"PTC-text-format.zip":     {344, 8792, 8931},
		"IMDB-BINARY-cleaned.zip": {493, 11872, 54712},
		"graphml":                 {3, 49, 55},
	} {
		d, err := dataset.Load(t.Context(), shared.Path(t, "data", "formats", name), dataset.Options{})
		if err != nil {
			t.Fatal(err)
		}
		if got := counts(d); got != want {
			t.Errorf("%s has graphs, nodes and edges %v, want %v", name, got, want)
		}
	}
}
