package dataset_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/dataset"
)

// fuzz puts each input in one file of a folder. Loading must end in a located
// error or in a set that survives being written and read again.
func fuzz(f *testing.F, others files, name string, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	folder, copied := others.folder(f), filepath.Join(f.TempDir(), "copy.jsonl")
	f.Fuzz(func(t *testing.T, content string) {
		must(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o666))
		d, err := dataset.Load(t.Context(), folder, options{})
		if err != nil {
			if e, ok := errors.AsType[*dataset.Error](err); !ok || e.File == "" {
				t.Fatalf("an error without a file: %v", err)
			}
			return
		}
		if counts(d)[1] > 1000 {
			return
		}
		var out strings.Builder
		_, err = dataset.Encode(t.Context(), &out, d, dataset.JSONLines)
		must(t, err)
		must(t, os.WriteFile(copied, []byte(out.String()), 0o666))
		again, err := dataset.Load(t.Context(), copied, options{})
		must(t, err)
		if counts(again) != counts(d) {
			t.Fatalf("%s came back as %s", spell(d), spell(again))
		}
	})
}

func FuzzTUEdges(f *testing.F)     { fuzz(f, tu, "S_A.txt", tu["S_A.txt"]) }
func FuzzTUIndicator(f *testing.F) { fuzz(f, tu, "S_graph_indicator.txt", tu["S_graph_indicator.txt"]) }
func FuzzTUAttributes(f *testing.F) {
	fuzz(f, tu, "S_node_attributes.txt", strings.Repeat("1.5, 2\n", 7))
}
func FuzzEdgeList(f *testing.F) {
	fuzz(f, nil, "g.txt", samples["g.edges"], samples["g.txt"], "0 1\n1 2\n")
}
func FuzzEdgeTable(f *testing.F) {
	fuzz(f, nil, "g.csv", edges, samples["g.csv"], "title\ngraph;from;to;weight;class\n1;\"a\";b;1,5;x\n2;c;;;y\n")
}
func FuzzLabels(f *testing.F) {
	fuzz(f, files{"e.csv": edges}, "labels.csv", "id,label\nx,1\ny,'=2\n", "x 1\ny 2\n")
}
func FuzzNodes(f *testing.F) {
	fuzz(f, files{"e.csv": "graph,source,target\nx,0,1\n"}, "nodes.csv",
		"graph,node,label,mass,original_nodes,label_counts\nx,0,C,1,2,\"{\"\"C\"\":2}\"\nx,1,O,2,1,\n")
}
func FuzzGraphML(f *testing.F)      { fuzz(f, nil, "g.graphml", samples["g.graphml"]) }
func FuzzGEXF(f *testing.F)         { fuzz(f, nil, "g.gexf", samples["g.gexf"]) }
func FuzzGML(f *testing.F)          { fuzz(f, nil, "g.gml", samples["g.gml"]) }
func FuzzDOT(f *testing.F)          { fuzz(f, nil, "g.dot", samples["g.dot"]) }
func FuzzGraph6(f *testing.F)       { fuzz(f, nil, "g.g6", "DQc\n", "~??A_\n") }
func FuzzMatrixMarket(f *testing.F) { fuzz(f, nil, "g.mtx", matrix) }
func FuzzDGCNN(f *testing.F)        { fuzz(f, nil, "s.txt", dgcnn) }
func FuzzJSON(f *testing.F)         { fuzz(f, nil, "g.json", samples["g.json"], record+record, karate) }
