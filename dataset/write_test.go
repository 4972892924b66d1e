package dataset_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

var awkwardTexts = []string{"-1", "0", "007", "=1+1", "'=1", "a,b", "a;b", `"q"`, "two\nlines", " padded ", "#x", "<&>", "é", "graph", "1,5"}

// anySet generates sets of plain, decorated or summarized graphs.
func anySet(t *rapid.T) *dataset.Dataset {
	rng := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
	texts := awkwardTexts[:rapid.SampledFrom([]int{2, len(awkwardTexts)}).Draw(t, "texts")]
	named, labelled, summarized, classed, attributes := rng.IntN(2) > 0, rng.IntN(2) > 0, rng.IntN(2) > 0, rng.IntN(2) > 0, rng.IntN(3)
	d := &dataset.Dataset{Name: "set"}
	for i, g := range rapid.SliceOfN(graphtest.Any(12), 1, len(texts)).Draw(t, "graphs") {
		var b graph.Builder
		for e := range g.Edges() {
			b.AddWeightedEdge(e.U, e.V, e.Weight)
		}
		groups := make(graph.Partition, g.NumNodes())
		for v := range groups {
			b.SetAttributes(v, []float64{rng.NormFloat64(), float64(v)}[:attributes])
			if groups[v] = int32(v / 2); named {
				b.SetName(v, awkwardTexts[v])
			}
			if labelled {
				b.AddLabel(v, texts[rng.IntN(len(texts))])
			}
		}
		if g = graphtest.Must(b.Build()); summarized {
			g = graphtest.Must(g.Contract(groups))
		}
		if d.Graphs, d.IDs = append(d.Graphs, g), append(d.IDs, texts[i]); classed {
			d.Labels = append(d.Labels, texts[rng.IntN(len(texts))])
		}
	}
	return d
}

func TestWrittenSetsReadBackWhole(t *testing.T) {
	t.Parallel()
	folder, run := t.TempDir(), 0
	rapid.Check(t, func(t *rapid.T) {
		d := anySet(t)
		if run++; testing.Short() && run > 10 {
			return
		}
		for name, format := range map[string]dataset.Format{
			"tu": "", "tu.zip": "", "tables": dataset.EdgeTable, "one.graphml": "", fmt.Sprint("each", run): dataset.GraphML, "set.jsonl.gz": "",
		} {
			path := filepath.Join(folder, name) // written over and over, so nothing of an earlier set may stay
			if _, err := dataset.Write(t.Context(), path, d, dataset.WriteOptions{Format: format}); err != nil {
				t.Fatal(name, err)
			}
			again, err := dataset.Load(t.Context(), path, options{})
			if err != nil {
				t.Fatal(name, err)
			}
			if spell(again) != spell(d) {
				t.Fatalf("%s:\n got %q\nwant %q", name, spell(again), spell(d))
			}
		}
	})
}

func TestOneTableSaysWhatItLoses(t *testing.T) {
	d, err := tu.with("S_node_labels.txt", strings.Repeat("1\n", 7)).load(t, ".", options{})
	must(t, err)
	path := filepath.Join(t.TempDir(), "e.tsv")
	notices, err := dataset.Write(t.Context(), path, d, dataset.WriteOptions{})
	must(t, err)
	again, err := dataset.Load(t.Context(), path, options{})
	must(t, err)
	if len(notices) != 1 || !strings.Contains(notices[0], "node labels") || spell(again) != tuSpelt {
		t.Errorf("notices %q, and %s", notices, spell(again))
	}
}

