package report

import (
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Sizes, in points. A figure of full width fills a page's column.
const (
	fullWidth   vg.Length = 720
	halfWidth   vg.Length = 352
	plotHeight  vg.Length = 250
	margin      vg.Length = 6
	lineHeight  vg.Length = 16
	titleHeight vg.Length = 20
)

var (
	paper = color.White
	ink   = rgb(0x222222)
	grey  = rgb(0x777777)
	faint = rgb(0xe8e8e8)

	// The first six are Okabe and Ito's, which colour-blind readers can tell apart.
	palette = []color.NRGBA{rgb(0x0072b2), rgb(0xd55e00), rgb(0x009e73), rgb(0xcc79a7), rgb(0xe69f00),
		rgb(0x56b4e9), rgb(0x5d3a9b), rgb(0x8c6d31), rgb(0xa50f15), rgb(0x8fb000)}
	shapes = []draw.GlyphDrawer{draw.CircleGlyph{}, draw.BoxGlyph{}, draw.PyramidGlyph{}}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{uint8(hex >> 16), uint8(hex >> 8), uint8(hex), 0xff}
}

// tint mixes a share of a colour with white.
func tint(c color.NRGBA, share float64) color.NRGBA {
	mix := func(v uint8) uint8 { return uint8(255 - share*float64(255-v)) }
	return color.NRGBA{mix(c.R), mix(c.G), mix(c.B), 0xff}
}

// A pen draws one series. A zero line or glyph is left out.
type pen struct {
	line  draw.LineStyle
	glyph draw.GlyphStyle
}

// seriesPen returns the pen of the i-th series, or for -1 that of the originals.
func seriesPen(i int) pen {
	c, shape := ink, shapes[0]
	if i >= 0 {
		c, shape = palette[i%len(palette)], shapes[i%len(shapes)]
	}
	return pen{draw.LineStyle{Color: c, Width: 1.4}, draw.GlyphStyle{Color: c, Radius: 3, Shape: shape}}
}

func (p pen) lineOnly() pen  { return pen{line: p.line} }
func (p pen) glyphOnly() pen { return pen{glyph: p.glyph} }

// referencePen draws what the series are measured against.
var referencePen = pen{line: draw.LineStyle{Color: grey, Width: 1.2, Dashes: []vg.Length{4, 3}}}

// plot adds points to p. Those with a NaN are left out.
func (s pen) plot(p *plot.Plot, points ...plotter.XY) {
	var known plotter.XYs
	for _, point := range points {
		if plotter.CheckFloats(point.X, point.Y) == nil {
			known = append(known, point)
		}
	}
	if s.line.Width > 0 && len(known) > 1 {
		p.Add(&plotter.Line{XYs: known, LineStyle: s.line})
	}
	if s.glyph.Shape != nil && len(known) > 0 {
		p.Add(&plotter.Scatter{XYs: known, GlyphStyle: s.glyph})
	}
}

func lettering(size vg.Length) text.Style {
	return text.Style{Color: ink, Font: font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}, Handler: plot.DefaultTextHandler}
}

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

// shorten cuts the middle from a name that would crowd a plot.
func shorten(name string, most int) string {
	runes := []rune(name)
	if len(runes) <= most {
		return name
	}
	return string(runes[:most/2]) + "…" + string(runes[len(runes)-(most-1)/2:])
}

// longestName is the most characters of a name in a legend or on an axis.
const longestName = 44

// A legend stands to the right of plots, where it hides nothing.
type legend []legendEntry

type legendEntry struct {
	name string
	pen
}

func (l legend) height() vg.Length { return lineHeight*vg.Length(len(l)) + 4*margin }

// draw returns the part of the canvas that is left.
func (l legend) draw(c draw.Canvas) draw.Canvas {
	const sample, gap vg.Length = 20, 6
	style, width := lettering(10), vg.Length(0)
	style.YAlign = draw.YCenter
	for _, entry := range l {
		width = max(width, style.Width(shorten(entry.name, longestName))+sample+3*gap)
	}
	for i, entry := range l {
		x, y := c.Max.X-width+2*gap, c.Max.Y-lineHeight*(vg.Length(i)+1)
		if entry.line.Width > 0 {
			c.StrokeLine2(entry.line, x, y, x+sample, y)
		}
		c.DrawGlyphNoClip(entry.glyph, vg.Point{X: x + sample/2, Y: y})
		c.FillText(style, vg.Point{X: x + sample + gap, Y: y}, shorten(entry.name, longestName))
	}
	return draw.Crop(c, 0, -width, 0, 0)
}

// tiled returns a figure of plots in rows of so many, each of that height.
func tiled(kind, caption string, plots []*plot.Plot, columns int, height vg.Length, key legend) *Figure {
	grid := make([][]*plot.Plot, (len(plots)+columns-1)/columns)
	for i := range grid {
		grid[i] = make([]*plot.Plot, columns)
		copy(grid[i], plots[i*columns:])
	}
	// A plot would centre its title on more than its data, and its upright label
	// would push the title out of line with its neighbours', so both are drawn here.
	var titles []string
	label, tiles := plots[0].Y.Label.Text, draw.Tiles{Rows: len(grid), Cols: columns, PadX: 14, PadY: 10 + titleHeight}
	for _, p := range plots {
		titles, p.Title.Text, p.Y.Label.Text = append(titles, p.Title.Text), "", ""
	}
	if titles[0] != "" {
		tiles.PadTop = titleHeight
	}
	if label != "" {
		tiles.PadLeft = titleHeight
	}
	return &Figure{Caption: caption, kind: kind, width: fullWidth, height: max(height*vg.Length(len(grid)), key.height()),
		draw: func(c draw.Canvas) {
			upright := lettering(10)
			upright.Rotation, upright.XAlign, upright.YAlign = math.Pi/2, draw.XCenter, draw.YTop
			places := plot.Align(grid, tiles, key.draw(c))
			for i, p := range plots {
				place := places[i/columns][i%columns]
				p.Draw(place)
				data := p.DataCanvas(place)
				drawTitle(c, vg.Point{X: data.Center().X, Y: data.Max.Y + titleHeight}, titles[i])
				if i%columns == 0 {
					c.FillText(upright, vg.Point{X: c.Min.X, Y: data.Center().Y}, label)
				}
			}
		}}
}

// drawTitle hangs a title from a point.
func drawTitle(c draw.Canvas, at vg.Point, title string) {
	style := lettering(11)
	style.XAlign, style.YAlign = draw.XCenter, draw.YTop
	c.FillText(style, at, title)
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
