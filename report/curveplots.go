package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
)

// curveFigure shows each class's mean heat trace, for the originals and for
// each method at one ratio.
func curveFigure(set *dataSet) *Figure {
	const mostPlots = 12
	rows := atMiddleRatio(set.summaries())
	if i := slices.IndexFunc(set.variants, func(v *variant) bool { return v.original() != nil }); i >= 0 {
		rows = slices.Insert(rows, 0, set.variants[i].original())
	}
	rows = slices.DeleteFunc(rows, func(r *row) bool { return len(r.outcomes[0].Curves.Times) < 2 })
	if rows = rows[:min(len(rows), mostPlots)]; len(rows) == 0 {
		return nil
	}
	columns := min(len(rows), 3)
	if len(rows) == 4 || len(rows) > 9 {
		columns = 4
	}

	var plots []*plot.Plot
	lowest := 0.5
	for _, r := range rows {
		p, curves := newPlot(shorten(r.name(), 100/columns), "Time", "Heat trace / nodes"), r.outcomes[0].Curves
		for class, trace := range curves.Traces {
			var points []plotter.XY
			for j, t := range curves.Times {
				if t > 0 && trace[j] > 0 {
					points, lowest = append(points, plotter.XY{X: t, Y: trace[j]}), math.Min(lowest, trace[j])
				}
			}
			seriesPen(class).lineOnly().plot(p, points...)
		}
		plots = append(plots, p)
	}
	for _, p := range plots {
		p.X.Min, p.X.Max, p.Y.Min, p.Y.Max = 0.01, max(p.X.Max, 1), lowest*0.9, 1.05
		logarithmic(&p.X)
		logarithmic(&p.Y)
	}

	var key legend
	for class := range rows[0].outcomes[0].Curves.Traces {
		key = append(key, legendEntry{"class " + shorten(printable(rows[0].outcomes[0].Task.Classes[class]), 20), seriesPen(class).lineOnly()})
	}
	caption := "Each class's mean heat trace, divided by the number of nodes."
	if rows[len(rows)-1].series != "" {
		caption += " A summary has fewer nodes, so its trace levels off higher."
	}
	if len(key) < len(set.task.Classes) {
		caption += fmt.Sprintf(" The first %d of %d classes are shown.", len(key), len(set.task.Classes))
	}
	return tiled("traces", caption, plots, columns, 190, key)
}
