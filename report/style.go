package report

import (
	"image/color"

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
