package eigen

import (
	"context"

	"github.com/heatprint/heatprint/internal/vec"
)

// A Band is a symmetric matrix that is zero beyond some distance from its
// diagonal, and whose largest eigenvalue is about 1 in size. Its eigenvalues
// take 6 n² width operations, where a dense matrix's take 4/3 n³.
type Band struct {
	n, width int
	entries  []float64 // for each column, 2 * width rows from the diagonal down
}

// NewBand returns the n by n matrix of zeros with room for |i - j| <= width.
func NewBand(n, width int) *Band {
	width = max(width, 1)
	return &Band{n, width, make([]float64, 2*width*n)}
}

// Set sets the entries (i, j) and (j, i).
func (m *Band) Set(i, j int, value float64) { m.column(min(i, j), max(i, j), 1)[0] = value }

// column returns count entries of column j, from row first down.
func (m *Band) column(j, first, count int) []float64 {
	return m.entries[2*m.width*j+first-j:][:count]
}

// Values returns the eigenvalues in rising order, and destroys the entries.
//
// The reflection that clears a column makes a bulge below the band. Clearing
// the bulge's first column makes another further down, and so on off the end;
// the rest of each bulge is left for the next column's turn (Lang, 1993).
func (m *Band) Values(ctx context.Context) ([]float64, error) {
	t := tridiagonal{diagonal: make([]float64, m.n), beside: make([]float64, m.n), scale: 1}
	u, next, work := make([]float64, m.width), make([]float64, m.width), make([]float64, m.width)
	for j := range m.n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		top := j + 1
		for u = m.clearColumn(j, top, u); len(u) > 0; u, next = next, u {
			m.reflectSquare(top, u, work[:len(u)])
			next = m.chase(top, u, next, work)
			top += len(u)
		}
		t.diagonal[j], t.beside[j] = m.column(j, j, 2)[0], m.column(j, j, 2)[1]
	}
	return t.values(ctx)
}

// clearColumn zeroes column j below row top, and returns the reflection that
// does so, in the memory of u.
func (m *Band) clearColumn(j, top int, u []float64) []float64 {
	column := m.column(j, top, min(m.width, m.n-top))
	if u = append(u[:0], column...); len(u) > 0 {
		clear(column)
		column[0] = reflector(u, 0)
	}
	return u
}

// reflectSquare applies a reflection to both sides of the square on the diagonal at top.
func (m *Band) reflectSquare(top int, u, w []float64) {
	clear(w)
	for k, x := range u {
		column := m.column(top+k, top+k, len(u)-k)
		w[k] += vec.Dot(column, u[k:])
		vec.Axpy(x, column[1:], w[k+1:])
	}
	vec.Axpy(-vec.Dot(u, w)/2, u, w)
	for k, x := range u {
		column := m.column(top+k, top+k, len(u)-k)
		vec.Axpy(-x, w[k:], column)
		vec.Axpy(-w[k], u[k:], column)
	}
}

// chase applies u to the right of the rectangle below that square, and to its
// left the reflection that clears its first column, which it returns.
func (m *Band) chase(top int, u, next, work []float64) []float64 {
	below := top + len(u)
	product := work[:min(m.width, m.n-below)]
	clear(product)
	for k, x := range u {
		vec.Axpy(x, m.column(top+k, below, len(product)), product)
	}
	for k, x := range u {
		column := m.column(top+k, below, len(product))
		vec.Axpy(-x, product, column)
		if k == 0 {
			next = m.clearColumn(top, below, next)
		} else {
			vec.Axpy(-vec.Dot(next, column), next, column)
		}
	}
	return next
}
