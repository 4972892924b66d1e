package classify

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/vec"
)

// vectors holds the coordinates of a layout's points, both in rows and in panels.
type vectors struct {
	*mat.Dense
	panels     []float64
	dimensions int
}

func newVectors(x mat.Matrix, l *layout) *vectors {
	_, dimensions := x.Dims()
	v := &vectors{Dense: mat.NewDense(l.points(), dimensions, nil), dimensions: dimensions}
	all := make([]int32, l.points())
	for p, sample := range l.sampleAt {
		row := mat.Row(v.RawRowView(p), int(sample), x)
		for k, coordinate := range row {
			row[k] = snapped(coordinate)
		}
		all[p] = int32(p)
	}
	v.panels = v.pack(nil, all)
	return v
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

// A linearSpace is the linear kernel's space without a matrix. It uses
//
//	Σ βⱼH(x, xⱼ) = ½‖x‖² Σ βⱼ + ½ Σ βⱼ‖xⱼ‖² - x · Σ βⱼxⱼ
//
// with vectors taken relative to the first, lest a common offset cost precision.
type linearSpace struct {
	*vectors
	halfNorms []float64

	points []int32
	packed []float64 // the points in focus; empty until needed
	row    []float32
	normal []float64
}

// centredOnFirst returns a copy of v for linear spaces to share.
func (v *vectors) centredOnFirst() linearSpace {
	centred := &vectors{Dense: mat.DenseCopyOf(v.Dense), dimensions: v.dimensions}
	points, _ := v.Dims()
	halfNorms := make([]float64, points)
	for p := range points {
		x := centred.RawRowView(p)
		floats.Sub(x, v.RawRowView(0))
		halfNorms[p] = vec.Dot(x, x) / 2
	}
	return linearSpace{vectors: centred, halfNorms: halfNorms}
}

func (s *linearSpace) focus(points []int32) { s.points, s.packed = points, s.packed[:0] }

func (s *linearSpace) within(dst []float32, k int) {
	if len(s.packed) == 0 {
		s.packed, s.row = s.pack(s.packed, s.points), resized(s.row, maxWorkingSet)
	}
	s.halfDistances([][]float32{s.row}, s.points[k:k+1], s.packed)
	copy(dst, s.row[:len(s.points)])
}

// A blend is a weighted sum of points.
type blend struct {
	weight, halfNorm float64
	normal           []float64
}

func (s *linearSpace) newBlend() blend {
	s.normal = resized(s.normal, s.dimensions)
	clear(s.normal)
	return blend{normal: s.normal}
}

func (s *linearSpace) mix(b *blend, p int, factor float64) {
	if factor != 0 {
		b.weight += factor
		b.halfNorm += factor * s.halfNorms[p]
		vec.Axpy(factor, s.RawRowView(p), b.normal)
	}
}

func (s *linearSpace) at(b *blend, p int) float64 {
	return b.weight*s.halfNorms[p] + b.halfNorm - vec.Dot(b.normal, s.RawRowView(p))
}

func (s *linearSpace) addRows(sum []float64, spans [2]span, factors []float64) {
	b := s.newBlend()
	for k, p := range s.points {
		s.mix(&b, int(p), factors[k])
	}
	for _, points := range spans {
		for p := points.start; p < points.end; p++ {
			sum[p] += s.at(&b, p)
		}
	}
}

func (s *linearSpace) sums(dst []float64, duals []dual) {
	for m, d := range duals {
		b := s.newBlend()
		for p, beta := range d.support() {
			s.mix(&b, p, beta)
		}
		for k, p := range s.points {
			dst[k*len(duals)+m] = s.at(&b, int(p))
		}
	}
}
