package classify

import (
	"context"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

// vectors holds the coordinates of points, both in rows and in panels.
type vectors struct {
	*mat.Dense
	panels     []float64
	dimensions int
}

func inPanels(x *mat.Dense) *vectors {
	rows, dimensions := x.Dims()
	v := &vectors{Dense: x, dimensions: dimensions}
	v.panels = v.pack(nil, span{0, rows}.points())
	return v
}

// pointVectors returns the coordinates of a layout's points.
func pointVectors(x mat.Matrix, l *layout) *vectors {
	_, dimensions := x.Dims()
	points := mat.NewDense(l.points(), dimensions, nil)
	for p, sample := range l.sampleAt {
		row := mat.Row(points.RawRowView(p), int(sample), x)
		for k, coordinate := range row {
			row[k] = snapped(coordinate)
		}
	}
	return inPanels(points)
}

// pack lays out the points as whole panels, in the memory of panels if that is enough.
func (v *vectors) pack(panels []float64, points []int32) []float64 {
	panels = resized(panels, roundUp(len(points), vec.PanelWidth)*v.dimensions)
	for j, p := range points {
		lane := j % vec.PanelWidth
		panel := panels[(j-lane)*v.dimensions:]
		for k, coordinate := range v.RawRowView(int(p)) {
			panel[k*vec.PanelWidth+lane] = coordinate
		}
	}
	return panels
}

// halfDistances fills in the linear kernel's H between the points and the panels.
func (v *vectors) halfDistances(rows [][]float32, points []int32, panels []float64) {
	for j := 0; j*v.dimensions < len(panels); j += vec.PanelWidth {
		for k, p := range points { // innermost, so that the panel stays in cache
			vec.HalfDistances(rows[k][j:], v.RawRowView(int(p)), panels[j*v.dimensions:])
		}
	}
}

// fill makes s the matrix of a function of the half squared distances between
// all points. apply computes it in place, for part of a row.
func (v *vectors) fill(ctx context.Context, s *square, apply func(row []float32)) error {
	const tile = vec.PanelWidth
	size, _ := v.Dims()
	padded := roundUp(size, tile)
	s.reshape(padded, padded)
	s.size = size
	// Each task computes some rows up to the diagonal, and mirrors them.
	longest := func(block int) float64 { return float64(block) }
	return parallel.Loop{Count: padded / tile, Cost: longest}.Run(ctx, func(block int) error {
		first, end := block*tile, (block+1)*tile
		var rows [tile][]float32
		for k := range rows {
			rows[k] = s.values[(first+k)*padded:][:end]
		}
		v.halfDistances(rows[:], span{first, min(end, size)}.points(), v.panels[:end*v.dimensions])
		for _, row := range rows {
			apply(row)
		}
		for j := 0; j < first; j += tile {
			for k := 0; k < tile; k += vec.Lanes {
				var part [vec.Lanes][]float32
				for i := range part {
					part[i] = rows[k+i][j:]
				}
				vec.Transpose(s.values[j*padded+first+k:], padded, &part, tile)
			}
		}
		return nil
	})
}
