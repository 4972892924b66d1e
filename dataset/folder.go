package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A fileSet says what each file of a source is for.
type fileSet struct {
	tu            *tuFiles
	graphs        []*file // if tu is nil
	labels, nodes *file   // perhaps nil
	notices       []string
}

// sort tells the files of graphs from the tables about them, and from the rest.
func (l *loader) sort(files []*file) (set fileSet, err error) {
	set.labels, set.nodes = fileAt(l.Labels), fileAt(l.Nodes)
	switch sets := findTU(files); {
	case l.Format != "" && l.Format != TU:
	case len(sets) == 1:
		set.tu = sets[0]
		if others := graphsOutside(set.tu, files); others != nil {
			set.notices = []string{fmt.Sprintf("read the TU set %s alone, and not %s", set.tu.edges().path, listPaths(others))}
		}
		return set, nil
	case len(sets) > 1:
		return set, fmt.Errorf("it holds %d TU sets, such as %s and %s: name the folder or the _A.txt file of one", len(sets), sets[0].edges().path, sets[1].edges().path)
	case l.Format == TU || slices.ContainsFunc(files, isTUPart):
		return set, errors.New("a TU set needs both NAME_A.txt and NAME_graph_indicator.txt")
	}
	var labels, nodes, others []*file
	for _, f := range files {
		_, known := formatOf(f.path)
		switch {
		case f.named:
			set.graphs = append(set.graphs, f)
		case sameFile(f, set.labels) || sameFile(f, set.nodes):
		case isTableOf(f, "nodes", "node_labels", "vertices"):
			nodes = append(nodes, f)
		case isTableOf(f, "labels", "target", "targets", "classes"):
			labels = append(labels, f)
		case known:
			set.graphs = append(set.graphs, f)
		default:
			others = append(others, f)
		}
	}
	if len(set.graphs) == 0 && l.Format != "" {
		set.graphs, others = others, nil
	}
	// Beside a table of edges, as DGL has it, graphs.csv lists the classes.
	if len(set.graphs) == 2 && isTableOf(set.graphs[0], "edges") && isTableOf(set.graphs[1], "graphs") {
		set.graphs, labels = set.graphs[:1], append(labels, set.graphs[1])
	}
	if len(set.graphs) == 0 {
		return set, errors.New("it holds no file with the extension of a graph format; if the files have others, give --format")
	}
	if len(others) > 0 {
		set.notices = append(set.notices, fmt.Sprintf("skipped %s of no known graph format: %s", text.Count(len(others), "file"), listPaths(others)))
	}
	if set.labels, err = onlyTable(set.labels, labels, "--labels"); err != nil {
		return set, err
	}
	set.nodes, err = onlyTable(set.nodes, nodes, "--nodes")
	return set, err
}

// graphsOutside returns the files of a graph format that are not in the folder of a TU set.
func graphsOutside(set *tuFiles, files []*file) (others []*file) {
	folder := path.Dir(set.edges().path)
	for _, f := range files {
		if _, known := formatOf(f.path); known && folder != "." && !strings.HasPrefix(f.path, folder+"/") {
			others = append(others, f)
		}
	}
	return others
}

func listPaths(files []*file) string {
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = f.path
	}
	return table.List(paths)
}

// onlyTable returns the table that the user gave, or else the one that was found.
func onlyTable(given *file, found []*file, flag string) (*file, error) {
	if given != nil || len(found) == 0 {
		return given, nil
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("it holds several tables of one kind (%s): choose one with %s", listPaths(found), flag)
	}
	return found[0], nil
}

// isTableOf reports whether f is a table with one of these names, perhaps after a prefix.
func isTableOf(f *file, names ...string) bool {
	stem, extension := f.stem(), f.extension()
	return slices.ContainsFunc(names, func(name string) bool {
		prefix, found := strings.CutSuffix(stem, name)
		if prefix == "" {
			return found && (extension == ".csv" || extension == ".tsv" || extension == ".txt")
		}
		return found && strings.ContainsAny(prefix[len(prefix)-1:], "_-. ") && !text.IsNumber(strings.Trim(prefix[max(len(prefix)-2, 0):], "_-. ")) &&
			(extension == ".csv" || extension == ".tsv")
	})
}

