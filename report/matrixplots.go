package report

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/heatprint/heatprint/classify"
)

// maxMatrixSide is the most rows or columns that can be read in a figure.
const maxMatrixSide = 40

// A matrix is a plotter of shaded squares, with its first row at the top.
type matrix struct {
	rows, columns []string
	square        func(row, column int) square
}

type square struct {
	shade  float64 // from 0 to 1, or NaN for a gap
	text   string
	framed bool
}

// Plot implements [plot.Plotter].
func (m matrix) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	var framed []vg.Path
	for row := range m.rows {
		for column := range m.columns {
			s, across, up := m.square(row, column), float64(column), float64(len(m.rows)-1-row)
			box := vg.Rectangle{Min: vg.Point{X: x(across - 0.5), Y: y(up - 0.5)}, Max: vg.Point{X: x(across + 0.5), Y: y(up + 0.5)}}
			style, fill := lettering(9), faint
			style.XAlign, style.YAlign = draw.XCenter, draw.YCenter
			if !math.IsNaN(s.shade) {
				fill = tint(rgb(0x08519c), 0.04+0.96*s.shade)
			}
			if s.shade > 0.6 {
				style.Color = paper
			}
			c.SetColor(fill)
			c.Fill(box.Path())
			if style.Width(s.text) < box.Size().X {
				c.FillText(style, vg.Point{X: x(across), Y: y(up)}, s.text)
			}
			if s.framed {
				framed = append(framed, box.Path())
			}
		}
	}
	c.SetLineStyle(draw.LineStyle{Color: palette[4], Width: 2})
	for _, frame := range framed {
		c.Stroke(frame)
	}
}

// figure returns nil if the matrix is too large to read.
func (m matrix) figure(kind, title, caption, x, y string) *Figure {
	if len(m.rows) == 0 || max(len(m.rows), len(m.columns)) > maxMatrixSide {
		return nil
	}
	p, width, height := newPlot(shorten(title, longestName), x, y), halfWidth, max(225, 85+lineHeight*vg.Length(len(m.rows)))
	if len(m.columns) > 8 {
		width = fullWidth
	}
	rows, columns, widest := slices.Clone(m.rows), slices.Clone(m.columns), vg.Length(0)
	slices.Reverse(rows)
	for _, name := range m.columns {
		widest = max(widest, p.X.Tick.Label.Width(name))
	}
	if widest*vg.Length(len(m.columns)) > width*0.62 {
		p.X.Tick.Label.Rotation, p.X.Tick.Label.XAlign, p.X.Tick.Label.YAlign = math.Pi/2, draw.XRight, draw.YCenter
		height += widest
		for i := range columns {
			columns[i] += " " // keeps it off its tick
		}
	}
	p.Add(m)
	nameTicks(&p.X, columns)
	nameTicks(&p.Y, rows)
	p.X.Padding, p.Y.Padding = 0, 0
	return &Figure{Caption: caption, kind: kind + " " + title, width: width, height: height, draw: p.Draw}
}

// gridFigure maps the search's mean accuracy, with a column for each C and a
// row for each value of everything else. It is nil if there was no choice.
func gridFigure(r *row) *Figure {
	means := map[classify.Setting]float64{}
	var rests []classify.Setting
	var costs []float64
	for _, o := range r.outcomes {
		for _, score := range o.Scores.Grid {
			value := math.NaN()
			if score.Accuracy != nil {
				value = *score.Accuracy
			}
			means[score.Setting] += value / float64(len(r.outcomes))
			rest := score.Setting
			if rest.C = 0; !slices.Contains(rests, rest) {
				rests = append(rests, rest)
			}
			if !slices.Contains(costs, score.C) {
				costs = append(costs, score.C)
			}
		}
	}
	if len(means) < 2 {
		return nil
	}
	slices.Sort(costs)
	low, high := math.Inf(1), math.Inf(-1)
	for _, mean := range means {
		if !math.IsNaN(mean) {
			low, high = min(low, mean), max(high, mean)
		}
	}

	m := matrix{square: func(row, column int) square {
		setting := rests[row]
		setting.C = costs[column]
		mean, searched := means[setting]
		if !searched {
			return square{shade: math.NaN()}
		} else if math.IsNaN(mean) {
			return square{shade: mean, text: "failed"}
		}
		return square{(mean - low) / max(high-low, 1e-9), percent(mean), mean == high}
	}}
	for _, rest := range rests {
		m.rows = append(m.rows, shorten(printable(rest.String()), longestName))
	}
	label := ""
	for _, c := range costs {
		if m.columns = append(m.columns, ""); c != 0 {
			m.columns[len(m.columns)-1], label = number(c), "C"
		}
	}
	return m.figure("grid", r.name(), "Mean accuracy (%) in the grid search; the best is framed.", label, "")
}

// confusionFigure shows how often each class was taken for each other.
func confusionFigure(r *row) *Figure {
	var names []string
	for _, class := range r.outcomes[0].Task.Classes {
		names = append(names, shorten(printable(class), 20))
	}
	m := matrix{names, names, func(actual, predicted int) square {
		count, total := 0, 0
		for _, o := range r.outcomes {
			count += o.Scores.Confusion[actual][predicted]
			for _, n := range o.Scores.Confusion[actual] {
				total += n
			}
		}
		return square{shade: float64(count) / float64(max(total, 1)), text: fmt.Sprint(count)}
	}}
	return m.figure("confusion", r.name(), "Predictions on all test folds, shaded by share of the row.", "Predicted", "Actual")
}
