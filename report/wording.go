package report

import (
	"fmt"
	"slices"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/text"
)

const absent = "n/a"

func percent(fraction float64) string { return fmt.Sprintf("%.1f", 100*fraction) }

func accuracy(r *cv.Result) string {
	if len(r.Folds) < 2 {
		return percent(r.Accuracy)
	}
	return percent(r.Accuracy) + " ± " + percent(r.Std)
}

// points shows a difference of accuracies in percentage points.
func points(fraction float64) string {
	shown := fmt.Sprintf("%+.1f", 100*fraction)
	if shown[1:] == "0.0" {
		return "0.0"
	}
	return shown
}

func difference(d cv.Interval) string {
	return fmt.Sprintf("%s (%s to %s)", points(d.Mean), points(max(d.Low, -1)), points(min(d.High, 1)))
}

// bounds returns the ends of an accuracy's interval, which lie between 0 and 1.
func bounds(r *cv.Result) (low, high float64, known bool) {
	i, err := r.Interval()
	return max(i.Low, 0), min(i.High, 1), err == nil
}

func interval(r *cv.Result) string {
	if low, high, known := bounds(r); known {
		return percent(low) + " to " + percent(high)
	}
	return absent
}

// widthNotes warns of intervals that rest on no spread between folds, if there are any.
func widthNotes(intervals ...cv.Interval) []string {
	const rounding = 1e-9
	if !slices.ContainsFunc(intervals, func(i cv.Interval) bool { return i.High-i.Low < rounding }) {
		return nil
	}
	return []string{"An interval of no width means only that all folds agreed: new graphs may still score otherwise."}
}

func number(x float64) string { return fmt.Sprintf("%.6g", x) }

func kept(c experiment.Count) string {
	if c.Before == 0 {
		return absent
	}
	return fmt.Sprintf("%.0f%%", 100*float64(c.After)/float64(c.Before))
}

func decimal(value *float64) string {
	if value == nil {
		return absent
	}
	return fmt.Sprintf("%.3f", *value)
}

func summarizerName(s experiment.Summarizer) string {
	if !s.Shrinks() {
		return "original"
	}
	return fmt.Sprintf("%s %v", s.Method, s.Ratio)
}

const optimismNote = "These accuracies are optimistic: the test graphs helped to choose the classifier's setting."

func protocol(r *cv.Result) string {
	how := fmt.Sprintf("%s protocol, %s", r.Protocol, text.Count(len(r.Folds)/r.Repeats, "fold"))
	if r.Repeats > 1 {
		how += fmt.Sprintf(" × %d repeats", r.Repeats)
	}
	return how
}

func taskTitle(t experiment.Task, r *cv.Result) []string {
	title := []string{fmt.Sprintf("%s: %s in %d classes; %s", printable(t.Dataset), text.Count(t.Graphs, "graph"), len(t.Classes), protocol(r))}
	if r.Optimistic {
		title = append(title, optimismNote)
	}
	return title
}

func spreadNote(t experiment.Task) string {
	return fmt.Sprintf("± is the standard deviation over folds. Always guessing the commonest class scores %s%%.", percent(t.Majority))
}

// estimateNotes tells of estimated traces, if there are any.
func estimateNotes(estimates []experiment.Estimate) []string {
	graphs, worst := map[string]bool{}, 0.0
	for _, e := range estimates {
		graphs[e.Graph], worst = true, max(worst, e.StandardError)
	}
	if len(graphs) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("The traces of %s are estimates, with a standard error of at most %.1e a node; the JSON names them.",
		text.Count(len(graphs), "large graph"), worst)}
}

func timeNote(seconds experiment.Seconds) string { return "Seconds: " + seconds.String() + "." }
