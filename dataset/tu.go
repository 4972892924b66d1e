package dataset

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// The parts of a TU set, by what follows NAME_ in their names. The last three
// are heatprint's own, for what the format cannot hold.
const (
	tuEdges       = "A.txt"
	tuIndicator   = "graph_indicator.txt"
	tuGraphLabels = "graph_labels.txt"
	tuNodeLabels  = "node_labels.txt"
	tuAttributes  = "node_attributes.txt"
	tuWeights     = "edge_weights.txt"
	tuGraphTable  = "graphs.csv"
	tuNodeTable   = "nodes.csv"
)

var tuParts = []string{tuEdges, tuIndicator, tuGraphLabels, tuNodeLabels, tuAttributes, tuWeights, tuGraphTable, tuNodeTable}

type tuFiles struct {
	name  string
	parts map[string]*file
}

func (t *tuFiles) edges() *file { return t.parts[tuEdges] }

// cutPart returns what precedes _part in a file's path, in any letter case.
func cutPart(f *file, part string) (prefix string, ok bool) {
	stem, extension := text.SplitExtension(f.path)
	end := len(stem) + len(extension) - len(part) - 1
	if end < 1 || end > len(stem) || !strings.EqualFold(stem[end:]+extension, "_"+part) {
		return "", false
	}
	return stem[:end], true
}

func tuPrefix(f *file) (string, bool) { return cutPart(f, tuEdges) }

func isTUPart(f *file) bool {
	_, indicator := cutPart(f, tuIndicator)
	_, labels := cutPart(f, tuGraphLabels)
	return indicator || labels
}

// findTU returns the TU sets among files.
func findTU(files []*file) (sets []*tuFiles) {
	for _, f := range files {
		prefix, ok := cutPart(f, tuIndicator)
		if !ok {
			continue
		}
		set := &tuFiles{path.Base(prefix), map[string]*file{}}
		for _, other := range files {
			for _, part := range tuParts {
				if before, ok := cutPart(other, part); ok && strings.EqualFold(before, prefix) && set.parts[part] == nil {
					set.parts[part] = other
				}
			}
		}
		if set.edges() != nil && set.parts[tuIndicator] == f {
			sets = append(sets, set)
		}
	}
	return sets
}

// A tuSet holds the files of a TU set, each parsed by itself.
type tuSet struct {
	edges                   []tuColumn[int32]
	indicator               tuColumn[int32]
	graphLabels, nodeLabels tuColumn[string]
	attributes, weights     tuColumn[float64]
}

func (l *loader) readTU(files *tuFiles) ([]*draft, error) {
	var set tuSet
	part := func(name string, unwanted ...string) *file {
		if slices.Contains(unwanted, table.None) {
			return nil
		}
		return files.parts[name]
	}
	tasks := []func() error{
		func() (err error) {
			quick, parse := tuWholes(2)
			set.edges, err = readTUBlocks(l, part(tuEdges), quick, parse)
			return err
		},
		func() error {
			return set.attributes.read(l, part(tuAttributes, l.Columns.Attributes...), nil, tuFloats)
		},
		func() error { return set.weights.read(l, part(tuWeights, l.Columns.Weight), nil, tuFloats) },
		func() error {
			quick, parse := tuWholes(1)
			return set.indicator.read(l, part(tuIndicator), quick, parse)
		},
		func() error { return set.nodeLabels.read(l, part(tuNodeLabels, l.Columns.NodeLabels...), nil, tuLabel) },
		func() error { return set.graphLabels.read(l, part(tuGraphLabels), nil, tuLabel) },
	}
	if err := parallel.For(l.ctx, len(tasks), func(i int) error { return tasks[i]() }); err != nil {
		return nil, err
	}
	drafts, err := set.drafts(l.ctx, files.edges().name)
	if err != nil {
		return nil, err
	}
	if f := files.parts[tuGraphTable]; f != nil {
		graphs, err := l.readKeyed(f, table.Key, table.Class)
		if err != nil {
			return nil, err
		}
		if len(graphs.IDs) != len(drafts) || len(slices.Compact(slices.Sorted(slices.Values(graphs.IDs)))) != len(drafts) {
			return nil, text.InFile(f.name, fmt.Errorf("the table needs a row with an id of its own for each of %s", text.Count(len(drafts), "graph")))
		}
		if i := firstDisagreement(set.graphLabels.values, graphs.Values); i >= 0 {
			return nil, text.InFile(set.graphLabels.file, text.Errorf(set.graphLabels.lines.line(i),
				"the classes here do not match those in %s, which has a row for each line, in order: if you changed one file, change or remove the other", path.Base(f.path)))
		}
		for i, d := range drafts {
			d.id, d.label = graphs.IDs[i], graphs.Values[i]
		}
	}
	if f := files.parts[tuNodeTable]; f != nil {
		return l.attachNodes(drafts, f, new(Dataset))
	}
	return drafts, nil
}

// firstDisagreement returns the first position that shows that codes do not
// stand for names one to one, or -1.
func firstDisagreement(codes, names []string) int {
	nameOf, codeOf := map[string]string{}, map[string]string{}
	for i, code := range codes {
		name, named := nameOf[code]
		if _, coded := codeOf[names[i]]; named != coded || named && name != names[i] {
			return i
		}
		nameOf[code], codeOf[names[i]] = names[i], code
	}
	return -1
}
