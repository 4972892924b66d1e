package classify

import (
	"cmp"
	"slices"

	"gonum.org/v1/gonum/floats"
)

type ensembleModel struct {
	Samples  []int       `json:"references"`
	Ranks    *rankKernel `json:"ranks"`
	Machines []*SVMModel `json:"machines"` // for each gram, and then for the ranks
	Forest   Stored      `json:"forest"`
	Weights  []float64   `json:"weights"` // of each machine, and then of the forest
}

func (m *ensembleModel) References() []int { return slices.Clone(m.Samples) }

func (m *ensembleModel) Predict(x []float64) (class int, scores []float64, err error) {
	width := m.Ranks.data.Width
	if err := checkSample(x, width+(len(m.Machines)-1)*len(m.Samples)); err != nil {
		return 0, nil, err
	}
	var byGram [][]float64
	for values := range slices.Chunk(x[width:], len(m.Samples)) {
		_, own, err := m.Machines[len(byGram)].Predict(values)
		if err != nil {
			return 0, nil, err
		}
		byGram = append(byGram, own)
	}
	return m.combine(x[:width], byGram)
}

// combine classifies a vector, given the scores of each gram's machine.
func (m *ensembleModel) combine(x []float64, byGram [][]float64) (class int, scores []float64, err error) {
	ranks := m.Ranks.rank(x)
	_, scores, forestErr := m.Forest.Predict(ranks)
	_, byRanks, err := m.Machines[len(byGram)].Predict(m.Ranks.compare(ranks))
	if err := cmp.Or(forestErr, err); err != nil {
		return 0, nil, err
	}
	floats.Scale(m.Weights[len(m.Machines)], scores)
	for i, own := range append(byGram, byRanks) {
		floats.AddScaled(scores, m.Weights[i], own)
	}
	centre(scores)
	return floats.MaxIdx(scores), scores, nil
}

type ensembleData ensembleModel

func (m *ensembleModel) UnmarshalJSON(text []byte) error {
	return unmarshalChecked(text, (*ensembleData)(m))
}

func (d *ensembleData) consistent() bool {
	forest, ok := d.Forest.Model.(*forestModel)
	return ok && d.Ranks != nil && d.Ranks.size() == len(d.Samples) && len(d.Machines) > 0 && len(d.Weights) == len(d.Machines)+1 &&
		!slices.ContainsFunc(d.Machines, func(m *SVMModel) bool {
			return !isMachine(m, len(d.Samples)) || m.data.Classes != forest.Classes
		})
}
