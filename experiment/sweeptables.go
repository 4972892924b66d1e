package experiment

import (
	"io"
	"strconv"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/summarize"
)

// A cellTable is a CSV file whose rows start with a cell's data set and settings.
type cellTable struct {
	name   string
	header []string

	// rows writes a cell's rows, calling start before each.
	rows func(c Cell, start func() *table.Line)
}

var figureColumns = []string{"accuracy", "std", "accuracy_low", "accuracy_high", "balanced_accuracy", "macro_f1", "roc_auc",
	"nodes_before", "nodes_after", "edges_before", "edges_after", "eigenvalue_loss", "eigenvalue_floor", "moment_loss", "heat_loss",
	"estimated_graphs", "capped_fits"}

// writeTables writes the CSV files, of which results.csv comes last.
func (f sweepFolder) writeTables(r *Results) error {
	timings := []string{"version"}
	for _, stage := range sweepStages {
		timings = append(timings, string(stage)+"_seconds")
	}
	for _, t := range []cellTable{
		{foldsFile, []string{"repeat", "fold", "accuracy", "chosen"}, foldRows},
		{timingsFile, timings, timingRows},
		{resultsFile, append(append([]string{"status"}, figureColumns...), "cell", "error"), resultRows},
	} {
		if err := atomicfile.Write(f.path(t.name), func(w io.Writer) error { return t.write(w, r) }); err != nil {
			return err
		}
	}
	return nil
}

func (t cellTable) write(w io.Writer, r *Results) error {
	line := new(table.Line).Text("dataset").Text(r.Keys...).Text(t.header...)
	for _, c := range r.Cells {
		t.rows(c, func() *table.Line {
			line.End()
			line.Text(c.Dataset)
			for _, key := range r.Keys {
				line.Text(c.Settings[key])
			}
			return line
		})
	}
	return line.Send(w)
}

func resultRows(c Cell, start func() *table.Line) {
	line := start().Text(string(c.Status()))
	if o := c.Outcome; o == nil {
		line.Text(make([]string, len(figureColumns))...)
	} else {
		s, kept := &o.Scores, o.Shrinkage
		var low, high, moment, heat *float64
		if interval, err := s.Interval(); err == nil {
			low, high = new(max(interval.Low, 0)), new(min(interval.High, 1))
		}
		var loss summarize.Loss
		if kept.Loss != nil {
			loss, moment, heat = *kept.Loss, &kept.Loss.Moment, &kept.Loss.Heat
		}
		optional(line, &s.Accuracy, &s.Std, low, high, &s.BalancedAccuracy, &s.MacroF1, s.ROCAUC)
		line.Int(kept.Nodes.Before).Int(kept.Nodes.After).Int(kept.Edges.Before).Int(kept.Edges.After)
		optional(line, loss.Eigenvalue, kept.EigenvalueFloor, moment, heat)
		line.Int(len(o.Estimated)).Int(s.CappedFits)
	}
	line.Text(c.Key, c.Failure)
}

// optional adds figures, with an empty cell for each that is nil.
func optional(line *table.Line, values ...*float64) {
	for _, value := range values {
		if value == nil {
			line.Text("")
		} else {
			line.Float(*value)
		}
	}
}

func foldRows(c Cell, start func() *table.Line) {
	if c.Outcome == nil {
		return
	}
	s := &c.Outcome.Scores
	each := len(s.Folds) / s.Repeats
	for i, accuracy := range s.Folds {
		start().Int(i/each + 1).Int(i%each + 1).Float(accuracy).Text(s.Chosen[i].String())
	}
}

// sweepStages are the columns of timings.csv.
var sweepStages = []Stage{StageSpectra, StageSummarize, StageSummarySpectra, StageLosses, StageFeatures, StageClassify}

func timingRows(c Cell, start func() *table.Line) {
	if c.Outcome == nil {
		return
	}
	line := start().Text(c.Outcome.Version)
	for _, stage := range sweepStages {
		line.Text(strconv.FormatFloat(c.Outcome.Seconds[stage], 'f', 6, 64))
	}
}
