package report

import (
	"fmt"
	"strconv"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/text"
)

// Description lays out what is in a data set.
func Description(d *dataset.Description) Table {
	const mostClasses = 20
	t := Table{Title: []string{printable(d.Name)}, Header: []string{"", "count", "detail"}}
	add := func(name string, count int, detail string, args ...any) {
		if count == 0 {
			detail, args = "", nil
		}
		t.Rows = append(t.Rows, []string{name, strconv.Itoa(count), fmt.Sprintf(detail, args...)})
	}
	spread := func(name string, total int, s dataset.Spread) {
		add(name, total, "%d to %d a graph, median %v, mean %.2f", s.Min, s.Max, s.Median, s.Mean)
	}
	add("graphs", d.Graphs, "%d distinct", d.Distinct)
	spread("nodes", d.Nodes, d.NodesPerGraph)
	spread("edges", d.Edges, d.EdgesPerGraph)
	add("classes", d.Classes, "")
	for _, size := range d.ClassSizes[:min(len(d.ClassSizes), mostClasses)] {
		add("  class "+printable(size.Class), size.Graphs, "%s%%", percent(float64(size.Graphs)/float64(d.Graphs)))
	}
	if d.Unlabelled > 0 {
		add("graphs with no class", d.Unlabelled, "")
	}
	add("components", d.Components, "%s disconnected", text.Count(d.Disconnected, "graph"))
	add("isolated nodes", d.Isolated, "")
	add("self-loops", d.SelfLoops, "")
	add("repeated edges", d.Repeats, "each counts once")
	add("weighted graphs", d.Weighted, "")
	add("node labels", d.NodeLabels, "")
	add("node attributes", d.Attributes, "")
	add("identical graphs", d.Identical, "%d with a twin in another class", d.Conflicting)
	if d.Classes > mostClasses {
		t.Notes = append(t.Notes, fmt.Sprintf("The first %d classes are shown; --json lists all.", mostClasses))
	}
	if d.Identical > 0 {
		t.Notes = append(t.Notes, "Graphs that look identical, node labels aside, can fall on both sides of a fold and flatter the accuracy. "+
			"To keep them together, save them with --write-groups FILE and cross-validate with --groups FILE.")
	}
	return t
}
