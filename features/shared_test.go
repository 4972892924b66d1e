package features_test

import (
	"encoding/csv"
	"math"
	"os"
	"strconv"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/shared"
)

func sharedGraphs(tb testing.TB, set string) []*graph.Graph {
	data, err := dataset.Load(tb.Context(), shared.Data(tb, set), dataset.Options{})
	if err != nil {
		tb.Fatal(err)
	}
	return data.Graphs
}

func TestHeatMatchesSciPyOnThePublicSets(t *testing.T) {
	for _, set := range shared.Sets {
		t.Run(set, func(t *testing.T) {
			file, err := os.Open(shared.Path(t, "expected", set+".heat.csv"))
			if err != nil {
				t.Fatal(err)
			}
			defer file.Close()
			expected, err := csv.NewReader(file).ReadAll()
			if err != nil {
				t.Fatal(err)
			}
			expected = expected[1:] // the header
			graphs := sharedGraphs(t, set)
			rows, err := features.Extractor{}.Rows(t.Context(), graphs)
			if err != nil || len(rows) != len(expected) {
				t.Fatalf("%d rows for %d graphs: %v", len(rows), len(expected), err)
			}
			worst := 0.0
			for i, row := range rows {
				ways := [][]float64{row.Values}
				if i%10 == 0 && graphs[i].NumNodes() < 2000 { // entropy makes the traces come from eigenvalues
					ways = append(ways, rowOf(t, graphs[i], features.Heat{}, features.Entropy{}))
				}
				for k, column := range []int{0, 33, 50, 66, 99} {
					want, err := strconv.ParseFloat(expected[i][k], 64)
					if err != nil || row.Estimated {
						t.Fatalf("graph %d: estimated %v, %v", i, row.Estimated, err)
					}
					for _, values := range ways {
						worst = max(worst, math.Abs(values[column]-want))
					}
				}
			}
			if t.Logf("largest difference %.1e", worst); !(worst < 1e-9) {
				t.Fail()
			}
		})
	}
}

func BenchmarkDescriptors(b *testing.B) {
	for _, set := range shared.Sets {
		b.Run(set, func(b *testing.B) {
			graphs := sharedGraphs(b, set)
			for _, name := range features.Names() {
				descriptor, _ := features.Named(name)
				b.Run(name, func(b *testing.B) {
					if _, err := (features.Extractor{Descriptors: features.Descriptors{descriptor}}).For(graphs); err != nil {
						b.Skip(err)
					}
					for b.Loop() {
						if _, err := (features.Extractor{Descriptors: features.Descriptors{descriptor}}).Rows(b.Context(), graphs); err != nil {
							b.Fatal(err)
						}
					}
				})
			}
		})
	}
}
