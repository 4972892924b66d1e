package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A weightFinder finds the weights among edges' properties. It remembers the
// latest keys, which nearly all edges share.
type weightFinder struct {
	keys     []string
	position int
}

// weight returns an edge's weight, which is 1 if it has none.
func (f *weightFinder) weight(l *loader, p *properties) (float64, error) {
	if len(p.keys) == 0 {
		return 1, nil
	}
	if !slices.Equal(p.keys, f.keys) {
		f.keys, f.position = append(f.keys[:0], p.keys...), l.index(l.Columns.weight(), p.keys)
	}
	i := f.position
	if i < 0 {
		return 1, nil
	}
	weight, err := text.Float(strings.TrimSpace(p.values[i]))
	if err != nil {
		return 0, fmt.Errorf("the weight %w", err)
	}
	return weight, nil
}

// A document collects one graph of a format in which graphs, nodes and edges
// have properties: GraphML, GEXF, GML, DOT and JSON.
type document struct {
	*loader
	batch    *batch
	line     int
	id       string
	data     properties
	directed bool
	closed   bool // edges may only join nodes that the file declares

	columns map[string]map[int]string // of each key, the value at each node that has one
	unused  string                    // a number on the edges that is not their weight
	weights weightFinder
}

func (in *input) newDocument(line int) *document {
	return &document{loader: in.loader, batch: &batch{file: in.file.name}, line: line, columns: map[string]map[int]string{}}
}

func (d *document) key(name string) (key, error) {
	if name == "" {
		return 0, errors.New("the id of a node is missing")
	}
	return d.batch.keyOf(name, text.Name)
}

func (d *document) addNode(name string, line int, data *properties) error {
	k, err := d.key(name)
	d.batch.addNode(k, line)
	d.setNode(len(d.batch.nodes)-1, data)
	return text.OnLine(line, err)
}

// setNode gives properties to the node that was declared at a position.
func (d *document) setNode(position int, data *properties) {
	for i, key := range data.keys {
		d.set(position, key, data.values[i])
	}
}

func (d *document) set(position int, key, value string) {
	if d.columns[key] == nil {
		d.columns[key] = map[int]string{}
	}
	d.columns[key][position] = value
}

func (d *document) addEdge(source, target string, line int, data *properties) error {
	u, errU := d.key(source)
	v, errV := d.key(target)
	weight, err := d.weights.weight(d.loader, data)
	if errU != nil || errV != nil {
		err = errors.New("an edge needs a source and a target, in UTF-8")
	}
	if err == nil {
		err = d.batch.addEdge(u, v, weight, line)
	}
	if d.batch.edgeCount() == 1 && d.Columns.Weight == "" && d.Columns.weight().Index(data.keys) < 0 {
		for i, key := range data.keys {
			if folded := table.Fold(key); text.IsNumber(data.values[i]) && folded != "id" && folded != "key" && !strings.Contains(folded, "label") {
				d.unused = key
			}
		}
	}
	return text.OnLine(line, err)
}

// finish adds the document's graph to the input's.
func (d *document) finish(in *input) error {
	names := slices.Sorted(maps.Keys(d.columns))
	layout := d.nodeLayout(names, func(column int) bool {
		values := d.columns[names[column]]
		for _, value := range values {
			if !text.IsNumber(value) {
				return false
			}
		}
		return len(values) == len(d.batch.nodes) && !table.RowNumbers.In(names[column:column+1])
	})
	for i := range d.batch.nodes {
		err := layout.describe(d.batch,
			func(column int) (string, error) { return text.Name([]byte(d.columns[names[column]][i])) },
			func(column int) (float64, error) {
				x, err := text.Float(d.columns[names[column]][i])
				if err != nil {
					return 0, fmt.Errorf("attribute %s: %w", text.Quote(names[column]), err)
				}
				return x, nil
			})
		if err != nil {
			return text.OnLine(d.batch.nodeLines.line(i), err)
		}
	}
	if err := d.batch.pack(); err != nil {
		return err
	}
	draft := newDraft(d.batch, d.line, 0, 0)
	if d.closed && draft.lists != nil {
		draft.lists[0].complete = "the list of nodes"
	}
	draft.id = strings.Clone(cmp.Or(d.data.get(graphIDKey), d.id)) // lest it keep the text of the file
	if i := d.index(d.Columns.class(), d.data.keys); i >= 0 {
		draft.label = strings.Clone(text.Plain(d.data.values[i]))
	}
	if d.directed {
		in.notice("the input has directed graphs; the directions of edges are ignored")
	}
	if d.unused != "" {
		in.notice(fmt.Sprintf("the edges have %s, which is not used; if it is their weight, give --weight-column", text.Quote(d.unused)))
	}
	in.drafts = append(in.drafts, draft)
	return nil
}

// nameByFile drops the id of a file's only graph, which programs set to G or the like.
func (in *input) nameByFile(d *document) {
	if len(in.drafts) == 1 && d.data.get(graphIDKey) == "" {
		in.drafts[0].id = ""
	}
}
