package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/group"
	"github.com/heatprint/heatprint/internal/text"
)

// Cells lists each cell of a study with its status.
func Cells(r *experiment.Results) Table {
	t := Table{Header: slices.Concat([]string{"dataset"}, r.Keys, []string{"status"}), Notes: []string{tally(r)}, Names: len(r.Keys) + 2}
	for _, c := range r.Cells {
		row := []string{printable(c.Dataset)}
		for _, key := range r.Keys {
			row = append(row, printable(c.Settings[key]))
		}
		t.Rows = append(t.Rows, append(row, string(c.Status())))
	}
	return t
}

// tally counts the cells of each status.
func tally(r *experiment.Results) string {
	var parts []string
	for _, status := range []experiment.Status{experiment.Done, experiment.Failed, experiment.Pending} {
		if count := len(r.With(status)); count > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", count, status))
		}
	}
	return text.Count(len(r.Cells), "cell") + ": " + strings.Join(parts, ", ") + "."
}

// Failures has a line for each cause of failure, which names its first few cells.
func Failures(r *experiment.Results) []string {
	const named = 3
	var lines []string
	for _, cells := range group.By(r.With(experiment.Failed), func(c experiment.Cell) string { return c.Failure }) {
		var names []string
		for _, c := range cells[:min(len(cells), named)] {
			names = append(names, joined(" ", printable(c.Dataset), describe(c, r.Keys)))
		}
		if len(cells) > named {
			names = append(names, fmt.Sprintf("and %d more", len(cells)-named))
		}
		lines = append(lines, fmt.Sprintf("%s (%s)", printable(cells[0].Failure), strings.Join(names, "; ")))
	}
	return lines
}

// maxSweepRows is the longest table that [Sweep] shows.
const maxSweepRows = 80

// Sweep lays out a sweep's accuracies, with the seeds of each pipeline pooled.
func Sweep(r *experiment.Results) Table {
	t := arrange(r).accuracyTable(false)
	if len(t.Rows) > maxSweepRows {
		t.Notes = append(t.Notes, fmt.Sprintf("%d more rows are not shown.", len(t.Rows)-maxSweepRows))
		t.Rows = t.Rows[:maxSweepRows]
	}
	t.Notes = append(t.Notes, fmt.Sprintf("%s %d ran now.", tally(r), r.Ran))
	return t
}

// accuracyTable has a row for each pipeline. Unless it may be wide, it fits a terminal.
func (s *study) accuracyTable(wide bool) Table {
	t := Table{Header: []string{"Data set", "Settings", "Graphs", "Accuracy\n%", "95%\ninterval", "Change in points\n(95% interval)", "Balanced\naccuracy %", "Macro\nF1 %", "Seeds"}, Names: 3}
	optimistic, changes := false, false
	for _, set := range s.sets {
		for _, v := range set.variants {
			for _, r := range v.rows {
				change := ""
				if d, paired := v.change(r); paired {
					change, changes = difference(d), true
				}
				seeds := ""
				if r.seeds[0] != "" {
					seeds = fmt.Sprint(len(r.seeds))
				}
				shown := accuracy(&r.scores)
				if r.scores.Optimistic {
					shown, optimistic = shown+"*", true
				}
				cells := []string{set.name, v.name, r.name(), shown, "", change, "", "", seeds}
				if wide {
					cells[4] = interval(&r.scores)
					cells[6] = percent(r.mean(func(o *experiment.Outcome) *float64 { return &o.Scores.BalancedAccuracy }))
					cells[7] = percent(r.mean(func(o *experiment.Outcome) *float64 { return &o.Scores.MacroF1 }))
				}
				t.Rows = append(t.Rows, cells)
			}
		}
	}
	if len(t.Rows) > 0 {
		t.Notes = []string{"± is the standard deviation over all folds."}
	}
	if changes {
		t.Notes[0] += " A change is from the originals, on the same folds."
	}
	if optimistic {
		t.Notes = append(t.Notes, "* is optimistic: the test graphs helped to choose the classifier's setting.")
	}
	return t.withoutEmptyColumns()
}

// Notices gathers what the finished cells have to say of their scores.
func Notices(r *experiment.Results) []string {
	var lines []string
	for _, cells := range group.By(r.With(experiment.Done), func(c experiment.Cell) string { return c.Dataset }) {
		var notices []string
		var estimates []experiment.Estimate
		for _, c := range cells {
			notices, estimates = append(notices, c.Outcome.Task.Notices...), append(estimates, c.Outcome.Estimated...)
		}
		const most = 5
		distinct := group.By(notices, func(notice string) string { return notice })
		notices = nil
		for _, same := range distinct[:min(len(distinct), most)] {
			notices = append(notices, same[0])
		}
		if len(distinct) > most {
			notices = append(notices, fmt.Sprintf("%d more notices are in the cells' files", len(distinct)-most))
		}
		for _, notice := range append(notices, estimateNotes(estimates)...) {
			lines = append(lines, printable(cells[0].Dataset+": "+notice))
		}
	}
	return lines
}
