package report

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg/draw"
)

// newPlot returns empty axes in the house style.
func newPlot(title, x, y string) *plot.Plot {
	p := plot.New()
	p.Title.Text, p.X.Label.Text, p.Y.Label.Text = title, x, y
	p.Title.TextStyle.Font, p.Title.Padding = lettering(11).Font, 6
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Tick.Label.Font = lettering(10).Font, lettering(9).Font
		axis.Label.Padding, axis.Tick.Length, axis.Tick.Marker = 4, 3, plot.TickerFunc(roundTicks)
		axis.LineStyle.Color, axis.Tick.LineStyle.Color = grey, grey
	}
	rule := draw.LineStyle{Color: faint, Width: 0.5}
	p.Add(&plotter.Grid{Vertical: rule, Horizontal: rule})
	return p
}

// roundTicks marks about five multiples of 1, 2 or 5 times a power of ten.
func roundTicks(low, high float64) []plot.Tick {
	step := math.Pow(10, math.Floor(math.Log10((high-low)/6)))
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step > 6 {
			step *= factor
		}
	}
	var ticks []plot.Tick
	for i, first := 0.0, math.Ceil(low/step); i < 8 && (first+i)*step <= high; i++ {
		ticks = append(ticks, plot.Tick{Value: (first + i) * step, Label: number((first + i) * step)})
	}
	return ticks
}

// logarithmic gives an axis a log scale. Its range must be above 0.
func logarithmic(axis *plot.Axis) {
	axis.Scale = plot.LogScale{}
	axis.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		factors := []float64{1}
		if high/low < 300 {
			factors = []float64{1, 2, 5}
		}
		var ticks []plot.Tick
		for power := math.Floor(math.Log10(low)); power <= math.Ceil(math.Log10(high)); power++ {
			for _, factor := range factors {
				if value := factor * math.Pow(10, power); low <= value*(1+1e-9) && value <= high*(1+1e-9) {
					ticks = append(ticks, plot.Tick{Value: min(max(value, low), high), Label: number(value)})
				}
			}
		}
		return ticks
	})
}

// loosen leaves room around the data on an axis.
func loosen(axis *plot.Axis) {
	room := 0.05 * (axis.Max - axis.Min)
	if !(room > 1e-9) {
		room = max(0.05*math.Abs(axis.Max), 0.01)
	}
	axis.Min, axis.Max = axis.Min-room, axis.Max+room
}

// nameTicks labels the positions 0, 1, 2 and so on.
func nameTicks(axis *plot.Axis, names []string) {
	var ticks plot.ConstantTicks
	for i, name := range names {
		ticks = append(ticks, plot.Tick{Value: float64(i), Label: name})
	}
	axis.Tick.Marker, axis.Min, axis.Max = ticks, -0.5, float64(len(names))-0.5
}
