package dataset_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/dataset"
)

const (
	people    = "ann bob\nbob cy\n"
	ambiguous = "could be a header or an edge"
)

func TestNoHeaderIsReadAsAnEdge(t *testing.T) {
	for _, name := range []string{"g.txt", "g.edges", "g", "g.tsv"} {
		for _, rows := range []string{people, "TP53 MDM2\nMDM2 EP300\n", "1 2\n2 3\n", "a b\nb c\n", "n7 n8\nn8 n9\n"} {
			clean, err := files{name: rows}.load(t, name, options{})
			must(t, err)
			for _, header := range []string{"boss worker", "V1 V2", "i j", "TF gene", "Parent Child", "gene1 gene2", "1st 2nd", "from_user to_user"} {
				for _, o := range []options{{}, {Columns: columns{Weight: "none"}}, {Columns: columns{Source: "1", Target: "2"}}} {
					d, err := files{name: header + "\n" + rows}.load(t, name, o)
					if err == nil && spell(d) != spell(clean) || err != nil && !strings.Contains(err.Error(), ambiguous) {
						t.Errorf("%s with %q above %q, %+v: got %v", name, header, rows, o.Columns, err)
					}
				}
			}
		}
	}
}

func TestFirstLinesThatNoOtherEdgeTouches(t *testing.T) {
	var long strings.Builder
	for v := range 30_000 {
		fmt.Fprintf(&long, "n%d n%d\n", v, v+1)
	}
	for name, c := range map[string]struct {
		files
		options
		edges int // of the first graph; 0 for a refusal
	}{
		"opposites":          {files: files{"g.txt": "parent child\n" + people}, edges: 2},
		"by the user's word": {files{"g.txt": "dee eve\n" + people}, options{Format: dataset.EdgeList}, 3},
		"named by the user":  {files{"g.txt": "boss worker\n" + people}, options{Columns: columns{Source: "boss", Target: "worker"}}, 2},
		"numbered names":     {files: files{"g.txt": "n1 n2\nn30 n40\n"}, edges: 2},
		"accessions":         {files: files{"g.txt": "P04637 Q00987\n" + people}, edges: 3},
		"touched far below":  {files: files{"g.txt": "dee eve\n" + long.String() + "n0 eve\n"}, edges: 30_002},
		"never touched":      {files: files{"g.txt": "dee eve\n" + long.String()}},
		"a count":            {files: files{"g.txt": "nodes 3\n0 1\n1 2\n"}},
		"one among many":     {files: files{"a.txt": "dee eve\n" + people, "b.txt": people, "c.txt": people}, edges: 3},
		"headers that vary":  {files: files{"a.txt": "boss worker\n" + people, "b.txt": "lead staff\n" + people}},
		"letters in all":     {files: files{"a.txt": "a b\nc d\n", "b.txt": "a b\nc e\n"}},
		"a few alike": {files: files{"a.txt": "boss worker\n" + people, "b.txt": "Boss Worker\n" + people,
			"c.txt": people, "d.txt": people, "e.txt": people}},
	} {
		d, err := c.load(t, ".", c.options)
		if err != nil && (c.edges > 0 || !strings.Contains(err.Error(), ambiguous)) || err == nil && d.Graphs[0].NumEdges() != c.edges {
			t.Errorf("%s: got %v, want %d edges", name, err, c.edges)
		}
	}
}

func TestAWrittenListThatStartsApartReadsBack(t *testing.T) {
	for _, rows := range []string{"dee eve\n" + people, "dee eve 2\nann bob 3\n"} {
		d, err := files{"g.txt": rows}.load(t, "g.txt", options{Format: dataset.EdgeList})
		must(t, err)
		path := filepath.Join(t.TempDir(), "g.edges")
		_, err = dataset.Write(t.Context(), path, d, dataset.WriteOptions{})
		must(t, err)
		again, err := dataset.Load(t.Context(), path, options{})
		must(t, err)
		if spell(again) != spell(d) {
			t.Errorf("%s came back as %s", spell(d), spell(again))
		}
	}
}
