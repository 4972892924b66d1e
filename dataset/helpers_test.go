package dataset_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// TestMain keeps every test away from the real TUDataset.
func TestMain(m *testing.M) {
	os.Setenv("HEATPRINT_MIRROR", "http://127.0.0.1:9")
	m.Run()
}

// files maps paths to contents.
type files map[string]string

// with returns a copy with more files, given as path, contents, path, contents.
func (f files) with(more ...string) files {
	f = maps.Clone(f)
	for i := 0; i < len(more); i += 2 {
		f[more[i]] = more[i+1]
	}
	return f
}

func (f files) folder(tb testing.TB) string {
	folder := tb.TempDir()
	for name, content := range f {
		path := filepath.Join(folder, name)
		must(tb, os.MkdirAll(filepath.Dir(path), 0o777))
		must(tb, os.WriteFile(path, []byte(content), 0o666))
	}
	return folder
}

func (f files) zipped() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		member, _ := archive.Create(name)
		member.Write([]byte(f[name]))
	}
	archive.Close()
	return out.String()
}

// load reads source, and the tables that options name, from a folder of these files.
func (f files) load(tb testing.TB, source string, options dataset.Options) (*dataset.Dataset, error) {
	folder := f.folder(tb)
	for _, path := range []*string{&options.Labels, &options.Nodes} {
		if *path != "" {
			*path = filepath.Join(folder, *path)
		}
	}
	return dataset.Load(tb.Context(), filepath.Join(folder, source), options)
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	w.Write([]byte(content))
	w.Close()
	return out.String()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

// spell writes out all of a set: "id=class: edges; nodes | ...". Only nodes
// that are isolated or carry something are listed.
func spell(d *dataset.Dataset) string {
	var graphs []string
	for i, g := range d.Graphs {
		out := d.IDs[i]
		if d.Labels != nil {
			out += "=" + d.Labels[i]
		}
		out += ":"
		for e := range g.Edges() {
			if out += " " + g.Name(e.U) + "-" + g.Name(e.V); e.Weight != 1 {
				out += fmt.Sprint("*", e.Weight)
			}
		}
		for v := range g.NumNodes() {
			about := ""
			for _, label := range g.Labels(v) {
				about += strings.Repeat("/"+label.Label, label.Count)
			}
			if g.NumAttributes() > 0 {
				about += fmt.Sprint(g.Attributes(v))
			}
			if g.Size(v) > 1 {
				about += fmt.Sprint("x", g.Size(v))
			}
			if about != "" || len(g.Neighbors(v)) == 0 {
				out += " " + g.Name(v) + about
			}
		}
		graphs = append(graphs, out)
	}
	return strings.Join(graphs, " | ")
}

// heat returns the heat trace at time 1, by gonum's dense eigenvalues.
func heat(g *graph.Graph) (trace float64) {
	for _, value := range graphtest.Eigenvalues(g) {
		trace += math.Exp(-value)
	}
	return trace
}
