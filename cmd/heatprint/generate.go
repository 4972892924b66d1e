package main

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/dataset"
)

func generateCommand(console *cli.Console) *cobra.Command {
	var output graphOutput
	var generator dataset.Generator
	command := &cobra.Command{
		Use:   "generate MODEL[,MODEL...] [-o PATH]",
		Short: "Make random graphs",
		Long: `Makes seeded random graphs. The models are erdos-renyi (er), barabasi-albert (ba),
small-world (ws), block-model (sbm), grid and torus. Several models take turns,
and each is a class.

` + graphOutputHelp,
		Example: `  heatprint generate er,ba,ws --graphs 300 --nodes 20:60 -o toy.zip
  heatprint generate ba --nodes 1000000 --degree 10 -o huge.edges`,
		Args: cli.Arguments("MODEL"),
	}
	flags := command.Flags()
	output.register(command)
	flags.IntVar(&generator.Graphs, "graphs", 0, "make `N` graphs in all (default: one for each model)")
	nodes := flags.String("nodes", "100", "give each graph `N` nodes, or from MIN:MAX")
	degree := flags.Float64("degree", 4, "aim at this mean `DEGREE`, an even one for ba and ws")
	rewire := flags.Float64("rewire", 0.1, "move this `SHARE` of a small world's edges")
	blocks := flags.Int("blocks", 2, "give a block model `N` blocks")
	mixing := flags.Float64("mixing", 0.1, "put this `SHARE` of a block model's edges between blocks")
	flags.BoolVar(&generator.Shuffle, "shuffle", false, "number the nodes at random")
	flags.Uint64Var(&generator.Seed, "seed", 0, "fix all random choices by this `NUMBER`")

	modelsOf := func() []dataset.Model {
		return []dataset.Model{
			dataset.ErdosRenyi{Degree: *degree},
			dataset.BarabasiAlbert{Degree: *degree},
			dataset.SmallWorld{Degree: *degree, Rewire: *rewire},
			dataset.BlockModel{Degree: *degree, Blocks: *blocks, Mixing: *mixing},
			dataset.Grid{},
			dataset.Grid{Torus: true},
		}
	}
	var names []string
	for _, model := range modelsOf() {
		names = append(names, model.Name())
	}
	command.ValidArgsFunction = completeList(names)

	command.RunE = func(command *cobra.Command, args []string) error {
		models := modelsOf()
		long := map[string]string{"er": "erdos-renyi", "ba": "barabasi-albert", "ws": "small-world", "sbm": "block-model"}
		for name := range strings.SplitSeq(strings.ToLower(args[0]), ",") {
			i := slices.Index(names, cmp.Or(long[name], name))
			if i < 0 {
				return cli.Usagef("unknown model %q: choose from %s", name, strings.Join(names, ", "))
			}
			generator.Models = append(generator.Models, models[i])
		}
		if !flags.Changed("graphs") {
			generator.Graphs = len(generator.Models)
		}
		fewest, most, ranged := strings.Cut(*nodes, ":")
		var err error
		if generator.MinNodes, err = strconv.Atoi(fewest); err == nil && ranged {
			generator.MaxNodes, err = strconv.Atoi(most)
		}
		if err != nil {
			return cli.Usagef("--nodes must be like 100 or 20:60, not %q", *nodes)
		}
		if err := generator.Check(); err != nil {
			return cli.Usage(err)
		}
		generator.Progress = console.Bar("generate")
		data, err := dataset.Generate(command.Context(), generator)
		if err != nil {
			return err
		}
		return output.write(command.Context(), console, data)
	}
	return command
}
