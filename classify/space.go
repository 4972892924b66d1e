package classify

import (
	"iter"

	"github.com/heatprint/heatprint/internal/vec"
)

// A space serves one goroutine the half squared distances H between points.
type space interface {
	// focus names the points, at most maxWorkingSet, that the next calls concern.
	focus(points []int32)

	// within sets dst[l] to H(points[k], points[l]).
	within(dst []float32, k int)

	// addRows adds Σ factors[k] H(points[k], p) to sum[p], for p in the spans.
	addRows(sum []float64, spans [2]span, factors []float64)

	// sums sets dst[k*len(duals)+m] to Σ β[p] H(points[k], p), for the β of duals[m].
	sums(dst []float64, duals []dual)
}

// A dual is the solver's result for one pair of classes.
type dual struct {
	classes [2]int
	spans   [2]span
	beta    [2][]float64 // over each span
	bias    float64
	cost    float64
	capped  bool
}

// support yields the points whose β is not zero, with that β.
func (d dual) support() iter.Seq2[int, float64] {
	return func(yield func(int, float64) bool) {
		for side, points := range d.spans {
			for i, beta := range d.beta[side] {
				if beta != 0 && !yield(points.start+i, beta) {
					return
				}
			}
		}
	}
}

// A rowSpace is a space that has whole rows of H.
type rowSpace struct {
	fetch  func(rows [][]float32, points []int32)
	points []int32
	rows   [][]float32
}

func (s *rowSpace) focus(points []int32) {
	s.points, s.rows = points, resized(s.rows, len(points))
	s.fetch(s.rows, points)
}

func (s *rowSpace) within(dst []float32, k int) {
	row, points := s.rows[k], s.points
	for ; len(points) >= 4 && len(dst) >= 4; points, dst = points[4:], dst[4:] {
		dst[0], dst[1], dst[2], dst[3] = row[points[0]], row[points[1]], row[points[2]], row[points[3]]
	}
	for l, p := range points {
		dst[l] = row[p]
	}
}

func (s *rowSpace) addRows(sum []float64, spans [2]span, factors []float64) {
	addRows(sum, s.rows, factors, spans[:]...)
}

// addRows adds Σ factors[k] all[k][p] to sum[p], for p in the spans.
func addRows(sum []float64, all [][]float32, factors []float64, spans ...span) {
	for k := 0; ; {
		var rows [4][]float32
		var batch [4]float64
		count := 0
		for ; k < len(factors) && count < len(rows); k++ {
			if factors[k] != 0 {
				rows[count], batch[count] = all[k], factors[k]
				count++
			}
		}
		if count == 0 {
			return
		}
		for ; count < len(rows); count++ {
			rows[count] = rows[0]
		}
		for _, at := range spans {
			vec.AddRows(sum[at.start:at.end], rows[0][at.start:], rows[1][at.start:], rows[2][at.start:], rows[3][at.start:], &batch)
		}
	}
}

func (s *rowSpace) sums(dst []float64, duals []dual) {
	for k, row := range s.rows {
		for m := range duals {
			d := &duals[m]
			dst[k*len(duals)+m] = vec.DotRow(row[d.spans[0].start:d.spans[0].end], d.beta[0]) +
				vec.DotRow(row[d.spans[1].start:d.spans[1].end], d.beta[1])
		}
	}
}
