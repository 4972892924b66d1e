// Package dataset reads, writes and generates sets of labelled graphs.
//
// [Load] takes a file, a folder, a zip, the name of a TU set or "demo", and
// tells the format by itself. [Write] writes a set out again, and [Generate]
// makes random ones.
package dataset

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// A Dataset is a list of graphs, each with an id and perhaps a class.
type Dataset struct {
	Name   string
	Graphs []*graph.Graph // each has at least one node
	IDs    []string       // one for each graph, all different; nil means 1, 2 and so on

	// Labels holds each graph's class as the input spelt it. It is nil in an
	// unlabelled set, and a graph whose class is unknown has "".
	Labels []string

	// AttributeNames names the nodes' attributes in order, in lower case and
	// without punctuation. A format without names numbers them. It may be nil.
	AttributeNames []string

	// Repeats counts the edges that the input listed again in the same direction.
	Repeats int

	// Notices tells the user what loading did that they might not expect.
	Notices []string
}

// unnamed is what messages call a set without a name.
const unnamed = "unnamed"

// Checked returns a shallow copy of a set that was put together by hand, with a
// name and ids if it lacked them, or says why the set cannot be used.
func (d *Dataset) Checked() (*Dataset, error) {
	if d == nil || len(d.Graphs) == 0 {
		return nil, errors.New("the data set has no graphs")
	}
	whole := *d
	if whole.Name = cmp.Or(d.Name, unnamed); d.IDs == nil {
		whole.IDs = text.Numbered(1, len(d.Graphs))
	}
	if len(whole.IDs) != len(d.Graphs) || d.Labels != nil && len(d.Labels) != len(d.Graphs) {
		return nil, fmt.Errorf("the data set has %s, %s and %s",
			text.Count(len(d.Graphs), "graph"), text.Count(len(whole.IDs), "id"), text.Count(len(d.Labels), "label"))
	}
	if i := slices.IndexFunc(d.Graphs, func(g *graph.Graph) bool { return g == nil || g.NumNodes() == 0 }); i >= 0 {
		return nil, fmt.Errorf("graph %s has no nodes", text.Quote(whole.IDs[i]))
	}
	return &whole, nil
}

// An Error is a fault in an input file. It has the fields File, Line (0 if the
// fault is not on one line) and Err, the cause.
type Error = text.Error

// ErrUnlabelled is the error for work that needs classes, on graphs without them.
var ErrUnlabelled = errors.New("no class label")

// Classes returns the different labels, and for each graph the position of its
// own among them. They are in numeric order if all are numbers, and otherwise
// in the order of their text.
func (d *Dataset) Classes() (names []string, of []int, err error) {
	name := cmp.Or(d.Name, unnamed)
	if d.Labels == nil {
		return nil, nil, fmt.Errorf("the graphs of %s have %w: give a table of them with --labels, name their column with --label-column, or put each class in a subfolder", name, ErrUnlabelled)
	}
	if i := slices.Index(d.Labels, ""); i >= 0 {
		id := strconv.Itoa(i + 1)
		if i < len(d.IDs) {
			id = d.IDs[i]
		}
		return nil, nil, fmt.Errorf("graph %s of %s has %w", text.Quote(id), name, ErrUnlabelled)
	}
	names, of = NumberClasses(d.Labels)
	return names, of, nil
}

// NumberClasses does for any labels what [Dataset.Classes] does for a set's own.
func NumberClasses(labels []string) (names []string, of []int) {
	names = slices.Clone(slices.Compact(slices.Sorted(slices.Values(labels))))
	values := make(map[string]float64, len(names))
	for _, name := range names {
		if x, err := strconv.ParseFloat(name, 64); err == nil && !math.IsNaN(x) {
			values[name] = x
		}
	}
	if len(values) == len(names) {
		slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(values[a], values[b]) })
	}
	position := make(map[string]int, len(names))
	for i, name := range names {
		position[name] = i
	}
	of = make([]int, len(labels))
	for i, label := range labels {
		of[i] = position[label]
	}
	return names, of
}
