package experiment

import (
	"flag"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/text"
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
	help, set := text.Choice(&options.Format, dataset.Formats(), "read DATA as `FORMAT`")
	f.Func("format", help, set)
}

func appendWords(to *[]string) func(string) error {
	return func(list string) error {
		given := words()
		err := given.Set(list)
		*to = append(*to, given.values...)
		return err
	}
}
