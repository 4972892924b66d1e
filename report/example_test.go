package report_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/report"
)

func ExampleNewPage() {
	ctx := context.Background()
	comparison, err := experiment.Compare(ctx, dataset.Demo(), nil, experiment.Pipeline{}, cv.Plan{Folds: 2}, nil)
	if err != nil {
		log.Fatal(err)
	}
	results, err := comparison.Results(ctx) // or experiment.ReadResults, for a sweep
	if err != nil {
		log.Fatal(err)
	}
	page := report.NewPage("Halving the demo set", results)
	if err := page.WriteHTML(io.Discard); err != nil {
		log.Fatal(err)
	}
	for _, section := range page.Sections {
		fmt.Println(section.Heading, len(section.Figures), len(section.Tables))
	}
	// Output:
	// demo 0 0
	// Accuracy 5 0
	// Spectra 3 0
	// All accuracies 0 1
	// All losses 0 1
}

func ExampleTable_WriteMarkdown() {
	table := report.Table{Header: []string{"Class", "Graphs"}, Rows: [][]string{{"a|b", "12"}}}
	if err := table.WriteMarkdown(os.Stdout); err != nil {
		log.Fatal(err)
	}
	// Output:
	// | Class | Graphs |
	// | --- | ---: |
	// | a\|b | 12 |
}
