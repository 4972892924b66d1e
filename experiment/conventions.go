package experiment

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// conventions say how a model's training set was read, so that new graphs can
// be made to mean the same. The zero value takes them as they come.
type conventions struct {
	// Attributes names the node attributes, if the model uses them.
	Attributes []string `json:"attributes,omitempty"`

	// Whether no graph had weights, and whether all that had edges did.
	Unweighted bool `json:"unweighted,omitzero"`
	Weighted   bool `json:"weighted,omitzero"`
}

func conventionsOf(data *dataset.Dataset, used nodeSurvey) conventions {
	c := conventions{Unweighted: !slices.ContainsFunc(data.Graphs, (*graph.Graph).Weighted)}
	c.Weighted = !c.Unweighted && !slices.ContainsFunc(data.Graphs, lacksWeights)
	if used.Attributes > 0 {
		c.Attributes = slices.Clone(data.AttributeNames)
	}
	return c
}

func lacksWeights(g *graph.Graph) bool { return g.NumEdges() > 0 && !g.Weighted() }

// impose returns the graphs with the training set's attributes in its order,
// and without weights if it had none.
func (c conventions) impose(data *dataset.Dataset) (graphs []*graph.Graph, notices []string, err error) {
	positions, err := c.findAttributes(data.AttributeNames)
	if err != nil {
		return nil, nil, err
	}
	graphs = slices.Clone(data.Graphs)
	stripped, lacking := 0, 0
	for i, g := range graphs {
		// A summary's weights count its original's edges, so they stay.
		strip := c.Unweighted && g.Weighted() && g.OriginalNodes() == g.NumNodes()
		if strip {
			stripped++
		} else if c.Weighted && lacksWeights(g) {
			lacking++
		}
		if positions != nil && g.NumAttributes() != len(data.AttributeNames) {
			return nil, nil, fmt.Errorf("the data set names %s, and a graph has %d", text.Count(len(data.AttributeNames), "attribute"), g.NumAttributes())
		}
		if strip || positions != nil {
			if graphs[i], err = rebuilt(g, strip, positions); err != nil {
				return nil, nil, err
			}
		}
	}
	if stripped > 0 {
		notices = append(notices, fmt.Sprintf("the model was trained without weights, so those of %s are ignored", text.Count(stripped, "graph")))
	}
	if lacking > 0 {
		notices = append(notices, fmt.Sprintf("the model was trained with weights, and every weight is 1 in %d of %s; if a column holds them, name it with --weight-column",
			lacking, text.Count(len(graphs), "graph")))
	}
	return graphs, notices, nil
}

// findAttributes returns the position of each of the model's attributes among
// the given ones, or nil if they are to be taken as they are.
func (c conventions) findAttributes(given []string) (positions []int, err error) {
	if slices.Equal(c.Attributes, given) || len(c.Attributes) == 0 || len(given) == 0 || merelyNumbered(c.Attributes) && merelyNumbered(given) {
		return nil, nil
	}
	for i, name := range c.Attributes {
		position := slices.Index(given, name)
		switch {
		case position >= 0 && slices.Index(c.Attributes, name) == i:
			positions = append(positions, position)
		case merelyNumbered(c.Attributes) || merelyNumbered(given):
			return nil, nil
		default:
			return nil, fmt.Errorf("the nodes have the attributes [%s], and the model was trained with [%s]", table.List(given), table.List(c.Attributes))
		}
	}
	return positions, nil
}

// merelyNumbered reports whether names only count from 0 or 1, after any one stem.
func merelyNumbered(names []string) bool {
	stem := strings.TrimRight(names[0], "0123456789")
	first, err := strconv.Atoi(names[0][len(stem):])
	for i, name := range names {
		if name != stem+strconv.Itoa(first+i) {
			return false
		}
	}
	return err == nil && first <= 1
}

// rebuilt returns g, perhaps without its weights, and with only the attributes
// at some positions unless those are nil.
func rebuilt(g *graph.Graph, unweighted bool, positions []int) (*graph.Graph, error) {
	var b graph.Builder
	for e := range g.Edges() {
		if unweighted {
			e.Weight = 1
		}
		b.AddWeightedEdge(e.U, e.V, e.Weight)
	}
	picked := make([]float64, len(positions))
	for v := range g.NumNodes() {
		b.SetSize(v, g.Size(v))
		for _, label := range g.Labels(v) {
			b.AddLabelCount(v, label)
		}
		values := g.Attributes(v)
		for i, position := range positions {
			picked[i] = values[position]
		}
		if positions != nil {
			values = picked
		}
		b.SetAttributes(v, values)
	}
	return b.Build()
}
