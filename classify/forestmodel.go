package classify

import (
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A forestModel is a fitted [Forest].
type forestModel struct {
	Classes int    `json:"classes"`
	Columns int    `json:"columns"`
	Trees   []tree `json:"trees"`
}

// A tree lists its nodes from the root down. A sample whose value in Column[i]
// is at most Threshold[i] goes on to node Next[i], and any other to Next[i]+1.
// In a leaf, -Column[i] classes with their shares begin at position Next[i].
type tree struct {
	Column    []int32   `json:"column"`
	Threshold []float64 `json:"threshold"`
	Next      []int32   `json:"next"`
	Class     []int     `json:"class"`
	Share     []float64 `json:"share"`
}

// Predict implements [Model]. The scores are the classes' mean shares of the
// leaves that the sample reaches.
func (m *forestModel) Predict(x []float64) (class int, scores []float64, err error) {
	if err := checkSample(x, m.Columns); err != nil {
		return 0, nil, err
	}
	scores = make([]float64, m.Classes)
	m.shares(scores, [][]float64{x})
	return floats.MaxIdx(scores), scores, nil
}

// shares fills in the scores, zero at first, of several samples.
func (m *forestModel) shares(scores []float64, samples [][]float64) {
	for _, t := range m.Trees {
		for k, x := range samples {
			node := int32(0)
			for t.Column[node] >= 0 {
				next := t.Next[node]
				if x[t.Column[node]] > t.Threshold[node] {
					next++
				}
				node = next
			}
			for i := t.Next[node]; i < t.Next[node]-t.Column[node]; i++ {
				scores[k*m.Classes+t.Class[i]] += t.Share[i]
			}
		}
	}
	floats.Scale(1/float64(len(m.Trees)), scores)
}

type forestData forestModel

func (m *forestModel) UnmarshalJSON(text []byte) error {
	return unmarshalChecked(text, (*forestData)(m))
}

func (d *forestData) consistent() bool {
	for _, t := range d.Trees {
		nodes := len(t.Column)
		if nodes == 0 || len(t.Threshold) != nodes || len(t.Next) != nodes ||
			len(t.Class) != len(t.Share) || slices.ContainsFunc(t.Class, outside(d.Classes)) {
			return false
		}
		for node := range nodes {
			column, next := int(t.Column[node]), int(t.Next[node])
			if column >= 0 && (column >= d.Columns || next <= node || next+1 >= nodes) ||
				column < 0 && (next < 0 || next-column > len(t.Class)) {
				return false
			}
		}
	}
	return len(d.Trees) > 0 && d.Classes <= maxClasses
}
