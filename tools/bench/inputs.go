package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/text"
)

// generated holds the arguments of heatprint generate for some inputs.
var generated = map[string]string{
	"small":          "er,ba,ws --graphs 300 --nodes 20:60",
	"many":           "er,ba,ws --graphs 10000 --nodes 20:60",
	"large":          "er,ba,ws --graphs 12 --nodes 1000:1500",
	"dense":          "er --graphs 300 --nodes 75 --degree 66.7",
	"trees":          "ba --graphs 300 --nodes 100:300 --degree 2",
	"grids":          "grid --graphs 300 --nodes 100:300",
	"20k":            "er,ba,ws,sbm --graphs 20000 --nodes 20:30",
	"200k":           "er,ba,ws,sbm --graphs 200000 --nodes 20:30",
	"2.5M-lines":     "er,ba --graphs 2500 --nodes 250",
	"25M-lines":      "er,ba --graphs 25000 --nodes 250",
	"torus-1M.edges": "torus --nodes 1000000 --shuffle",
	"ba-100k.edges":  "ba --nodes 100000 --degree 10 --shuffle",
	"ba-1M.edges":    "ba --nodes 1000000 --degree 10 --shuffle",
}

// A recipe adds the edges of one graph, and returns its class.
type recipe struct {
	graphs int
	add    func(b *graph.Builder, rng *rand.Rand) (class int)
}

// recipes make the inputs that generate cannot.
var recipes = map[string]recipe{
	"stars": {300, func(b *graph.Builder, rng *rand.Rand) int {
		for leaf := range 100 + rng.IntN(200) {
			b.AddEdge(0, 1+leaf)
		}
		return 0
	}},
	"weighted": {300, func(b *graph.Builder, rng *rand.Rand) int {
		for v := range 100 + rng.IntN(200) {
			for _, u := range rng.Perm(v)[:min(v, 3)] {
				b.AddWeightedEdge(u, v, 0.01+rng.ExpFloat64())
			}
		}
		return 0
	}},
	"labelled": {1000, func(b *graph.Builder, rng *rand.Rand) int {
		class := rng.IntN(2)
		for v := range addChordedRing(b, rng, 20) {
			attributes := make([]float64, 32)
			for i := range attributes {
				attributes[i] = rng.NormFloat64() + 0.05*float64(class)
			}
			b.AddLabel(v, strconv.Itoa(rng.IntN(40)))
			b.SetAttributes(v, attributes)
		}
		return class
	}},
	"30-classes": {1500, func(b *graph.Builder, rng *rand.Rand) int {
		class := rng.IntN(30)
		addChordedRing(b, rng, 10+2*class)
		return class
	}},
	"9-to-1": {1500, func(b *graph.Builder, rng *rand.Rand) int {
		class := rng.IntN(10) / 9
		addChordedRing(b, rng, 10+4*class)
		return class
	}},
}

func addChordedRing(b *graph.Builder, rng *rand.Rand, chords int) (nodes int) {
	n := 30 + rng.IntN(20)
	for v := range n {
		b.AddEdge(v, (v+1)%n)
	}
	for range chords {
		b.AddEdge(rng.IntN(n), rng.IntN(n))
	}
	return n
}

// studies are the sweeps, of 6 cells and of 1,000.
var studies = map[string]string{
	"few-cells.toml":  "datasets = 'small'\nmethod = ['none', 'sdsumm']\nratio = [0.3, 0.5]\nseed = [0, 1]\n",
	"many-cells.toml": "datasets = 'small'\nkernel = 'rbf'\ngamma = 100\nc = 10\nfolds = 2\nseed = [" + strings.Join(text.Numbered(0, 1000), ",") + "]\n",
}

// need makes the inputs of these names in the scratch folder, unless they are
// there. Other processes do that, since a child's peak memory starts from its parent's.
func (b *bench) need(names ...string) (err error) {
	for _, name := range names {
		if _, absent := os.Stat(filepath.Join(b.scratch, name)); absent == nil {
			continue
		}
		if arguments, known := generated[name]; known {
			_, err = b.heatprint("generate " + arguments + " -o " + name)
		} else if study, known := studies[name]; known {
			err = os.WriteFile(filepath.Join(b.scratch, name), []byte(study), 0o600)
		} else {
			_, err = b.child("make", name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// makeInput writes the set of a recipe.
func makeInput(args []string) error {
	r, known := recipes[args[0]]
	if !known {
		return fmt.Errorf("there is no input %q", args[0])
	}
	data := &dataset.Dataset{Name: args[0]}
	for i := range r.graphs {
		var b graph.Builder
		class := r.add(&b, seed.Rand(0, i))
		g, err := b.Build()
		if err != nil {
			return err
		}
		data.Graphs, data.IDs, data.Labels = append(data.Graphs, g), append(data.IDs, strconv.Itoa(i+1)), append(data.Labels, strconv.Itoa(class))
	}
	_, err := dataset.Write(context.Background(), args[0], data, dataset.WriteOptions{})
	return err
}
