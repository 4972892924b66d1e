package report

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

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

// A band is a reading that spans a plot: a reference line within its interval.
type band reading

// Plot implements [plot.Plotter].
func (b band) Plot(c draw.Canvas, p *plot.Plot) {
	_, y := p.Transforms(&c)
	if !math.IsNaN(b.low) {
		c.SetColor(rgb(0xf0f0f0))
		c.Fill(vg.Rectangle{Min: vg.Point{X: c.Min.X, Y: y(b.low)}, Max: vg.Point{X: c.Max.X, Y: y(b.high)}}.Path())
	}
	c.StrokeLine2(referencePen.line, c.Min.X, y(b.value), c.Max.X, y(b.value))
}
