package experiment

import (
	"io"
	"slices"

	"github.com/heatprint/heatprint/internal/table"
)

// Predictions hold a model's answer for each graph, in input order.
type Predictions struct {
	IDs       []string
	Predicted []string
	Labels    []string // as the input gave them, or nil

	// Probabilities has a row for each graph and a column for each of Classes.
	// It is nil if the model came from LIBSVM.
	Probabilities [][]float64
	Classes       []string

	// Notices tells of anything that makes the answers less sure.
	Notices []string
}

// Agreement counts the graphs whose label is one of the classes, and those of
// them that were predicted to have it.
func (p *Predictions) Agreement() (right, labelled int) {
	for i, label := range p.Labels {
		if slices.Contains(p.Classes, label) {
			labelled++
		}
		if label == p.Predicted[i] {
			right++
		}
	}
	return right, labelled
}

// WriteCSV writes the columns graph and predicted; label, if there are labels;
// and probability_CLASS for each class, if asked to and there are any.
func (p *Predictions) WriteCSV(w io.Writer, probabilities bool) error {
	probabilities = probabilities && p.Probabilities != nil
	var line table.Line
	if line.Text("graph", "predicted"); p.Labels != nil {
		line.Text("label")
	}
	for i := 0; probabilities && i < len(p.Classes); i++ {
		line.Text("probability_" + p.Classes[i])
	}
	for i, id := range p.IDs {
		line.End()
		if line.Text(id, p.Predicted[i]); p.Labels != nil {
			line.Text(p.Labels[i])
		}
		if probabilities {
			line.Float(p.Probabilities[i]...)
		}
	}
	return line.Send(w)
}
