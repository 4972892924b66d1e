// Command heatprint classifies whole graphs, and measures what shrinking them costs.
package main

import (
	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
)

func main() {
	cli.Main(root)
}

func root(console *cli.Console) *cobra.Command {
	root := &cobra.Command{
		Use:   "heatprint",
		Short: "Classify whole graphs, and measure what shrinking them costs",
		Long: `heatprint classifies whole graphs, such as molecules, proteins and social threads.
It shrinks each graph while keeping its spectrum, turns graphs into heat traces
and other features, and cross-validates classifiers on them.

` + dataHelp,
		Example: `  heatprint compare demo
  heatprint features MUTAG.zip -o features.csv`,
	}
	root.AddCommand(
		compareCommand(console),
		evaluateCommand(console),
		trainCommand(console),
		predictCommand(console),
		cli.SweepCommand(console, nil),
		reportCommand(console),
		summarizeCommand(console),
		featuresCommand(console),
		infoCommand(console),
		convertCommand(console),
		generateCommand(console),
	)
	return root
}
