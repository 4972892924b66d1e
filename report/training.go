package report

import (
	"fmt"

	"github.com/heatprint/heatprint/experiment"
)

// Training lays out how well a model's setting did in cross-validation.
func Training(t *experiment.Training) Table {
	table := Evaluation(&experiment.Evaluation{Task: t.Task, Summarizer: t.Summarizer, Result: t.Result, Estimated: t.Estimated, Seconds: t.Seconds})
	table.Title[0] = fmt.Sprintf("%s: a model of %d classes, trained on all %d graphs; its scores in %d-fold cross-validation",
		printable(t.Dataset), len(t.Classes), t.Graphs, len(t.Folds))
	return table
}
