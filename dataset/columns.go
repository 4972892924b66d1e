package dataset

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// Columns names the columns of tables, and the keys of formats such as GraphML,
// where their usual names will not do. Each is a name, in any letter case, or
// "none"; a table's column may also be given by its position, from 1.
type Columns struct {
	Graph  string // graph ids, in the tables of edges, nodes and labels
	Source string
	Target string
	Weight string // "none" ignores the weights of any format
	Label  string // each graph's class
	Node   string // node ids, in the table of nodes

	NodeLabels []string // together they make a node's one label
	Attributes []string // by default, all other columns of numbers
}

var (
	weightColumn    = table.Column{Role: "weights", Flag: "--weight-column", Usual: strings.Fields("weight weights edgeweight edgeweights w")}
	nodeColumn      = table.Column{Role: "node ids", Flag: "--node-column", Usual: strings.Fields("node nodeid vertex vertexid id nodename name")}
	nodeLabelColumn = table.Column{Role: "node labels", Flag: "--node-label-column", Usual: strings.Fields("nodelabel nodelabels label labels nodetype type element atom atomtype symbol kind")}
	attributeColumn = table.Column{Role: "attributes", Flag: "--attribute-columns"}
)

// The names under which the writers keep what other programs have no place for.
const (
	graphIDKey     = "graph_id"
	nodeNameKey    = "node_name"
	nodeLabelKey   = "node_label"
	nodeSizeKey    = "original_nodes"
	labelCountsKey = "label_counts" // a JSON object from label to count
)

func (c Columns) graph() table.Column  { return table.Graph.Named(c.Graph) }
func (c Columns) class() table.Column  { return table.Class.Named(c.Label) }
func (c Columns) source() table.Column { return table.Source.Named(c.Source) }
func (c Columns) target() table.Column { return table.Target.Named(c.Target) }
func (c Columns) weight() table.Column { return weightColumn.Named(c.Weight) }
func (c Columns) node() table.Column   { return nodeColumn.Named(c.Node) }

// key is the graph column of a table of labels or nodes, which need not share the name
// that it has in the table of edges.
func (c Columns) key(key table.Column) table.Column {
	if c.Graph != "" && c.Graph != table.None {
		key.Usual = slices.Concat([]string{table.Fold(c.Graph)}, key.Usual)
	}
	return key
}

// use records that a column was found.
func (l *loader) use(c table.Column) {
	if c.Given != "" {
		l.flagsUsed.LoadOrStore(c.Flag+"="+c.Given, true)
	}
}

// index is [table.Column.Index] for keys, which only some files or edges may have.
func (l *loader) index(c table.Column, names []string) int {
	i := c.Index(names)
	if i >= 0 {
		l.use(c)
	}
	return i
}

// checkFlagsUsed makes sure that no name that the user gave was mistyped.
func (l *loader) checkFlagsUsed() error {
	columns := []table.Column{l.Columns.weight(), l.Columns.class()}
	for _, name := range l.Columns.NodeLabels {
		columns = append(columns, nodeLabelColumn.Named(name))
	}
	for _, name := range l.Columns.Attributes {
		columns = append(columns, attributeColumn.Named(name))
	}
	for _, c := range columns {
		if _, used := l.flagsUsed.Load(c.Flag + "=" + c.Given); !used && c.Given != "" && c.Given != table.None {
			return fmt.Errorf("%s names %s, and the input has no such column or key", c.Flag, text.Quote(c.Given))
		}
	}
	return nil
}

// A nodeLayout says which columns describe a node. An absent one is -1.
type nodeLayout struct {
	name, size, counts int
	labels, attributes []int
	attributeNames     []string
	unused             []string
}

