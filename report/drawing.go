package report

import (
	"context"
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/spatial/r2"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

// maxDrawnNodes is the size of the largest graph that [Drawing] takes.
const maxDrawnNodes = 2000

// CheckDrawable says why [Drawing] would refuse g, if it would.
func CheckDrawable(g *graph.Graph) error {
	if n := g.NumNodes(); n == 0 || n > maxDrawnNodes {
		return fmt.Errorf("a drawing takes from 1 to %d nodes, and this graph has %d", maxDrawnNodes, n)
	}
	return nil
}

// Drawing shows a graph of up to 2,000 nodes coloured by group, its summary, and both spectra.
func Drawing(ctx context.Context, g *graph.Graph, groups graph.Partition) (*Figure, error) {
	if err := CheckDrawable(g); err != nil {
		return nil, err
	}
	summary, err := g.Contract(groups)
	if err != nil {
		return nil, err
	}
	places, err := layOut(ctx, g)
	if err != nil {
		return nil, err
	}
	spectra, key, err := spectraPlot(ctx, g, summary)
	if err != nil {
		return nil, err
	}

	// A summary's node stands at the centre of its group.
	centres, sizes := make([]r2.Vec, summary.NumNodes()), make([]float64, summary.NumNodes())
	for group, members := range groups.Members() {
		sizes[group] = float64(len(members))
		for _, v := range members {
			centres[group] = r2.Add(centres[group], r2.Scale(1/sizes[group], places[v]))
		}
	}
	colours := colourApart(centres)
	before := network{"Original", g, places, func(v int) (int32, float64) { return groups[v], 1 }, colours, places}
	after := network{"Summary", summary, centres, func(v int) (int32, float64) { return int32(v), sizes[v] }, colours, places}
	return &Figure{
		Caption: "The nodes of a group share a colour, as do the edges between them; in the summary each group is one node, whose area is its size. " +
			"The summary's eigenvalues are lifted: a 1 stands in for each node that it lacks.",
		kind: "drawing", width: fullWidth, height: 270,
		draw: func(c draw.Canvas) {
			tiles := draw.Tiles{Rows: 1, Cols: 3, PadX: 12}
			before.draw(tiles.At(c, 0, 0))
			after.draw(tiles.At(c, 1, 0))
			last := tiles.At(c, 2, 0)
			below := draw.Crop(last, 0, 0, 0, -titleHeight)
			spectra.Draw(below)
			data := spectra.DataCanvas(below)
			drawTitle(c, vg.Point{X: data.Center().X, Y: c.Max.Y}, "Spectra")
			key.draw(draw.Crop(last, 0, -margin, 0, 86-last.Size().Y))
		},
	}, nil
}

func spectraPlot(ctx context.Context, g, summary *graph.Graph) (*plot.Plot, legend, error) {
	p := newPlot("", "Position", "Eigenvalue")
	key := legend{{"original", seriesPen(-1).lineOnly()}, {"summary, lifted", seriesPen(1).glyphOnly()}}
	key[1].glyph.Shape, key[1].glyph.Radius = shapes[0], 1.8
	for i, h := range []*graph.Graph{g, summary} {
		s, err := spectrum.Request{Needs: spectrum.Needs{Eigenvalues: true}}.Compute(ctx, h)
		if err != nil {
			return nil, nil, err
		}
		values, _ := s.Lift(g.NumNodes()).Eigenvalues() // always there at this size
		points := make([]plotter.XY, len(values))
		for j, value := range values {
			points[j] = plotter.XY{X: float64(j + 1), Y: value}
		}
		key[i].plot(p, points...)
	}
	p.Y.Min, p.Y.Max = 0, 2
	loosen(&p.X)
	return p, key, nil
}

// colourApart gives each point the colour that is rarest near it.
func colourApart(points []r2.Vec) []int {
	colours := make([]int, len(points))
	for v := range points {
		crowding := make([]float64, len(palette))
		for u := range v {
			crowding[colours[u]] += 1 / (r2.Norm2(r2.Sub(points[u], points[v])) + 0.01)
		}
		colours[v] = floats.MinIdx(crowding)
	}
	return colours
}

// A network is a graph ready to draw.
type network struct {
	title   string
	g       *graph.Graph
	places  []r2.Vec
	node    func(v int) (group int32, size float64)
	colours []int    // by group
	frame   []r2.Vec // the points that must fit
}

func (n network) draw(c draw.Canvas) {
	drawTitle(c, vg.Point{X: c.Center().X, Y: c.Max.Y},
		fmt.Sprintf("%s: %s, %s", n.title, text.Count(n.g.NumNodes(), "node"), text.Count(n.g.NumEdges(), "edge")))
	c = draw.Crop(c, 10, -10, 10, -28)

	low, high := n.frame[0], n.frame[0]
	for _, p := range n.frame {
		low, high = r2.Vec{X: min(low.X, p.X), Y: min(low.Y, p.Y)}, r2.Vec{X: max(high.X, p.X), Y: max(high.Y, p.Y)}
	}
	scale := min(float64(c.Size().X)/max(high.X-low.X, 1), float64(c.Size().Y)/max(high.Y-low.Y, 1))
	radius := min(5, 22/math.Sqrt(float64(len(n.frame)))+0.4)
	centres, radii := make([]r2.Vec, len(n.places)), make([]float64, len(n.places))
	for v, place := range n.places {
		_, size := n.node(v)
		centres[v], radii[v] = r2.Scale(scale, r2.Sub(place, r2.Scale(0.5, r2.Add(low, high)))), radius*math.Sqrt(size)
	}
	separate(centres, radii, 2*radius, r2.Vec{X: float64(c.Size().X) / 2, Y: float64(c.Size().Y) / 2})
	at := func(v int) vg.Point {
		return c.Center().Add(vg.Point{X: vg.Length(centres[v].X), Y: vg.Length(centres[v].Y)})
	}

	// Edges within groups go on top of those between them.
	for _, within := range []bool{false, true} {
		for e := range n.g.Edges() {
			a, _ := n.node(e.U)
			b, _ := n.node(e.V)
			line := draw.LineStyle{Color: rgb(0xbbbbbb), Width: vg.Length(radius / 7)}
			if within {
				line = draw.LineStyle{Color: palette[n.colours[a]], Width: vg.Length(radius / 2)}
			}
			if e.U != e.V && within == (a == b) {
				c.StrokeLines(line, []vg.Point{at(e.U), at(e.V)})
			}
		}
	}
	for v := range n.places {
		group, _ := n.node(v)
		c.DrawGlyphNoClip(draw.GlyphStyle{Color: palette[n.colours[group]], Radius: vg.Length(radii[v]), Shape: shapes[0]}, at(v))
	}
}
