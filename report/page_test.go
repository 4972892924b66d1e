package report

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/spatial/r2"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/summarize"
)

// cell makes a finished cell with these accuracies on its folds.
func cell(set, method string, ratio float64, seed int, folds ...float64) experiment.Cell {
	setting := classify.Setting{Kernel: "linear", C: 1}
	o := &experiment.Outcome{
		Task:       experiment.Task{Graphs: 4, Classes: []string{"a", "b"}},
		Summarizer: experiment.Summarizer{Method: method, Ratio: ratio},
		Scores: cv.Result{Repeats: 1, Folds: folds, TestToTrain: 1, Confusion: [][]int{{2, 0}, {1, 1}},
			Grid: []cv.GridScore{{Setting: setting, Accuracy: &folds[0]}, {Setting: classify.Setting{Kernel: "rbf", C: 2, Gamma: 1}}}},
		Curves: experiment.Curves{Times: []float64{0.01, 1}, Traces: [][]float64{{1, 0.5}, {1, 0.4}}},
	}
	if method != experiment.NoMethod {
		o.Shrinkage = experiment.Shrinkage{Nodes: experiment.Count{Before: 2, After: 1}, Loss: &summarize.Loss{Eigenvalue: new(1 - ratio)}, EigenvalueFloor: new(0.0)}
	}
	return experiment.Cell{Dataset: set, Settings: map[string]string{"seed": fmt.Sprint(seed)}, Outcome: o}
}

func TestSeedsArePooledAndPairedWithTheOriginals(t *testing.T) {
	s := arrange(&experiment.Results{Keys: []string{"seed"}, Cells: []experiment.Cell{
		cell("x", "sdsumm", 0.5, 0, 0.5, 0.7), cell("x", "sdsumm", 0.5, 1, 0.6, 0.8),
		cell("x", "none", 0, 0, 0.6, 0.8), cell("x", "none", 0, 1, 0.7, 0.9),
		cell("x", "refine", 0.5, 1, 0.1, 0.1), // has no seed 0, so nothing to pair with
	}})
	want := [][]string{
		{"x", "original", "75.0 ± 12.9", "", "2"},
		{"x", "sdsumm 0.5", "65.0 ± 12.9", "-10.0 (-10.0 to -10.0)", "2"},
		{"x", "refine 0.5", "10.0 ± 0.0", "", "1"},
	}
	if got := s.accuracyTable(false).Rows; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %q", got)
	}
}

