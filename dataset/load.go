package dataset

import (
	"archive/zip"
	"context"
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// Options say how to read a data set. The zero value suits most files.
type Options struct {
	// Labels is the path of a table of graph ids and classes.
	Labels string

	// Nodes is the path of a table of nodes.
	Nodes string

	Format  Format
	Columns Columns

	// Progress, if not nil, is told how many bytes of a download have arrived.
	Progress func(done, total int)
}

// A Format is a file format for graphs.
type Format string

// Columns names columns.
type Columns struct{ Graph, Source, Label string }

// Load reads a TU folder or zip, or generates the set named "demo".
func Load(ctx context.Context, source string, options Options) (*Dataset, error) {
	if source == "demo" {
		return Demo(), nil
	}
	files := os.DirFS(source)
	if info, err := os.Stat(source); err != nil {
		return nil, text.InFile(source, err)
	} else if !info.IsDir() {
		archive, err := zip.OpenReader(source)
		if err != nil {
			return nil, text.InFile(source, err)
		}
		defer archive.Close()
		files = archive
	}
	found, _ := fs.Glob(files, "*_A.txt")
	deeper, _ := fs.Glob(files, "*/*_A.txt")
	if found = append(found, deeper...); len(found) == 0 {
		return nil, text.InFile(source, errors.New("no file is named NAME_A.txt"))
	}
	prefix := strings.TrimSuffix(found[0], "_A.txt")
	each := func(part string, visit func(string) error) error {
		f, err := files.Open(prefix + "_" + part + ".txt")
		if err != nil {
			if strings.HasPrefix(part, "node_") {
				return nil
			}
			return err
		}
		defer f.Close()
		return text.InFile(prefix+"_"+part+".txt", text.Split(f).EachLine(func(_ int, line []byte) error {
			return errors.Join(ctx.Err(), visit(string(line)))
		}))
	}
	d := &Dataset{Name: path.Base(prefix)}
	var builders []*graph.Builder
	var owner, local []int
	labelled, described := 0, 0
	err := errors.Join(
		each("graph_labels", func(line string) error {
			d.Labels, builders = append(d.Labels, line), append(builders, new(graph.Builder))
			return nil
		}),
		each("graph_indicator", func(line string) error {
			g, err := strconv.Atoi(line)
			if err != nil || g < 1 || g > len(builders) {
				return errors.New("no such graph")
			}
			owner, local = append(owner, g-1), append(local, builders[g-1].NumNodes())
			builders[g-1].Grow(builders[g-1].NumNodes() + 1)
			return nil
		}),
		each("A", func(line string) error {
			from, to, _ := strings.Cut(line, ",")
			u, _ := strconv.Atoi(strings.TrimSpace(from))
			v, _ := strconv.Atoi(strings.TrimSpace(to))
			if min(u, v) < 1 || max(u, v) > len(owner) || owner[u-1] != owner[v-1] {
				return errors.New("not two nodes of one graph")
			}
			builders[owner[u-1]].AddEdge(local[u-1], local[v-1])
			return nil
		}),
		each("node_labels", func(line string) error {
			if labelled++; labelled > len(owner) {
				return errors.New("more lines than nodes")
			}
			builders[owner[labelled-1]].AddLabel(local[labelled-1], line)
			return nil
		}),
		each("node_attributes", func(line string) error {
			if described++; described > len(owner) {
				return errors.New("more lines than nodes")
			}
			var values []float64
			for field := range strings.SplitSeq(line, ",") {
				x, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
				if err != nil {
					return err
				}
				values = append(values, x)
			}
			builders[owner[described-1]].SetAttributes(local[described-1], values)
			return nil
		}))
	if err != nil {
		return nil, err
	}
	d.IDs = text.Numbered(1, len(builders))
	for _, b := range builders {
		g, err := b.Build()
		if err != nil {
			return nil, text.InFile(source, err)
		}
		d.Graphs = append(d.Graphs, g)
	}
	return d, nil
}
