package graphtest

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/heatprint/heatprint/internal/seed"
)

// TinySet returns a table of edges that takes a millisecond to cross-validate:
// twelve rings, whose class says roughly how many chords they have.
func TinySet(variant uint64) string {
	table, rng := "graph,source,target,class\n", seed.Rand(variant)
	for g := range 12 {
		nodes, class := 12+rng.IntN(6), []string{"few", "many"}[g%2]
		for v := range nodes {
			table += fmt.Sprintf("g%d,%d,%d,%s\n", g, v, (v+1)%nodes, class)
			if v < nodes/2 && rng.IntN(5) < 2+g%2 {
				table += fmt.Sprintf("g%d,%d,%d,%s\n", g, v, v+2+rng.IntN(nodes/2-2), class)
			}
		}
	}
	return table
}

// Study writes a study file in a new folder, beside tiny.csv and other.csv,
// which are two of [TinySet]. It returns the file's path.
func Study(tb testing.TB, study string) string {
	tb.Helper()
	dir := tb.TempDir()
	for name, content := range map[string]string{"study.toml": study, "tiny.csv": TinySet(0), "other.csv": TinySet(1)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			tb.Fatal(err)
		}
	}
	return filepath.Join(dir, "study.toml")
}

// Read returns the content of a file.
func Read(tb testing.TB, path ...string) string {
	tb.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		tb.Fatal(err)
	}
	return string(content)
}