func TestCellsThatDifferInMoreThanTheSeedAreNotPooled(t *testing.T) {
	r := &experiment.Results{Keys: []string{"method", "folds", "classifier", "trees", "lift"}}
	for _, settings := range []map[string]string{
		{"method": "sdsumm", "folds": "2"},
		{"method": "sdsumm", "folds": "2", "lift": "true"},
		{"method": "sdsumm", "folds": "2", "classifier": "forest", "trees": "9"},
	} {
		c := cell("x", "sdsumm", 0.5, 0, 1)
		c.Settings = settings
		r.Cells = append(r.Cells, c)
	}
	var got []string
	for _, row := range arrange(r).accuracyTable(false).Rows {
		got = append(got, row[1]+"/"+row[2])
	}
	if want := []string{"/sdsumm 0.5", "/sdsumm 0.5 lift=true", "classifier=forest/sdsumm 0.5"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestOnlyEqualPipelinesAreRankedTogether(t *testing.T) {
	r := &experiment.Results{Keys: []string{"features", "splits"}}
	for _, set := range []string{"x", "y"} {
		for _, c := range []experiment.Cell{cell(set, "none", 0, 0, 1), cell(set, "sdsumm", 0.5, 0, 1)} {
			c.Settings["features"], c.Settings["splits"] = "wl", set+".json"
			r.Cells = append(r.Cells, c)
		}
	}
	if got := arrange(r).ranking(); len(got) != 2 {
		t.Errorf("with a file of folds for each set, the ranking is %v", got)
	}
	r.Cells[2].Settings["features"], r.Cells[3].Settings["features"] = "ltp", "ltp"
	if s := arrange(r); s.ranking() != nil || s.sets[1].variants[0].name != "features=ltp" {
		t.Errorf("with other features for each set, the ranking is %v, and the table %q", s.ranking(), s.accuracyTable(false).Rows)
	}
}

func TestAFileWithTwoTablesOfLabelsIsTwoDataSets(t *testing.T) {
	a, b := cell("x", "none", 0, 0, 1), cell("x", "none", 0, 0, 1)
	a.Settings["labels"], b.Settings["labels"], b.Outcome.Task.Majority = "a.csv", "b.csv", 0.75
	sets := arrange(&experiment.Results{Keys: []string{"labels"}, Cells: []experiment.Cell{a, b}}).sets
	if len(sets) != 2 || sets[1].name != "x labels=b.csv" || sets[1].task.Majority != 0.75 {
		t.Errorf("got %d sets, the last being %+v", len(sets), sets[len(sets)-1])
	}
}

func TestFilesReplaceOnlyThoseOfAReport(t *testing.T) {
	dir, page := t.TempDir(), Page{Sections: []Section{{Tables: []Table{{}}}}}
	mine := filepath.Join(dir, "table.tex")
	if err := os.WriteFile(mine, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	if err := page.WriteFiles(t.Context(), dir); err == nil || graphtest.Read(t, mine) != "mine" {
		t.Errorf("over another's file: %v", err)
	}
	if err := errors.Join(os.Remove(mine), page.WriteFiles(t.Context(), dir), page.WriteFiles(t.Context(), dir)); err != nil {
		t.Errorf("over its own files: %v", err)
	}
}

func TestMeanRanksShareTies(t *testing.T) {
	s := arrange(&experiment.Results{Cells: []experiment.Cell{
		cell("x", "none", 0, 0, 0.9), cell("x", "sdsumm", 0.5, 0, 0.1+0.2), cell("x", "refine", 0.5, 0, 0.3), cell("x", "mgc", 0.5, 0, 1),
		cell("y", "none", 0, 0, 0.6), cell("y", "sdsumm", 0.5, 0, 0.5), cell("y", "refine", 0.5, 0, 0.7),
	}})
	var got []string
	for _, c := range s.ranking() {
		got = append(got, fmt.Sprint(c.name, ": ", c.meanRank))
	}
	if want := []string{"original: 1.5", "refine 0.5: 1.75", "sdsumm 0.5: 2.75"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

const hostile = "<script>x</script>&\"\\input{/a}%_$|]]>\x00\xffé"

func hostilePage() *Page {
	r := &experiment.Results{Keys: []string{"labels"}}
	for _, set := range []string{hostile, "../" + hostile} {
		for _, c := range []experiment.Cell{cell(set, "none", 0, 0, 0.5, 0.6), cell(set, hostile, 0.3, 0, 0.5, 0.7), cell(set, hostile, 0.5, 0, 0.4, 0.5)} {
			c.Outcome.Task.Classes, c.Outcome.Task.Notices, c.Settings["labels"] = []string{"<b>&", hostile}, []string{hostile}, hostile
			r.Cells = append(r.Cells, c)
		}
	}
	r.Cells = append(r.Cells, experiment.Cell{Dataset: hostile, Settings: r.Cells[0].Settings, Failure: hostile})
	return NewPage(hostile, r)
}

func TestNamesStayTextInThePage(t *testing.T) {
	var page strings.Builder
	if err := hostilePage().WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	for _, markup := range []string{"<script", "<b>", "\x00", "\xff", "src=", "url(", `href="http`} {
		if strings.Contains(page.String(), markup) {
			t.Errorf("the page holds %q", markup)
		}
	}
	if !strings.Contains(page.String(), "&lt;b&gt;&amp;</text>") {
		t.Error("a class's name is missing from the plots")
	}
}

func TestFilesAreWellFormedAndStayInTheirFolder(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping the drawing of every format: -short")
	}
	dir := t.TempDir()
	if err := hostilePage().WriteFiles(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	entries, _ := os.ReadDir(dir)
	counts := map[string]int{}
	for _, entry := range entries {
		content, extension := graphtest.Read(t, dir, entry.Name()), filepath.Ext(entry.Name())
		counts[extension]++
		var err error
		switch extension {
		case ".svg":
			for decoder := xml.NewDecoder(strings.NewReader(content)); err == nil; {
				_, err = decoder.Token()
			}
		case ".png":
			_, err = png.DecodeConfig(strings.NewReader(content))
		}
		if err != nil && err != io.EOF || extension == ".pdf" && !strings.HasPrefix(content, "%PDF") || extension == ".svg" && strings.Contains(content, "<script") {
			t.Errorf("%s: %v", entry.Name(), err)
		}
	}
	// The ranks, and for each data set: accuracy, two grids, two confusions, losses, time and traces.
	if want := 1 + 2*8; counts[".svg"] != want || counts[".pdf"] != want || counts[".png"] != want || counts[".tex"] != 3 {
		t.Errorf("wrote %v", counts)
	}
}

func TestNamesStayTextInTables(t *testing.T) {
	table := Table{Title: []string{"a\n\\b"}, Header: []string{"Name", "Accuracy\n%"}, Rows: [][]string{{`[\x{}]$a_b^&#~<i>|--`, "1 ± 2"}}}
	var tex, md bytes.Buffer
	if table.WriteLaTeX(&tex) != nil || tex.String() != `% a \textbackslash{}b
\begin{tabular}{lr}
\toprule
{}Name & \shortstack[r]{Accuracy\\{}\%} \\
\midrule
{}[\textbackslash{}x\{\}]\$a\_b\textasciicircum{}\&\#\textasciitilde{}\textless{}i\textgreater{}\textbar{}-{}-{} & 1 $\pm$ 2 \\
\bottomrule
\end{tabular}
` {
		t.Errorf("got\n%s", &tex)
	}
	if table.WriteMarkdown(&md) != nil || md.String() != `a \\b

| Name | Accuracy % |
| --- | ---: |
| \[\\x{}\]\$a\_b^\&\#\~\<i\>\|-- | 1 ± 2 |
` {
		t.Errorf("got\n%s", &md)
	}
}

func checkFinite(t interface{ Fatalf(string, ...any) }, f Figure) {
	var svg strings.Builder
	if err := f.Write(&svg, SVG); err != nil || strings.Contains(svg.String(), "NaN") || strings.Contains(svg.String(), "Inf") {
		t.Fatalf("%s: %v\n%s", f.kind, err, &svg)
	}
}

func TestAnyPartOfAStudyCanBeDrawn(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		r := new(experiment.Results)
		for range rapid.IntRange(0, 3).Draw(t, "cells") {
			c := cell(rapid.SampledFrom([]string{"x", "y"}).Draw(t, "set"), rapid.SampledFrom([]string{"none", "sdsumm", "refine"}).Draw(t, "method"),
				rapid.SampledFrom([]float64{0.1, 1}).Draw(t, "ratio"), 0, rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1}), 1, 2).Draw(t, "folds")...)
			switch kept := &c.Outcome.Shrinkage; rapid.IntRange(0, 2).Draw(t, "measured") {
			case 0:
				kept.Loss, kept.EigenvalueFloor = nil, nil
			case 1:
				kept.Loss, kept.EigenvalueFloor = new(summarize.Loss), nil
			}
			r.Cells = append(r.Cells, c)
		}
		for _, section := range NewPage("", r).Sections {
			for _, f := range section.Figures {
				checkFinite(t, f)
			}
		}
	})
}

func TestAnyGraphCanBeDrawn(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		g := graphtest.Any(12).Draw(r, "graph")
		_, groups, err := summarize.Graph(t.Context(), summarize.SDSumm{}, g, rapid.IntRange(1, g.NumNodes()).Draw(r, "size"), 0)
		if err != nil {
			r.Fatal(err)
		}
		f, err := Drawing(t.Context(), g, groups)
		if err != nil {
			r.Fatal(err)
		}
		checkFinite(r, *f)
	})
	if _, err := Drawing(t.Context(), graphtest.Edges(maxDrawnNodes+1), graph.Partition{}); err == nil {
		t.Error("drew a graph beyond the limit")
	}
}

func TestAPathIsLaidOutStraight(t *testing.T) {
	places, err := layOut(t.Context(), graphtest.Edges(5, 0, 1, 1, 2, 2, 3, 3, 4))
	if length := r2.Norm(r2.Sub(places[0], places[4])); err != nil || math.Abs(length-4) > 0.1 {
		t.Errorf("its ends are %v apart: %v", length, err)
	}
}
