package dataset_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/shared"
)

func benchmarkLoad(b *testing.B, path string) {
	b.ReportAllocs()
	for b.Loop() {
		if _, err := dataset.Load(b.Context(), path, dataset.Options{}); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkLoadPublic(b *testing.B) {
	for _, set := range shared.Sets {
		b.Run(set, func(b *testing.B) { benchmarkLoad(b, shared.Data(b, set)) })
	}
}

func BenchmarkLoadGenerated(b *testing.B) {
	sparse := []dataset.Model{dataset.ErdosRenyi{Degree: 4}}
	for _, c := range []struct {
		name string
		dataset.Generator
	}{
		{"million-nodes.edges", dataset.Generator{Models: []dataset.Model{dataset.BarabasiAlbert{Degree: 10}}, Graphs: 1, MinNodes: 1e6, Shuffle: true}},
		{"tu-2.5M-lines", dataset.Generator{Models: sparse, Graphs: 2500, MinNodes: 250}},
		{"tu-25M-lines", dataset.Generator{Models: sparse, Graphs: 25000, MinNodes: 250}},
		{"2.5M-lines.csv", dataset.Generator{Models: sparse, Graphs: 5000, MinNodes: 250}},
		{"25M-lines.csv", dataset.Generator{Models: sparse, Graphs: 50000, MinNodes: 250}},
	} {
		b.Run(c.name, func(b *testing.B) {
			path := filepath.Join(b.TempDir(), c.name)
			d, err := dataset.Generate(b.Context(), c.Generator)
			if err == nil {
				_, err = dataset.Write(b.Context(), path, d, dataset.WriteOptions{})
			}
			if err != nil {
				b.Fatal(err)
			}
			benchmarkLoad(b, path)
		})
	}
}

// BenchmarkLoadPath times the input that HEATPRINT_BENCH_DATA names.
func BenchmarkLoadPath(b *testing.B) {
	path := os.Getenv("HEATPRINT_BENCH_DATA")
	if path == "" {
		b.Skip("HEATPRINT_BENCH_DATA is not set")
	}
	benchmarkLoad(b, path)
}
