package experiment

import (
	"slices"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/features"
)

// A Model is a fitted [Pipeline]: all that it takes to classify new graphs. It
// is immutable, and safe for concurrent use.
type Model struct{ data modelData }

// modelData is the body of a model file. Anything that changes what a stored
// model predicts, a hash or a bin included, calls for a new modelFormat.
type modelData struct {
	Classes    []string    `json:"classes"`
	Summarizer Summarizer  `json:"summarizer"`
	Seed       uint64      `json:"seed"`
	Nodes      nodeSurvey  `json:"nodes"`
	Input      conventions `json:"input,omitzero"`

	describer                        // empty if the model was trained on a table
	Columns    []string              `json:"columns,omitempty"`
	References [][]features.Patterns `json:"references,omitempty"` // by kernel and training graph

	Setting     classify.Setting      `json:"setting"`
	Classifier  classify.Stored       `json:"classifier"`
	Calibration *classify.Calibration `json:"calibration,omitempty"`
}

// Classes returns the names of the classes, in the order of probabilities.
func (m *Model) Classes() []string { return slices.Clone(m.data.Classes) }
