// Package shared finds the public data sets and reference values that some
// tests read. They live in a folder named shared, beside the checkout.
package shared

import (
	"encoding/json"
	"os"
	"path/filepath"
	"testing"
)

// Sets names the public data sets, from the quickest to process to the slowest.
var Sets = []string{"MUTAG", "PTC_MR", "ENZYMES", "IMDB-BINARY", "IMDB-MULTI", "PROTEINS", "NCI1", "REDDIT-BINARY", "DD"}

// checkout is the nearest folder with a go.mod above the one where tests start.
var checkout = func() string {
	dir, _ := os.Getwd()
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			break
		}
	}
	return dir
}()

// Path returns the path of a file in the shared folder. Under -short, or if the
// file is absent, it skips the test; HEATPRINT_REQUIRE_SHARED makes absence a failure.
func Path(tb testing.TB, elements ...string) string {
	tb.Helper()
	if testing.Short() {
		tb.Skip("skipping a test on the public data sets: -short")
	}
	path := filepath.Join(filepath.Dir(checkout), "shared", filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		if os.Getenv("HEATPRINT_REQUIRE_SHARED") != "" {
			tb.Fatal(err)
		}
		tb.Skipf("skipping a test on the public data sets: %v", err)
	}
	return path
}

// Data returns the path of a data set's zip.
func Data(tb testing.TB, set string) string {
	tb.Helper()
	return Path(tb, "data", set+".zip")
}

// Reference holds what NumPy, SciPy and scikit-learn compute for a data set.
type Reference struct {
	Graphs, Nodes, Edges int

	Loss  struct{ Eigenvalue, Moment, Heat float64 } `json:"sdsumm_loss"`
	Floor float64                                    `json:"eigenvalue_floor"`
	Grid  []struct {
		Kernel             string
		Gamma, C, Accuracy float64
	}
}

// Expected returns the reference values of a data set.
func Expected(tb testing.TB, set string) Reference {
	tb.Helper()
	text, err := os.ReadFile(Path(tb, "expected", set+".json"))
	if err != nil {
		tb.Fatal(err)
	}
	var reference Reference
	if err := json.Unmarshal(text, &reference); err != nil {
		tb.Fatal(err)
	}
	return reference
}
