// Command paper rebuilds Tables 3 and 4 and the timings of Figure 2 of Zhou et
// al., "Graph Summarization for Preserving Spectral Characteristics", as Markdown.
//
//	go run ./tools/paper [-sets LIST] [-methods LIST] FOLDER
//
// FOLDER holds TU sets as zips or folders. Sets that it lacks are left out.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/features"
)

func main() {
	log.SetFlags(0)
	sets := flag.String("sets", "MUTAG,PTC_MR,ENZYMES,PROTEINS,IMDB-BINARY,IMDB-MULTI,REDDIT-BINARY,REDDIT-MULTI-5K", "the data sets")
	methods := flag.String("methods", "mgc,sgc,spectral,graphzoom,lv-neighborhoods,lv-edges,sdsumm,refine,random", "the summarizers")
	if flag.Parse(); flag.NArg() != 1 {
		log.Fatal("usage: paper [-sets LIST] [-methods LIST] FOLDER")
	}
	var summarizers []experiment.Summarizer
	for method := range strings.SplitSeq(*methods, ",") {
		summarizers = append(summarizers, experiment.Summarizer{Method: method})
	}
	var results []*experiment.Comparison
	for set := range strings.SplitSeq(*sets, ",") {
		paths := []string{filepath.Join(flag.Arg(0), set), filepath.Join(flag.Arg(0), set+".zip")}
		found := slices.IndexFunc(paths, func(path string) bool { _, err := os.Stat(path); return err == nil })
		if found < 0 {
			log.Printf("%s is not in %s", set, flag.Arg(0))
			continue
		}
		result, err := compare(context.Background(), paths[found], summarizers)
		if err != nil {
			log.Fatal(err)
		}
		log.Printf("%s took %.0f s", set, result.Seconds[experiment.StageTotal])
		results = append(results, result)
	}
	if results == nil {
		log.Fatal("no data set was found")
	}
	printTables(results)
}

// compare runs the protocol of the authors' program, which takes 250 times.
func compare(ctx context.Context, path string, summarizers []experiment.Summarizer) (*experiment.Comparison, error) {
	data, err := dataset.Load(ctx, path, dataset.Options{})
	if err != nil {
		return nil, err
	}
	heat := features.Heat{Times: features.Times{Min: 0.01, Max: 100, Count: 250}}
	pipeline := experiment.Pipeline{Features: features.Extractor{Descriptors: features.Descriptors{heat}}}
	return experiment.Compare(ctx, data, summarizers, pipeline, cv.Plan{Protocol: cv.Paper}, nil)
}

// A figure is one table: a number for each method on each set.
type figure struct {
	title, format string
	of            func(experiment.SummaryResult) float64
	original      func(*experiment.Comparison) float64 // nil if the originals have none
}

func printTables(results []*experiment.Comparison) {
	type summary = experiment.SummaryResult
	for _, f := range []figure{
		{"Table 3: eigenvalue loss", "%.3f", func(s summary) float64 { return *s.Loss.Eigenvalue }, nil},
		// The paper's moment loss also averages in order 0, the number of nodes.
		{"Table 3: moment loss, with order 0", "%.3f", func(s summary) float64 {
			return (float64(s.Nodes.Before-s.Nodes.After)/float64(s.Shrunk) + 4*s.Loss.Moment) / 5
		}, nil},
		{"Table 3: heat loss", "%.3f", func(s summary) float64 { return s.Loss.Heat }, nil},
		{"Table 4: accuracy, %", "%.2f", func(s summary) float64 { return 100 * s.Accuracy },
			func(c *experiment.Comparison) float64 { return 100 * c.Original.Accuracy }},
		{"Figure 2: seconds to summarize", "%.3f", func(s summary) float64 { return s.SummarizeSeconds }, nil},
	} {
		f.print(results)
	}
}

func (f figure) print(results []*experiment.Comparison) {
	row := func(name string, cell func(*experiment.Comparison) string) {
		fmt.Print("| ", name)
		for _, result := range results {
			fmt.Print(" | ", cell(result))
		}
		fmt.Println(" |")
	}
	fmt.Printf("### %s\n\n", f.title)
	row("Method", func(c *experiment.Comparison) string { return c.Dataset })
	row("---", func(*experiment.Comparison) string { return "---:" })
	if f.original != nil {
		row("original", func(c *experiment.Comparison) string { return fmt.Sprintf(f.format, f.original(c)) })
	}
	for i, s := range results[0].Summaries {
		row(s.Method, func(c *experiment.Comparison) string { return fmt.Sprintf(f.format, f.of(c.Summaries[i])) })
	}
	fmt.Println()
}
