package table

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/internal/text"
)

func TestEscape(t *testing.T) {
	for cell, want := range map[string]string{
		"=1+1": "'=1+1", "-1": "-1", "+2.5e3": "+2.5e3", "-1+1": "'-1+1", "@A1": "'@A1", "-inf": "'-inf",
		"'=1": "''=1", "'tis": "'tis", "a;=1": `"a;=1"`, "\t=1": "\"'\t=1\"",
	} {
		if got := Escape(cell); got != want {
			t.Errorf("%q is written %q, want %q", cell, got, want)
		}
	}
}

// What Line writes, encoding/csv and the scanner must cut alike, and Text must restore.
func FuzzCellsSurviveWriting(f *testing.F) {
	f.Add("=1+1", "a,\"b\"\n")
	f.Add("''-x", " #")
	f.Fuzz(func(t *testing.T, a, b string) {
		if plain, err := text.Name([]byte(a + "," + b)); err != nil || plain != a+","+b || a == "" || strings.Contains(plain, "\r") {
			return
		}
		written := new(Line).Text(a, b).End()
		want, err := csv.NewReader(bytes.NewReader(written)).Read()
		s := scan(text.Block{Text: written}, ',')
		if err != nil || !s.next() || !slices.Equal(s.row.Strings(), want) {
			t.Fatalf("%q is cut as %q, want %q (%v)", written, s.row.Cells, want, err)
		}
		for i, original := range []string{a, b} {
			if got, _ := Text(s.row.Cells[i]); got != original {
				t.Errorf("%q came back as %q", original, got)
			}
		}
	})
}

func TestQuotedLinesMayCrossBlocks(t *testing.T) {
	const rows = 30_000
	k, err := ReadKeyed(text.Split(strings.NewReader("id,label\n"+strings.Repeat("5\" pipe,\"a\n\"\"\nb\"\n", rows))), "t.csv", Key, Class)
	if err != nil {
		t.Fatal(err)
	}
	if len(k.IDs) != rows || len(slices.Compact(k.Values)) != 1 || k.Values[0] != "a\n\"\nb" || k.lines[rows-1] != 3*rows-1 {
		t.Errorf("%d rows, the last on line %d", len(k.IDs), k.lines[len(k.lines)-1])
	}
}
