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

// tasks are inputs that differ in their classes.
var tasks = []string{"small", "30-classes", "9-to-1", "labelled"}

// cell gives the seconds of a command line, those of the library on the same work,
// and the peak MB. A failure is a result too: a refusal, or the limit on time.
func (b *bench) cell(line string) string {
	b.clearOutput()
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

// clearOutput removes the files named x, so that no run pays for replacing another's.
func (b *bench) clearOutput() {
	paths, _ := filepath.Glob(filepath.Join(b.scratch, "x.*"))
	for _, path := range paths {
		os.Remove(path)
	}
}

// matrix prints a cell for each row and input. In line, ROW and INPUT stand for them.
func (b *bench) matrix(rows, inputs []string, line string) error {
	if err := b.need(inputs...); err != nil {
		return err
	}
	fmt.Printf("`heatprint %s`:\n\n", line)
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
	const line = "features INPUT --features=ROW --output=x.npy"
	ofNodes := []string{"labels", "attributes", "prop"} // which need what only one input has
	names := slices.DeleteFunc(slices.Concat(features.Names(), features.KernelNames()), func(name string) bool { return slices.Contains(ofNodes, name) })
	return cmp.Or(b.matrix(names, shapes, line), b.matrix(ofNodes, []string{"labelled"}, line))
}

func (b *bench) classifiers() error {
	rows := []string{"--classifier=svm", "--scale=true", "--classifier=forest", "--features=wl-oa", "--features=auto"}
	return b.matrix(rows, append(tasks, "many"), "evaluate INPUT --protocol=flat ROW")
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
func (b *bench) list(lines ...string) {
	printHeader("heatprint", "Seconds / library / MB")
	for _, line := range lines {
		printRow("`"+line+"`", b.cell(line))
	}
}

func (b *bench) commands() error {
	if err := cmp.Or(
		b.matrix([]string{"compare", "evaluate", "summarize --method=sdsumm"}, tasks, "ROW INPUT"),
		b.matrix([]string{"heat", "auto"}, tasks, "train INPUT --features=ROW --output=INPUT.ROW"),
		b.need("many", "few-cells.toml", "many-cells.toml"),
		b.matrix([]string{"heat", "auto"}, []string{"small", "many"}, "predict small.ROW INPUT"),
	); err != nil {
		return err
	}
	b.list("generate er --graphs=300 --output=er-300", "generate er --graphs=10000 --output=er-10000",
		"sweep few-cells.toml --output=few", "report few",
		"sweep many-cells.toml --output=cells", "sweep many-cells.toml --output=cells", "report cells")
	return nil
}

func (b *bench) scale() error {
	if err := b.need("ba-100k.edges", "ba-1M.edges", "200k", "20k"); err != nil {
		return err
	}
	printHeader("heatprint", "Seconds", "MB")
	for _, line := range []string{
		"summarize ba-100k.edges --no-loss", "summarize ba-1M.edges --no-loss", "summarize ba-1M.edges",
		"summarize ba-100k.edges --no-loss --method refine", "summarize ba-1M.edges --no-loss --method refine",
		"features 200k -o x.csv", "evaluate 20k --protocol flat",
	} {
		m, err := b.heatprint(line)
		if err != nil {
			return err
		}
		printRow("`"+line+"`", seconds(m.seconds), megabytes(m))
	}
	return nil
}
