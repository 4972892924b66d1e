package report

import (
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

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
