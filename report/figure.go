package report

import (
	"errors"
	"fmt"
	"io"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Figure is a plot with its caption.
type Figure struct {
	Caption string

	kind          string // starts the names of its files
	width, height vg.Length
	draw          func(draw.Canvas)
}

// A Format is a file format for figures, named by its extension.
type Format string

// The formats of a figure.
const (
	SVG Format = "svg"
	PDF Format = "pdf"
	PNG Format = "png"
)

// Formats lists the formats of a figure.
func Formats() []Format { return []Format{SVG, PDF, PNG} }

const pngDPI = 150

// Write draws the figure, without its caption.
func (f Figure) Write(w io.Writer, format Format) error {
	if f.draw == nil {
		return errors.New("the figure is empty; figures come from NewPage and Drawing")
	}
	var canvas vg.CanvasWriterTo
	switch format {
	case SVG:
		canvas = portableSVG{vgsvg.New(f.width, f.height)}
	case PDF:
		canvas = unicodePDF{vgpdf.New(f.width, f.height)}
	case PNG:
		canvas = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(f.width, f.height), vgimg.UseDPI(pngDPI))}
	default:
		return fmt.Errorf("a figure is SVG, PDF or PNG, not %q", format)
	}
	c := draw.New(canvas)
	c.SetColor(paper)
	c.Fill(c.Rectangle.Path())
	f.draw(draw.Crop(c, margin, -margin, margin, -margin))
	_, err := canvas.WriteTo(w)
	return err
}
