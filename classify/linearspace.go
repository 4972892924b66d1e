package classify

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/internal/vec"
)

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

func (s *linearSpace) focusColumns(points []int32) int {
	s.focus(points[:min(len(points), maxWorkingSet)])
	return len(s.points)
}

// blend returns the function that takes p to Σ t.Factor H(p, t.Row).
func (s *linearSpace) blend(terms []vec.Term) func(p int) float64 {
	s.normal = resized(s.normal, s.dimensions)
	clear(s.normal)
	var weight, halfNorm float64
	for _, t := range terms {
		weight += t.Factor
		halfNorm += t.Factor * s.halfNorms[t.Row]
		vec.Axpy(t.Factor, s.RawRowView(t.Row), s.normal)
	}
	return func(p int) float64 { return weight*s.halfNorms[p] + halfNorm - vec.Dot(s.normal, s.RawRowView(p)) }
}

func (s *linearSpace) addRows(sum []float64, spans [2]span, terms []vec.Term) {
	for i, t := range terms {
		terms[i].Row = int(s.points[t.Row])
	}
	at := s.blend(terms)
	for _, points := range spans {
		for i := range points.len() {
			sum[i] += at(points.start + i)
		}
		sum = sum[points.len():]
	}
}

func (s *linearSpace) addColumns(sum []float64, terms []vec.Term) {
	at := s.blend(terms)
	for k, p := range s.points {
		sum[k] += at(int(p))
	}
}
