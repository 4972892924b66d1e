package main

import (
	"cmp"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/summarize"
)

// shapes are inputs that differ in the structure of their graphs.
var shapes = []string{"small", "many", "large", "dense", "trees", "stars", "grids", "weighted"}

// cell times a command line, and the library on the same work. A failure is a
// result too: it may be a refusal, or the limit on time.
func (b *bench) cell(line string) string {
	m, err := b.heatprint(line)
	library := 0.0
	if err == nil {
		library, err = b.api(line)
	}
	if err != nil {
		log.Print(err)
		return "failed"
	}
	return fmt.Sprintf("%.2f / %.2f / %s", m.seconds, library, megabytes(m))
}

// matrix prints a cell for each row and input. In line, ROW and INPUT stand for them.
func (b *bench) matrix(rows, inputs []string, line string) error {
	if err := b.need(inputs...); err != nil {
		return err
	}
	fmt.Printf("`heatprint %s`: seconds for the command / seconds in the library / peak MB.\n\n", line)
	printHeader(append([]string{"ROW"}, inputs...)...)
	for _, row := range rows {
		cells := []string{row}
		for _, input := range inputs {
			cells = append(cells, b.cell(strings.NewReplacer("ROW", row, "INPUT", input).Replace(line)))
		}
		printRow(cells...)
	}
	fmt.Println()
	return nil
}

func (b *bench) methods() error {
	return b.matrix(summarize.Names(), shapes, "summarize INPUT --no-loss --method=ROW")
}

func (b *bench) descriptors() error {
	// The generated graphs have no node labels or attributes to describe.
	names := slices.DeleteFunc(features.Names(), func(name string) bool { return name == "labels" || name == "attributes" })
	return b.matrix(append(names, "wl", "wl-oa", "sp"), shapes, "features INPUT --features=ROW --output=x.npy")
}

func (b *bench) classifiers() error {
	rows := []string{"--classifier=svm", "--scale=true", "--classifier=forest", "--features=wl-oa", "--features=auto"}
	return b.matrix(rows, []string{"small", "30-classes", "9-to-1", "many"}, "evaluate INPUT --protocol=flat ROW")
}

func (b *bench) formats() error {
	sets, one := []string{"small", "many"}, "ba-100k.edges"
	written := []string{"tu", "zip", "csv", "csv.gz", "graphml", "jsonl"}
	if err := b.matrix(written, sets, "convert INPUT --output=INPUT.ROW"); err != nil {
		return err
	}
	if err := b.need(one); err != nil {
		return err
	}
	spelt := []string{"gml", "gexf", "dot", "json", "mtx"}
	for source, extensions := range map[string][]string{"small": {"g6", "txt"}, "many": {"g6", "txt"}, one: spelt} {
		for _, extension := range extensions {
			if _, err := b.child("spell", source, source+"."+extension); err != nil {
				return err
			}
		}
	}
	return cmp.Or(
		b.matrix(append(written, "g6", "txt"), sets, "info INPUT.ROW"),
		b.matrix(spelt, []string{one}, "info INPUT.ROW"),
		b.matrix([]string{"csv", "tsv", "libsvm", "npy", "parquet"}, sets, "features INPUT --output=x.ROW"),
	)
}

// list times command lines, one after another.
func (b *bench) list(lines ...string) error {
	printHeader("heatprint", "Seconds", "MB")
	for _, line := range lines {
		m, err := b.heatprint(line)
		if err != nil {
			return err
		}
		printRow("`"+line+"`", seconds(m.seconds), megabytes(m))
	}
	return nil
}

func (b *bench) commands() error {
	const study = "datasets = [\"small\"]\nmethod = [\"none\", \"sdsumm\"]\nratio = [0.3, 0.5]\nseed = [0, 1]\n"
	if err := cmp.Or(
		b.matrix([]string{"compare", "evaluate"}, []string{"small", "30-classes", "9-to-1"}, "ROW INPUT"),
		b.matrix([]string{"heat", "auto"}, []string{"small", "30-classes", "9-to-1"}, "train INPUT --features=ROW --output=INPUT.ROW"),
		b.need("many"),
		os.WriteFile(filepath.Join(b.scratch, "study.toml"), []byte(study), 0o600),
	); err != nil {
		return err
	}
	return b.list("--version", "generate er,ba,ws --graphs 10000 --nodes 20:60 -o again", "info many",
		"predict small.heat many", "predict small.auto small", "predict small.auto many",
		"sweep study.toml -o study", "sweep study.toml -o study", "report study")
}

func (b *bench) scale() error {
	if err := b.need("ba-100k.edges", "ba-1M.edges", "200k", "20k"); err != nil {
		return err
	}
	return b.list(
		"summarize ba-100k.edges --no-loss", "summarize ba-1M.edges --no-loss", "summarize ba-1M.edges",
		"summarize ba-100k.edges --no-loss --method refine", "summarize ba-1M.edges --no-loss --method refine",
		"features 200k -o x.csv", "evaluate 20k --protocol flat")
}