func sameFile(f, given *file) bool {
	return given != nil && strings.EqualFold(filepath.Base(f.name), given.path) && samePath(f.name, given.name)
}

// readFiles reads files of one or more graphs each, and gives every graph an id.
func (l *loader) readFiles(files []*file) (drafts []*draft, notices []string, err error) {
	inputs := make([]*input, len(files))
	err = parallel.For(l.ctx, len(files), func(i int) error {
		in := &input{loader: l, file: files[i], alone: len(files) == 1}
		inputs[i] = in
		return l.read(in.file, in.parse)
	})
	if err != nil {
		return nil, nil, err
	}
	var all input
	if err := settleDoubts(inputs); err != nil {
		return nil, nil, err
	}
	for _, in := range inputs {
		drafts = append(drafts, in.drafts...)
		all.notice(in.notices...)
	}
	labelByFolder(inputs)
	return drafts, all.notices, identify(inputs)
}

// labelByFolder takes the folder that a file is in as its class, if the files
// are all in subfolders, and these are not just the parts of a split.
func labelByFolder(inputs []*input) {
	splits := []string{"train", "training", "test", "testing", "val", "valid", "validation", "dev"}
	class := func(in *input) string { return text.Plain(path.Base(path.Dir(in.file.path))) }
	top := path.Dir(inputs[0].file.path)
	for _, in := range inputs {
		for top != "." && top != "/" && !strings.HasPrefix(in.file.path, top+"/") {
			top = path.Dir(top)
		}
	}
	inSubfolder := func(in *input) bool {
		return path.Dir(in.file.path) != top && !slices.Contains(splits, strings.ToLower(class(in)))
	}
	if !slices.ContainsFunc(inputs, func(in *input) bool { return inSubfolder(in) && class(in) != class(inputs[0]) }) {
		return
	}
	for _, in := range inputs {
		for _, d := range in.drafts {
			if d.label == "" && inSubfolder(in) {
				d.label = class(in)
			}
		}
	}
}

// identify makes the ids unique with as little of the files' paths as will do.
func identify(inputs []*input) error {
	for _, in := range inputs {
		seen := map[string]*draft{}
		for i, d := range in.drafts {
			if len(in.drafts) == 1 {
				break // it may go by its file's name
			}
			d.id = text.Plain(cmp.Or(d.id, strconv.Itoa(i)))
			if earlier := seen[d.id]; earlier != nil {
				return d.errorf("the graph on line %d has the id %s too", earlier.line, text.Quote(d.id))
			}
			seen[d.id] = d
		}
	}
	stem := func(name string) string {
		stem, _ := text.SplitExtension(name)
		return stem
	}
	schemes := []func(name, id string) string{
		func(name, id string) string { return cmp.Or(id, stem(path.Base(name))) },
		func(name, id string) string { return joinID(stem(path.Base(name)), id) },
		func(name, id string) string { return joinID(path.Base(path.Dir(name))+"/"+stem(path.Base(name)), id) },
		func(name, id string) string { return joinID(stem(name), id) },
		joinID,
	}
	for _, scheme := range schemes {
		var ids []string
		seen := map[string]bool{}
		for _, in := range inputs {
			for _, d := range in.drafts {
				id := text.Plain(strings.TrimPrefix(scheme(in.file.path, d.id), "./"))
				ids, seen[id] = append(ids, id), true
			}
		}
		if len(seen) == len(ids) {
			for _, in := range inputs {
				for _, d := range in.drafts {
					d.id, ids = ids[0], ids[1:]
				}
			}
			return nil
		}
	}
	return errors.New("two of its files have the same name")
}

func joinID(file, id string) string {
	if id == "" {
		return file
	}
	return file + "/" + id
}