// nodeLayout gives a role to each of names that is not "".
func (l *loader) nodeLayout(names []string, numeric func(column int) bool) nodeLayout {
	free := slices.Clone(names)
	take := func(c table.Column) int {
		i := l.index(c, free)
		if i >= 0 {
			free[i] = ""
		}
		return i
	}
	takeAll := func(c table.Column, given []string) (columns []int) {
		for _, name := range given {
			if i := take(c.Named(name)); i >= 0 {
				columns = append(columns, i)
				continue
			}
			for _, i := range numberedLike(free, name) { // a list that was spread over columns
				l.use(c.Named(name))
				columns, free[i] = append(columns, i), ""
			}
		}
		return columns
	}
	layout := nodeLayout{
		name:       take(table.Column{Given: nodeNameKey}),
		size:       take(table.Column{Given: nodeSizeKey}),
		counts:     take(table.Column{Given: labelCountsKey}),
		labels:     takeAll(nodeLabelColumn, l.Columns.NodeLabels),
		attributes: takeAll(attributeColumn, l.Columns.Attributes),
	}
	if len(l.Columns.NodeLabels) > 0 {
		layout.counts = -1
	}
	for _, name := range nodeLabelColumn.Usual {
		if len(l.Columns.NodeLabels) == 0 && layout.labels == nil {
			layout.labels = takeAll(nodeLabelColumn, []string{name})
		}
	}
	for i, name := range free {
		if name != "" && len(l.Columns.Attributes) == 0 && numeric(i) && !table.MayHoldClasses(name, l.Columns.Label) {
			layout.attributes = append(layout.attributes, i)
		} else if name != "" && len(l.Columns.Attributes) == 0 {
			layout.unused = append(layout.unused, name)
		}
	}
	if len(l.Columns.Attributes) == 0 { // so that the order of the columns does not matter
		slices.SortFunc(layout.attributes, func(a, b int) int { return compareNaturally(strings.ToLower(names[a]), strings.ToLower(names[b])) })
	}
	for _, i := range layout.attributes {
		layout.attributeNames = append(layout.attributeNames, strings.Clone(table.Fold(names[i]))) // lest it keep the text of the file
	}
	return layout
}

// numberedLike returns the positions of the names that are stem and a number, in natural order.
func numberedLike(names []string, stem string) (columns []int) {
	for i, name := range names {
		if name != "" && name[len(name)-1]-'0' <= 9 && strings.TrimRight(table.Fold(name), "0123456789") == table.Fold(stem) {
			columns = append(columns, i)
		}
	}
	slices.SortFunc(columns, func(a, b int) int { return compareNaturally(table.Fold(names[a]), table.Fold(names[b])) })
	return columns
}

// describe gives the batch's latest node what its cells hold.
func (layout *nodeLayout) describe(b *batch, cell func(column int) (string, error), number func(column int) (float64, error)) (err error) {
	get := func(column int) (value string) {
		if column >= 0 && err == nil {
			value, err = cell(column)
		}
		return value
	}
	if layout.name >= 0 {
		b.aliases = append(b.aliases, get(layout.name))
	}
	if layout.labels != nil {
		label := get(layout.labels[0])
		for _, column := range layout.labels[1:] {
			label += "," + get(column)
		}
		b.addLabel(strings.TrimRight(label, ","))
	}
	size, counts := get(layout.size), get(layout.counts)
	if err != nil {
		return err
	}
	if layout.size >= 0 {
		n, err := text.Whole(size)
		if size == "" {
			n = 1
		} else if err != nil || n < 1 || n > graph.MaxNodes {
			return fmt.Errorf("%s is %s, and must be a count from 1 to %d", nodeSizeKey, text.Quote(size), graph.MaxNodes)
		}
		b.sizes = append(b.sizes, int32(n))
	}
	if layout.counts >= 0 {
		var tally map[string]int
		if counts != "" && json.Unmarshal([]byte(counts), &tally) != nil {
			return fmt.Errorf(`%s is %s, and must be like {"C":2,"O":1}`, labelCountsKey, text.Quote(counts))
		}
		var list []graph.LabelCount
		for _, label := range slices.Sorted(maps.Keys(tally)) {
			list = append(list, graph.LabelCount{Label: label, Count: tally[label]})
		}
		b.tallies = append(b.tallies, list)
	}
	b.attributeNames = layout.attributeNames
	for _, column := range layout.attributes {
		x, err := number(column)
		if err != nil {
			return err
		}
		b.attributes = append(b.attributes, x)
	}
	return nil
}
