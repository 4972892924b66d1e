package classify

import (
	"github.com/heatprint/heatprint/internal/vec"
)

// A space serves one goroutine the half squared distances H between points.
type space interface {
	// focus names the points, at most maxWorkingSet, that the next calls concern.
	focus(points []int32)

	// within sets dst[l] to H(points[k], points[l]).
	within(dst []float32, k int)

	// addRows adds Σ t.Factor H(points[t.Row], p) to sum, which runs through the
	// points p of the spans. It may overwrite the terms.
	addRows(sum []float64, spans [2]span, terms []vec.Term)

	// focusColumns is focus for addColumns. It takes as many of the first points
	// as suits it, and returns their number.
	focusColumns(points []int32) int

	// addColumns adds Σ t.Factor H(points[k], t.Row) to sum[k]. The sums are
	// padded to whole vectors.
	addColumns(sum []float64, terms []vec.Term)
}

// A rowSpace is a space that has whole rows of H.
type rowSpace struct {
	matrix *square

	// locate sets rows[k] to the row of the matrix that holds points[k].
	locate func(rows []int, points []int32)

	points     []int32
	rows       []int
	transposed []float32 // by point, with a column for each one in focus
}

func (s *rowSpace) focus(points []int32) {
	s.points, s.rows = points, resized(s.rows, len(points))
	s.locate(s.rows, points)
}

func (s *rowSpace) within(dst []float32, k int) {
	row, points := s.matrix.row(s.rows[k]), s.points
	for ; len(points) >= 4 && len(dst) >= 4; points, dst = points[4:], dst[4:] {
		dst[0], dst[1], dst[2], dst[3] = row[points[0]], row[points[1]], row[points[2]], row[points[3]]
	}
	for l, p := range points {
		dst[l] = row[p]
	}
}

func (s *rowSpace) addRows(sum []float64, spans [2]span, terms []vec.Term) {
	for i, t := range terms {
		terms[i].Row = s.rows[t.Row]
	}
	if spans[0].end == spans[1].start {
		vec.AddTerms(sum, s.matrix.values[spans[0].start:], s.matrix.stride, terms)
		return
	}
	vec.AddTerms(sum[:spans[0].len()], s.matrix.values[spans[0].start:], s.matrix.stride, terms)
	vec.AddTerms(sum[spans[0].len():], s.matrix.values[spans[1].start:], s.matrix.stride, terms)
}

func (s *rowSpace) focusColumns(points []int32) int {
	const most = 64 // so that a pair of classes stays in the cache
	s.focus(points[:min(len(points), most)])
	width := roundUp(len(s.rows), vec.Lanes)
	s.transposed = resized(s.transposed, s.matrix.size*width)
	for first := 0; first < width; first += vec.Lanes {
		var rows [vec.Lanes][]float32
		for k := range rows {
			rows[k] = s.matrix.row(s.rows[min(first+k, len(s.rows)-1)])
		}
		vec.Transpose(s.transposed[first:], width, &rows, s.matrix.size)
	}
	return len(s.rows)
}

func (s *rowSpace) addColumns(sum []float64, terms []vec.Term) {
	vec.AddTerms(sum, s.transposed, len(sum), terms)
}
