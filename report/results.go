package report

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/text"
)

var shrinkageHeader = []string{"Nodes\nkept", "Edges\nkept", "Eigenvalue\nloss (floor)", "Moment\nloss", "Heat\nloss"}

const lossNote = "Losses say how far the spectra moved; no summary of that size can go below the floor."

func shrinkageCells(s experiment.Shrinkage) []string {
	cells := []string{kept(s.Nodes), kept(s.Edges)}
	if s.Loss == nil {
		return cells
	}
	eigenvalue := decimal(s.Loss.Eigenvalue)
	if s.EigenvalueFloor != nil {
		eigenvalue += " (" + decimal(s.EigenvalueFloor) + ")"
	}
	return append(cells, eigenvalue, decimal(&s.Loss.Moment), decimal(&s.Loss.Heat))
}

// Comparison lays out a comparison, with a row for the originals and one for each summarizer.
func Comparison(c *experiment.Comparison) Table {
	t := Table{
		Title:  taskTitle(c.Task, c.Original),
		Header: append([]string{"Graphs", "Accuracy\n%", "Change in points\n(95% interval)"}, shrinkageHeader...),
		Rows:   [][]string{{"original", accuracy(c.Original), "", "100%", "100%", "", "", ""}},
	}
	estimates := slices.Clone(c.Estimated)
	var intervals []cv.Interval
	for _, s := range c.Summaries {
		change := points(s.Accuracy - c.Original.Accuracy)
		if d := s.Difference; d != nil {
			change, intervals = difference(*d), append(intervals, *d)
		}
		t.Rows = append(t.Rows, append([]string{summarizerName(s.Summarizer), accuracy(s.Result), change}, shrinkageCells(s.Shrinkage)...))
		estimates = append(estimates, s.Estimated...)
	}
	t.Notes = slices.Concat([]string{verdict(c)}, widthNotes(intervals...), []string{spreadNote(c.Task), lossNote}, estimateNotes(estimates), []string{timeNote(c.Seconds)})
	return t
}

// verdict says in words how to read the change in accuracy.
func verdict(c *experiment.Comparison) string {
	if len(c.Summaries) != 1 {
		return "Where an interval includes 0, these folds cannot tell the summaries from the originals."
	}
	switch d := c.Summaries[0].Difference; {
	case d == nil:
		return "One fold is too few to tell whether the change is real."
	case d.High < 0:
		return "Summarizing cost accuracy: the whole interval is below 0."
	case d.Low > 0:
		return "Summarizing raised accuracy: the whole interval is above 0."
	}
	return "The interval includes 0, so these folds cannot tell the summaries from the originals."
}

// Summaries lays out what summaries kept and lost.
func Summaries(s *experiment.Summaries) Table {
	cells := shrinkageCells(s.Shrinkage)
	t := Table{
		Title: []string{fmt.Sprintf("%s: %s, from %s to %s", printable(s.Dataset), text.Count(s.Graphs, "graph"),
			text.Count(s.Nodes.Before, "node"), text.Count(s.Nodes.After, "node"))},
		Header: append([]string{"Method"}, shrinkageHeader[:len(cells)]...),
		Rows:   [][]string{append([]string{summarizerName(s.Summarizer)}, cells...)},
	}
	if s.Loss != nil {
		t.Notes = append(t.Notes, lossNote)
	}
	t.Notes = slices.Concat(t.Notes, estimateNotes(s.Estimated), []string{timeNote(s.Seconds)})
	return t
}

// Evaluation lays out the scores of one pipeline.
func Evaluation(e *experiment.Evaluation) Table {
	setting, times := commonest(e.Chosen)
	chosen := fmt.Sprintf("Setting: %v, on %d of %s.", setting, times, text.Count(len(e.Chosen), "fold"))
	var notes []string
	if i, err := e.Interval(); err == nil {
		notes = widthNotes(i)
	}
	return Table{
		Title:  taskTitle(e.Task, e.Result),
		Header: []string{"Graphs", "Accuracy\n%", "95%\ninterval", "Balanced\naccuracy %", "Macro\nF1 %", "ROC\nAUC"},
		Rows: [][]string{{summarizerName(e.Summarizer), accuracy(e.Result), interval(e.Result),
			percent(e.BalancedAccuracy), percent(e.MacroF1), decimal(e.ROCAUC)}},
		Notes: slices.Concat(notes, []string{spreadNote(e.Task), chosen}, estimateNotes(e.Estimated), []string{timeNote(e.Seconds)}),
	}
}

func commonest(settings []classify.Setting) (best classify.Setting, times int) {
	counts := map[classify.Setting]int{}
	for _, s := range settings {
		if counts[s]++; counts[s] > times {
			best, times = s, counts[s]
		}
	}
	return best, times
}

// Confusion lays out how often each class was taken for each other.
func Confusion(e *experiment.Evaluation) Table {
	t := Table{Header: []string{"Actual \\ predicted"}}
	for actual, counts := range e.Confusion {
		t.Header = append(t.Header, printable(e.Classes[actual]))
		row := []string{printable(e.Classes[actual])}
		for _, count := range counts {
			row = append(row, strconv.Itoa(count))
		}
		t.Rows = append(t.Rows, row)
	}
	return t
}

// Training lays out how well a model's setting did in cross-validation.
func Training(t *experiment.Training) Table {
	table := Evaluation(&experiment.Evaluation{Task: t.Task, Summarizer: t.Summarizer, Result: t.Result, Estimated: t.Estimated, Seconds: t.Seconds})
	table.Title[0] = fmt.Sprintf("%s: a model of %d classes, trained on all %d graphs; its scores in %d-fold cross-validation",
		printable(t.Dataset), len(t.Classes), t.Graphs, len(t.Folds))
	return table
}
