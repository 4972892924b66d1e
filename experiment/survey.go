package experiment

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// A nodeSurvey says what the nodes of some graphs carry. A model keeps that of
// its training set, as far as it uses it, to tell when new graphs are unlike them.
type nodeSurvey struct {
	// Attributes is their number, or 0 unless all graphs have the same.
	Attributes int `json:"attributes,omitzero"`

	// Whether some graphs, and all, have node labels.
	SomeLabelled bool `json:"-"`
	AllLabelled  bool `json:"labelled,omitzero"`

	// Labels are in order, or nil if there are too many to list.
	Labels []string `json:"labels,omitempty"`
}

func surveyNodes(graphs []*graph.Graph) nodeSurvey {
	s, seen := nodeSurvey{Attributes: graphs[0].NumAttributes(), AllLabelled: true}, map[string]bool{}
	for _, g := range graphs {
		s.SomeLabelled, s.AllLabelled = s.SomeLabelled || g.HasLabels(), s.AllLabelled && g.HasLabels()
		if g.NumAttributes() != s.Attributes {
			s.Attributes = 0
		}
		for v := 0; v < g.NumNodes() && len(seen) <= features.MaxColumns; v++ {
			for _, label := range g.Labels(v) {
				seen[label.Label] = true
			}
		}
	}
	if len(seen) <= features.MaxColumns {
		s.Labels = slices.Sorted(maps.Keys(seen))
	}
	return s
}

// usedBy returns the survey without what a describer ignores.
func (s nodeSurvey) usedBy(d describer) nodeSurvey {
	labels, attributes := false, false
	for _, k := range d.Kernels {
		labels, attributes = labels || !k.Unlabelled, attributes || k.Name == "prop"
	}
	if d.Vectors != nil {
		for _, descriptor := range d.Vectors.Descriptors {
			_, isLabels := descriptor.(features.Labels)
			_, isAttributes := descriptor.(features.Attributes)
			labels, attributes = labels || isLabels, attributes || isAttributes
		}
	}
	if !labels {
		s.AllLabelled, s.Labels = false, nil
	}
	if !attributes {
		s.Attributes = 0
	}
	return s
}

// admit refuses a graph that lacks what the surveyed graphs all had.
func (s nodeSurvey) admit(g *graph.Graph) error {
	switch {
	case s.AllLabelled && !g.HasLabels():
		return errors.New("its nodes have no labels, and the model was trained with them")
	case s.Attributes > 0 && g.NumAttributes() != s.Attributes:
		return fmt.Errorf("its nodes have %s, and the model was trained with %d", text.Count(g.NumAttributes(), "attribute"), s.Attributes)
	}
	return nil
}

// strangers tells of node labels that the surveyed graphs did not have.
func (s nodeSurvey) strangers(graphs []*graph.Graph) []string {
	count, example := 0, ""
	for _, g := range graphs {
		strange := false
		for v := 0; v < g.NumNodes() && s.Labels != nil && !strange; v++ {
			for _, label := range g.Labels(v) {
				if _, known := slices.BinarySearch(s.Labels, label.Label); !known {
					strange, example = true, label.Label
				}
			}
		}
		if strange {
			count++
		}
	}
	if count == 0 {
		return nil
	}
	return []string{fmt.Sprintf("node labels that the model never saw, such as %s, are in %d of %s", text.Quote(example), count, text.Count(len(graphs), "graph"))}
}
