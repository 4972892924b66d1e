package experiment

import (
	"flag"
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/dataset"
)

// DeclareInput declares the settings that say how to read a data set. Like
// those of [Settings], each is both a flag and a key of a sweep.
func DeclareInput(f *flag.FlagSet, options *dataset.Options) {
	columns := &options.Columns
	f.StringVar(&options.Labels, "labels", "", "read classes from `FILE`, a table of graph ids and labels")
	f.StringVar(&options.Nodes, "nodes", "", "read node labels, attributes and isolated nodes from the table in `FILE`")
	f.StringVar(&columns.Graph, "graph-column", "", "take graph ids from the column `NAME`")
	f.StringVar(&columns.Source, "source-column", "", "take one end of each edge from the column `NAME`")
	f.StringVar(&columns.Target, "target-column", "", "take the other end from the column `NAME`")
	f.StringVar(&columns.Weight, "weight-column", "", "take weights from the column or key `NAME`, or none")
	f.StringVar(&columns.Label, "label-column", "", "take classes from the column or key `NAME`")
	f.StringVar(&columns.Node, "node-column", "", "take node ids from the column `NAME` of --nodes")
	f.Func("node-label-column", "take node labels from the columns or keys in `LIST`, or none", appendWords(&columns.NodeLabels))
	f.Func("attribute-columns", "take node attributes from the columns or keys in `LIST`, or none", appendWords(&columns.Attributes))

	var formats []string
	for _, format := range dataset.Formats() {
		formats = append(formats, string(format))
	}
	f.Func("format", "read DATA as `FORMAT`: "+strings.Join(formats, ", "), func(word string) error {
		if options.Format = dataset.Format(strings.ToLower(word)); !slices.Contains(formats, string(options.Format)) {
			return fmt.Errorf("choose from %s", strings.Join(formats, ", "))
		}
		return nil
	})
}

func appendWords(to *[]string) func(string) error {
	return func(text string) error {
		given := words()
		err := given.Set(text)
		*to = append(*to, given.values...)
		return err
	}
}
