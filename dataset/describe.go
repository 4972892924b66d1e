package dataset

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/graph"
)

// A Description gives the sizes and oddities of a data set. Counts are totals over its graphs.
type Description struct {
	Name    string `json:"dataset"`
	Graphs  int    `json:"graphs"`
	Nodes   int    `json:"nodes"`
	Edges   int    `json:"edges"`
	Classes int    `json:"classes"`

	ClassSizes []ClassSize `json:"class_sizes"`
	Unlabelled int         `json:"unlabelled_graphs"`

	NodesPerGraph Spread `json:"nodes_per_graph"`
	EdgesPerGraph Spread `json:"edges_per_graph"`

	Components   int `json:"components"`
	Disconnected int `json:"disconnected_graphs"`
	Isolated     int `json:"isolated_nodes"`
	SelfLoops    int `json:"self_loops"`
	Repeats      int `json:"repeated_edges"`
	Weighted     int `json:"weighted_graphs"`
	NodeLabels   int `json:"node_labels"` // different ones
	Attributes   int `json:"node_attributes"`

	// Identical counts the graphs that look like another, and Conflicting those of
	// them that look like a graph of another class.
	Identical   int `json:"identical_graphs"`
	Conflicting int `json:"identical_across_classes"`
	Distinct    int `json:"distinct_graphs"`

	// Lookalikes puts graphs in one group if their edges and weights look the same,
	// whatever their nodes' labels: if 32 rounds of colour refinement, from the sizes
	// of the components, cannot tell them apart. Isomorphic graphs always share a
	// group, and so do connected regular graphs of one size and degree.
	Lookalikes graph.Partition `json:"-"`
}

// A ClassSize is the number of graphs in a class.
type ClassSize struct {
	Class  string `json:"class"`
	Graphs int    `json:"graphs"`
}

// A Spread sums up a count that each graph has.
type Spread struct {
	Min    int     `json:"min"`
	Median float64 `json:"median"`
	Mean   float64 `json:"mean"`
	Max    int     `json:"max"`
}

// Describe counts what is in the set.
func (d *Dataset) Describe(ctx context.Context) (*Description, error) {
	d, err := d.Checked()
	if err != nil {
		return nil, err
	}
	about := &Description{Name: d.Name, Graphs: len(d.Graphs), Repeats: d.Repeats, ClassSizes: []ClassSize{}}
	about.Nodes, about.NodesPerGraph = d.spread((*graph.Graph).NumNodes)
	about.Edges, about.EdgesPerGraph = d.spread((*graph.Graph).NumEdges)
	names, of := NumberClasses(slices.DeleteFunc(slices.Clone(d.Labels), func(label string) bool { return label == "" }))
	for _, name := range names {
		about.ClassSizes = append(about.ClassSizes, ClassSize{Class: name})
	}
	for _, class := range of {
		about.ClassSizes[class].Graphs++
	}
	about.Classes, about.Unlabelled = len(names), len(d.Graphs)-len(of)

	var garbage sweeper
	labels := map[string]bool{}
	for _, g := range d.Graphs {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		about.count(g, labels)
		garbage.pass(g.NumEdges())
	}
	about.NodeLabels = len(labels)

	groups, err := d.lookalikes(ctx)
	if err != nil {
		return nil, err
	}
	about.Lookalikes, about.Distinct = groups, groups.NumGroups()
	for _, members := range groups.Members() {
		if len(members) > 1 {
			about.Identical += len(members)
		}
		if d.Labels != nil && slices.ContainsFunc(members, func(i int32) bool { return d.Labels[i] != d.Labels[members[0]] }) {
			about.Conflicting += len(members)
		}
	}
	return about, nil
}

func (about *Description) count(g *graph.Graph, labels map[string]bool) {
	components := g.Components().NumGroups()
	about.Components, about.Attributes = about.Components+components, g.NumAttributes()
	if components > 1 {
		about.Disconnected++
	}
	if g.Weighted() {
		about.Weighted++
	}
	for v := range g.NumNodes() {
		if len(g.Neighbors(v)) == 0 {
			about.Isolated++
		} else if g.Weight(v, v) > 0 {
			about.SelfLoops++
		}
		for _, label := range g.Labels(v) {
			labels[label.Label] = true
		}
	}
}

func (d *Dataset) spread(count func(*graph.Graph) int) (total int, s Spread) {
	n := len(d.Graphs)
	counts := make([]int, n)
	for i, g := range d.Graphs {
		counts[i] = count(g)
		total += counts[i]
	}
	slices.Sort(counts)
	return total, Spread{counts[0], float64(counts[(n-1)/2]+counts[n/2]) / 2, float64(total) / float64(n), counts[n-1]}
}
