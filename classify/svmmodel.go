package classify

import (
	"encoding/json"
	"slices"
)

// An SVMModel is a fitted [SVM]. It is immutable.
type SVMModel struct{ data svmData }

type svmData struct {
	Kernel   Kernel          `json:"kernel"`
	Classes  int             `json:"classes"`
	Columns  int             `json:"columns"`
	Support  []supportVector `json:"support"` // class by class
	Machines []machine       `json:"machines"`
	Capped   bool            `json:"capped,omitempty"`
}

type supportVector struct {
	Class  int       `json:"class"`
	Sample int       `json:"sample"`           // its position in the training set
	Values []float64 `json:"values,omitempty"` // absent if the kernel is precomputed
}

// A machine separates two classes. Its decision value, positive for the first,
// is Bias + Σ Coefficients[i] K(x, support vector Terms[i]).
type machine struct {
	Classes      [2]int    `json:"classes"`
	Terms        []int     `json:"terms"`
	Coefficients []float64 `json:"coefficients"`
	Bias         float64   `json:"bias"`
}

// Converged reports whether the solver reached the optimum before its limit on steps.
func (m *SVMModel) Converged() bool { return !m.data.Capped }

// Support returns the positions of the training samples that the model uses.
// With a precomputed kernel, a new sample's other values are not read.
func (m *SVMModel) Support() []int {
	samples := make([]int, len(m.data.Support))
	for i, s := range m.data.Support {
		samples[i] = s.Sample
	}
	return samples
}

// Predict implements [Model]. The class has the most votes among the machines,
// and a class's score is its lowest decision value against another.
func (m *SVMModel) Predict(x []float64) (class int, scores []float64, err error) {
	if err := checkSample(x, m.data.Columns); err != nil {
		return 0, nil, err
	}
	var poll poll
	poll.open(m.data.Classes, 1)
	for i, decision := range m.decisions(x) {
		poll.vote(m.data.Machines[i].Classes, []float64{0}, 1, decision)
	}
	scores = make([]float64, m.data.Classes)
	return poll.result(0, scores), scores, nil
}

// decisions returns each machine's decision value.
func (m *SVMModel) decisions(x []float64) []float64 {
	similarities := make([]float64, len(m.data.Support))
	for term, s := range m.data.Support {
		if m.data.Kernel.Kind == Precomputed {
			similarities[term] = x[s.Sample]
		} else {
			similarities[term] = m.data.Kernel.between(x, s.Values)
		}
	}
	decisions := make([]float64, len(m.data.Machines))
	for i, machine := range m.data.Machines {
		for k, term := range machine.Terms {
			decisions[i] += machine.Coefficients[k] * similarities[term]
		}
		decisions[i] += machine.Bias
	}
	return decisions
}

// MarshalJSON stores the model, with every number exact.
func (m *SVMModel) MarshalJSON() ([]byte, error) { return json.Marshal(m.data) }

// UnmarshalJSON reads what MarshalJSON wrote.
func (m *SVMModel) UnmarshalJSON(text []byte) error { return unmarshalChecked(text, &m.data) }

func (d *svmData) consistent() bool {
	badSupport := func(s supportVector) bool {
		if d.Kernel.Kind == Precomputed {
			return outside(d.Classes)(s.Class) || outside(d.Columns)(s.Sample)
		}
		return outside(d.Classes)(s.Class) || len(s.Values) != d.Columns
	}
	badMachine := func(m machine) bool {
		return len(m.Terms) != len(m.Coefficients) || m.Classes[0] >= m.Classes[1] ||
			slices.ContainsFunc(m.Classes[:], outside(d.Classes)) || slices.ContainsFunc(m.Terms, outside(len(d.Support)))
	}
	return len(d.Machines) > 0 && d.Classes <= maxClasses &&
		!slices.ContainsFunc(d.Support, badSupport) && !slices.ContainsFunc(d.Machines, badMachine)
}