func TestWriteLeavesOtherFilesAlone(t *testing.T) {
	folder := files{"notes.md": "mine"}.folder(t)
	weighted, err := samples.load(t, "g.csv", options{})
	must(t, err)
	weighted.Name = "demo"
	extra := func(err error) dataset.WriteOptions {
		return dataset.WriteOptions{Extras: []dataset.File{{Name: "x", Write: func(io.Writer) error { return err }}}}
	}
	_, err = dataset.Write(t.Context(), folder, weighted, extra(nil))
	must(t, err)
	list := func() (names []string) {
		entries, _ := os.ReadDir(folder)
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	before := list()
	if _, err := dataset.Write(t.Context(), folder, dataset.Demo(), extra(io.ErrShortWrite)); !errors.Is(err, io.ErrShortWrite) || !slices.Equal(list(), before) {
		t.Errorf("a failure (%v) left %v", err, list())
	}
	_, err = dataset.Write(t.Context(), folder, dataset.Demo(), dataset.WriteOptions{})
	must(t, err)
	if after := list(); !slices.Contains(after, "notes.md") || slices.Contains(after, "demo_edge_weights.txt") || slices.Contains(after, "x") {
		t.Errorf("the folder holds %v", after)
	}
}

func TestWriteReplacesOnlyAnEarlierOutput(t *testing.T) {
	d, err := tu.load(t, ".", options{})
	must(t, err)
	groups := dataset.WriteOptions{Extras: []dataset.File{{Name: "groups.csv", Write: func(io.Writer) error { return nil }}}}
	for _, c := range []struct {
		files
		dataset.WriteOptions
		inTheWay string
	}{
		{files: tu, inTheWay: "S_A.txt"},
		{files: files{"S_edge_labels.txt": "1\n"}, inTheWay: "S_edge_labels.txt"},
		{files{"S.jsonl": record}, dataset.WriteOptions{Format: dataset.JSONLines}, "S.jsonl"},
		{files{"edges.csv": edges, "nodes.csv": "graph,node\nx,a\n"}, dataset.WriteOptions{Format: dataset.EdgeTable}, "edges.csv"},
		{files: files{"S_nodes.csv": "mine"}, inTheWay: "S_nodes.csv"},
		{files{"groups.csv": "mine"}, groups, "groups.csv"},
		{tu, groups, "S_A.txt"}, // summaries over the originals
		{files{"edges.csv": "from,to\n", "nodes.csv": "id\n"}, dataset.WriteOptions{Format: dataset.EdgeTable}, "edges.csv"},
	} {
		folder := c.folder(t)
		_, err := dataset.Write(t.Context(), folder, d, c.WriteOptions)
		kept, _ := os.ReadFile(filepath.Join(folder, c.inTheWay))
		if err == nil || !strings.Contains(err.Error(), "it holds "+c.inTheWay) || string(kept) != c.files[c.inTheWay] {
			t.Errorf("%s: got %v, and the file holds %q", c.inTheWay, err, kept)
		}
	}
}

func TestAnEarlierOutputIsKeptOnceItIsChangedOrAddedTo(t *testing.T) {
	d, err := tu.load(t, ".", options{})
	must(t, err)
	tables := dataset.WriteOptions{Format: dataset.EdgeTable}
	for _, c := range []struct {
		files
		first, second dataset.WriteOptions
		want          string
	}{
		{files: files{"edges.csv": edges}, first: tables, second: tables, want: "edges.csv, which has been changed"},
		{files: files{"S_edge_labels.txt": "1\n"}, want: "S_edge_labels.txt, which is not from"},
		{second: dataset.WriteOptions{Extras: []dataset.File{{Name: "groups.csv"}}}, want: "S_A.txt, which is not from"},
	} {
		folder := t.TempDir()
		for range 2 {
			_, err := dataset.Write(t.Context(), folder, d, c.first)
			must(t, err)
		}
		for name, content := range c.files {
			must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
		}
		if _, err := dataset.Write(t.Context(), folder, d, c.second); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}

func TestCheckOutput(t *testing.T) {
	all := files{"each/a.edges": "0 1\n", "each/labels.csv": "", "k/graphs.json": karate, "k/target.csv": "", "t/edges.csv": edges, "t/mine.csv": edges}
	for name, content := range tu {
		all["tu/"+name] = content
	}
	t.Chdir(all.with("tu/heat.csv", "").folder(t))
	for _, c := range [][3]string{
		{"each", "each/labels.csv", "is also the input"},
		{"each", "each/all.jsonl", "is inside the input"},
		{"each", "each/small", "is inside the input"},
		{"k/graphs.json", "k/target.csv", "is also the input"},
		{"t/edges.csv", "t", "holds the input edges.csv"},
		{"tu/S_A.txt", "tu", "holds the input S_A.txt"},
		{"tu", "tu/S_graph_labels.txt", "is also the input"},
		{"tu", "tu/heat.csv", ""},
		{"each", "each/heat.parquet", ""},
		{"each", ".", ""},
		{"t/mine.csv", "t", ""},
	} {
		err := dataset.CheckOutput(t.Context(), c[0], options{}, c[1])
		if (err == nil) != (c[2] == "") || err != nil && !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s to %s: got %v, want %q", c[0], c[1], err, c[2])
		}
	}
}
