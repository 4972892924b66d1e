package report

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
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

// portableSVG names fonts of the same widths, for systems that lack the one that was measured.
type portableSVG struct{ *vgsvg.Canvas }

func (c portableSVG) WriteTo(w io.Writer) (int64, error) {
	var out bytes.Buffer
	if _, err := c.Canvas.WriteTo(&out); err != nil {
		return 0, err
	}
	const measured = `style="font-family:Liberation Sans`
	n, err := w.Write(bytes.ReplaceAll(out.Bytes(), []byte(measured), []byte(measured+",Arial,Helvetica,sans-serif")))
	return int64(n), err
}

// unicodePDF draws text beyond ASCII as outlines, since vgpdf would take its
// bytes for Windows-1252.
type unicodePDF struct{ *vgpdf.Canvas }

func (c unicodePDF) FillString(face font.Face, at vg.Point, s string) {
	if !strings.ContainsFunc(s, func(r rune) bool { return r >= utf8.RuneSelf }) {
		c.Canvas.FillString(face, at, s)
		return
	}
	var buffer sfnt.Buffer
	em := fixed.I(int(face.Face.UnitsPerEm()))
	point := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: -vg.Length(p.Y)}.Scale(face.Font.Size / vg.Length(em)))
	}
	for _, r := range s {
		// A glyph that the font lacks or cannot load leaves a box or a gap.
		glyph, _ := face.Face.GlyphIndex(&buffer, r)
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, em, nil)
		var outline vg.Path
		for _, segment := range segments {
			switch p := segment.Args; segment.Op {
			case sfnt.SegmentOpMoveTo:
				outline.Move(point(p[0]))
			case sfnt.SegmentOpLineTo:
				outline.Line(point(p[0]))
			case sfnt.SegmentOpQuadTo:
				outline.QuadTo(point(p[0]), point(p[1]))
			}
		}
		if len(outline) > 0 {
			c.Fill(outline)
		}
		at.X += face.Width(string(r))
	}
}
