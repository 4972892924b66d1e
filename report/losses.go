package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"

	"github.com/heatprint/heatprint/experiment"
)

// A lossKind is one of the three losses.
type lossKind struct {
	name string
	of   func(*experiment.Outcome) *float64
}

var (
	eigenvalueLoss = lossKind{"Eigenvalue loss", func(o *experiment.Outcome) *float64 { return lossOf(o).eigenvalue }}
	momentLoss     = lossKind{"Moment loss", func(o *experiment.Outcome) *float64 { return lossOf(o).moment }}
	heatLoss       = lossKind{"Heat loss", func(o *experiment.Outcome) *float64 { return lossOf(o).heat }}
)

func lossOf(o *experiment.Outcome) (loss struct{ eigenvalue, moment, heat *float64 }) {
	if l := o.Shrinkage.Loss; l != nil {
		loss.eigenvalue, loss.moment, loss.heat = l.Eigenvalue, &l.Moment, &l.Heat
	}
	return loss
}

func floorOf(o *experiment.Outcome) *float64 { return o.Shrinkage.EigenvalueFloor }

func summarizeSeconds(o *experiment.Outcome) *float64 {
	return new(o.Seconds[experiment.StageSummarize])
}

func (s *study) lossTable() Table {
	t := Table{
		Header: []string{"Data set", "Graphs", "Nodes\nkept", "Edges\nkept", "Eigenvalue\nloss", "Floor", "Moment\nloss", "Heat\nloss", "Seconds"},
		Names:  2, Notes: []string{lossNote, "Seconds are those of a method's run, which serves all its ratios."},
	}
	for _, set := range s.sets {
		for _, r := range set.summaries() {
			if r.outcomes[0].Shrinkage.Nodes.Before == 0 {
				continue // an evaluation measures nothing
			}
			var nodes, edges experiment.Count
			for _, o := range r.outcomes {
				nodes.Before, nodes.After = nodes.Before+o.Shrinkage.Nodes.Before, nodes.After+o.Shrinkage.Nodes.After
				edges.Before, edges.After = edges.Before+o.Shrinkage.Edges.Before, edges.After+o.Shrinkage.Edges.After
			}
			cells := []string{set.name, r.name(), kept(nodes), kept(edges)}
			for _, figure := range []func(*experiment.Outcome) *float64{eigenvalueLoss.of, floorOf, momentLoss.of, heatLoss.of, summarizeSeconds} {
				if mean := r.mean(figure); math.IsNaN(mean) {
					cells = append(cells, absent)
				} else {
					cells = append(cells, decimal(&mean))
				}
			}
			t.Rows = append(t.Rows, cells)
		}
	}
	return t
}

// lossFigure shows the three losses, the first beside its floor.
func lossFigure(rows []*row) *Figure {
	xs := ratios(rows)
	var plots []*plot.Plot
	for _, kind := range []lossKind{eigenvalueLoss, momentLoss, heatLoss} {
		if !slices.ContainsFunc(rows, func(r *row) bool { return !math.IsNaN(r.mean(kind.of)) }) {
			continue
		}
		read, floored := func(r *row) reading { return exactly(r.mean(kind.of)) }, kind.name == eigenvalueLoss.name
		p := newPlot(kind.name, "", "")
		if len(xs) < 2 {
			if p.X.Min = 0; floored {
				upright(p, rows[0].mean(floorOf), len(rows))
			}
			dots(p, rowNames(rows), func(i int) (pen, reading) { return seriesPen(rows[i].colour), read(rows[i]) })
			if len(plots) > 0 {
				p.HideY()
			}
		} else {
			if p.X.Label.Text, p.Y.Min = ratioLabel, 0; floored {
				referencePen.plot(p, floors(rows)...)
			}
			againstRatio(p, rows, read, false)
			loosen(&p.Y)
		}
		plots = append(plots, p)
	}
	if plots == nil {
		return nil
	}
	caption, key := "How far each method moves the spectra; lower is better.", legendOf(rows, whole)
	if plots[0].Title.Text == eigenvalueLoss.name {
		caption += " The dashed line is the floor, below which no summary of that size can go."
		key = append(key, legendEntry{"floor", referencePen})
	}
	if len(xs) < 2 {
		return tiled("losses", caption, plots, len(plots), dotsHeight(len(rows)), nil)
	}
	return tiled("losses", caption, plots, len(plots), plotHeight-30, key)
}

// floors returns the lowest floor at each ratio.
func floors(rows []*row) []plotter.XY {
	var points []plotter.XY
	for _, x := range ratios(rows) {
		lowest := math.Inf(1)
		for _, r := range rows {
			if r.ratio == x {
				lowest = min(lowest, r.mean(floorOf))
			}
		}
		points = append(points, plotter.XY{X: x, Y: lowest})
	}
	return points
}

// timeFigure sets each method's time against its loss, at one ratio.
func timeFigure(all []*row) *Figure {
	rows, kind := atMiddleRatio(all), eigenvalueLoss
	unmeasured := func(r *row) bool { return math.IsNaN(r.mean(kind.of)) }
	if slices.ContainsFunc(rows, unmeasured) {
		kind = heatLoss
	}
	if rows = slices.DeleteFunc(rows, unmeasured); len(rows) == 0 {
		return nil
	}
	const shortest = 1e-4 // keeps a time on the log scale
	p, key := newPlot("", "Seconds to summarize", kind.name), legendOf(rows, pen.glyphOnly)
	for _, r := range rows {
		seriesPen(r.colour).plot(p, plotter.XY{X: max(r.mean(summarizeSeconds), shortest), Y: r.mean(kind.of)})
	}
	p.X.Min, p.X.Max, p.Y.Min = p.X.Min/2, p.X.Max*2, 0
	if floor := floors(rows)[0].Y; kind.name == eigenvalueLoss.name {
		referencePen.plot(p, plotter.XY{X: p.X.Min, Y: floor}, plotter.XY{X: p.X.Max, Y: floor})
		key = append(key, legendEntry{"floor", referencePen})
	}
	logarithmic(&p.X)
	loosen(&p.Y)
	return tiled("time", "Time against loss at ratio "+number(rows[0].ratio)+"; the lower left is best. A time is that of a method's run, which serves all its ratios.",
		[]*plot.Plot{p}, 1, plotHeight-50, key)
}
