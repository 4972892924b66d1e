package report

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"

	"github.com/heatprint/heatprint/internal/group"
)

const ratioLabel = "Share of nodes kept"

// A reading is a figure with its interval. Whatever is unknown is NaN.
type reading struct{ value, low, high float64 }

func exactly(value float64) reading { return reading{value, math.NaN(), math.NaN()} }

func accuracyOf(r *row) reading {
	if low, high, known := bounds(&r.scores); known {
		return reading{100 * r.scores.Accuracy, 100 * low, 100 * high}
	}
	return exactly(100 * r.scores.Accuracy)
}

func bySeries(rows []*row) [][]*row { return group.By(rows, func(r *row) string { return r.series }) }

func legendOf(rows []*row, style func(pen) pen) legend {
	var key legend
	for _, series := range bySeries(rows) {
		key = append(key, legendEntry{series[0].series, style(seriesPen(series[0].colour))})
	}
	return key
}

func whole(p pen) pen { return p }

// againstRatio draws a line for each method. dodge sets the methods a little
// apart, so that their intervals do not hide each other.
func againstRatio(p *plot.Plot, rows []*row, read func(*row) reading, dodge bool) {
	xs, all := ratios(rows), bySeries(rows)
	span, step := xs[len(xs)-1]-xs[0], 0.0
	if dodge {
		step = span * min(0.012, 0.3/float64(len(xs)*len(all)))
	}
	for i, series := range all {
		s := seriesPen(series[0].colour)
		whisker := s.lineOnly()
		whisker.line.Width = 0.7
		var points []plotter.XY
		for _, r := range series {
			x, y := r.ratio+step*(float64(i)-float64(len(all)-1)/2), read(r)
			whisker.plot(p, plotter.XY{X: x, Y: y.low}, plotter.XY{X: x, Y: y.high})
			points = append(points, plotter.XY{X: x, Y: y.value})
		}
		s.plot(p, points...)
	}
	p.X.Min, p.X.Max = min(p.X.Min, xs[0]), max(p.X.Max, xs[len(xs)-1])
	loosen(&p.X)
}

// dots draws a line of the plot for each name, from the top down.
func dots(p *plot.Plot, names []string, mark func(i int) (pen, reading)) {
	labels := make([]string, len(names))
	for i, name := range names {
		s, r := mark(i)
		y := len(names) - 1 - i
		s.lineOnly().plot(p, plotter.XY{X: r.low, Y: float64(y)}, plotter.XY{X: r.high, Y: float64(y)})
		s.plot(p, plotter.XY{X: r.value, Y: float64(y)})
		labels[y] = shorten(name, longestName)
	}
	nameTicks(&p.Y, labels)
	loosen(&p.X)
}

func dotsHeight(lines int) vg.Length { return 60 + 18*vg.Length(lines) }

// upright draws the reference line of a plot of dots.
func upright(p *plot.Plot, x float64, lines int) {
	referencePen.plot(p, plotter.XY{X: x, Y: -0.5}, plotter.XY{X: x, Y: float64(lines) - 0.5})
}

func rowNames(rows []*row) []string {
	names := make([]string, len(rows))
	for i, r := range rows {
		names[i] = r.name()
	}
	return names
}

// accuracyFigure sets accuracy against ratio or, with one ratio, lists the methods.
func accuracyFigure(v *variant) *Figure {
	const label, intervals = "Accuracy (%)", "with 95% intervals that allow for the overlap between training sets."
	original, summaries := v.original(), v.summaries()
	xs := ratios(summaries)
	if len(xs) < 2 {
		p := newPlot("", label, "")
		if original != nil && len(summaries) > 0 {
			upright(p, accuracyOf(original).value, len(v.rows))
		}
		dots(p, rowNames(v.rows), func(i int) (pen, reading) { return seriesPen(v.rows[i].colour), accuracyOf(v.rows[i]) })
		return tiled("accuracy", "Accuracy, "+intervals, []*plot.Plot{p}, 1, dotsHeight(len(v.rows)), nil)
	}

	p, key := newPlot("", ratioLabel, label), legendOf(summaries, whole)
	caption := "Accuracy against the share of nodes kept, " + intervals
	if original != nil {
		r := accuracyOf(original)
		p.Add(band(r))
		p.Y.Min, p.Y.Max = r.value, r.value
		if !math.IsNaN(r.low) {
			p.Y.Min, p.Y.Max = r.low, r.high
			caption += " The grey band is the interval of the original graphs."
		}
		key = append(legend{{"original", referencePen}}, key...)
	}
	againstRatio(p, summaries, accuracyOf, true)
	loosen(&p.Y)
	return tiled("accuracy", caption, []*plot.Plot{p}, 1, plotHeight, key)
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
