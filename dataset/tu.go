package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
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

// A tuColumn holds a file that has a line for each edge, node or graph.
type tuColumn[T any] struct {
	file   string
	values []T
	width  int // values on a line
	lines  lineIndex
}

func (c *tuColumn[T]) count() int { return len(c.values) / max(c.width, 1) }

// checkCount makes sure that a column that is present has want lines.
func (c *tuColumn[T]) checkCount(want int, of string) error {
	have := c.count()
	if c.file == "" || have == want {
		return nil
	}
	line := 1
	if have > 0 {
		line = c.lines.line(min(have-1, want))
	}
	return text.InFile(c.file, text.Errorf(line, "the file has %s, and the set has %s", text.Count(have, "line"), text.Count(want, of)))
}

// tuLine appends the values on a line.
type tuLine[T any] func(values []T, line []byte) ([]T, error)

// readTUBlocks parses a file whose lines all have equally many values. If quick
// is not nil, it may parse a whole block.
func readTUBlocks[T any](l *loader, f *file, quick func(text.Block) []T, parse tuLine[T]) (blocks []tuColumn[T], err error) {
	err = l.read(f, func(s *text.Splitter) error {
		blocks, err = text.MapBlocks(l.ctx, s, func(block text.Block) (c tuColumn[T], err error) {
			if quick != nil {
				if c.values = quick(block); c.values != nil {
					c.width, c.lines = len(c.values)/block.Count, lineIndex{{0, block.First, 1}}
					return c, nil
				}
			}
			for number, line := range block.Lines() {
				before := len(c.values)
				c.lines.add(c.count(), number)
				if c.values, err = parse(c.values, line); err != nil {
					return c, text.OnLine(number, err)
				}
				if before == 0 {
					c.width, c.values = len(c.values), slices.Grow(c.values, min(len(c.values)*block.Count, len(block.Text)))
				} else if len(c.values)-before != c.width {
					return c, unevenLine(number, len(c.values)-before, c.width)
				}
			}
			return c, nil
		})
		return err
	})
	return blocks, err
}

func unevenLine(line, have, want int) error {
	return text.Errorf(line, "the line has %s, and those above have %d", text.Count(have, "value"), want)
}

// read fills the column from f, unless that is nil.
func (c *tuColumn[T]) read(l *loader, f *file, quick func(text.Block) []T, parse tuLine[T]) error {
	if f == nil {
		return nil
	}
	blocks, err := readTUBlocks(l, f, quick, parse)
	total := 0
	for _, block := range blocks {
		total += len(block.values)
	}
	c.file, c.values = f.name, make([]T, 0, total)
	for _, block := range blocks {
		if c.width = cmp.Or(c.width, block.width); block.width != c.width && block.width != 0 {
			return text.InFile(f.name, unevenLine(block.lines[0].line, block.width, c.width))
		}
		for _, run := range block.lines {
			c.lines = append(c.lines, lineRun{c.count() + run.item, run.line, run.step})
		}
		c.values = append(c.values, block.values...)
	}
	return err
}

// tuFields yields the values on a line, which commas or spaces separate.
func tuFields(line []byte) func(yield func([]byte) bool) {
	return func(yield func([]byte) bool) {
		start := 0
		for i := 0; i <= len(line); i++ {
			if i == len(line) || line[i] == ',' || line[i] == ' ' || line[i] == '\t' {
				if i > start && !yield(line[start:i]) {
					return
				}
				start = i + 1
			}
		}
	}
}

func tuWholes(width int) (quick func(text.Block) []int32, parse tuLine[int32]) {
	quick = func(block text.Block) []int32 { return block.Naturals(width, ',') }
	return quick, func(values []int32, line []byte) ([]int32, error) {
		before := len(values)
		for field := range tuFields(line) {
			n, err := text.Whole(field)
			if err != nil {
				return nil, err
			}
			if n != int(int32(n)) {
				return nil, fmt.Errorf("%d is out of range", n)
			}
			values = append(values, int32(n))
		}
		if len(values)-before != width {
			return nil, fmt.Errorf("the line should have %s, and is %s", text.Count(width, "number"), text.Quote(line))
		}
		return values, nil
	}
}

func tuFloats(values []float64, line []byte) ([]float64, error) {
	before := len(values)
	for field := range tuFields(line) {
		x, err := text.Float(field)
		if err != nil {
			return nil, err
		}
		values = append(values, x)
	}
	if len(values) == before {
		return nil, fmt.Errorf("%s is not a number", text.Quote(line))
	}
	return values, nil
}

// tuLabel takes a whole line as one label, less the padding of its values.
func tuLabel(labels []string, line []byte) ([]string, error) {
	if n, ok := text.Natural(line); ok {
		return append(labels, strconv.Itoa(n)), nil // allocates nothing below 100
	}
	fields := bytes.Split(line, []byte(","))
	for i := range fields {
		fields[i] = bytes.TrimSpace(fields[i])
	}
	label, err := text.Name(bytes.Join(fields, []byte(",")))
	return append(labels, label), err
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
		for i, d := range drafts {
			d.id, d.label = graphs.IDs[i], graphs.Values[i]
		}
	}
	if f := files.parts[tuNodeTable]; f != nil {
		return l.attachNodes(drafts, f, new(Dataset))
	}
	return drafts, nil
}
