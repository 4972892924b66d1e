package report

import (
	"bytes"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"
)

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
