// Package eigen finds the eigenvalues and eigenvectors of real symmetric
// matrices, to within a few roundings of the largest eigenvalue.
//
// Householder reflections make the matrix tridiagonal, and the QR iteration
// makes that diagonal (Golub and Van Loan, Matrix Computations, section 8.3).
package eigen

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/heatprint/heatprint/internal/vec"
)

const tile = vec.TileSize

// A Symmetric is a dense symmetric matrix and the memory to solve it in. Solving
// destroys the entries. The zero value is an empty matrix.
type Symmetric struct {
	n       int
	tiles   []vec.Tile // laid out for [vec.UpdateMultiply]
	largest float64    // the largest magnitude that was set

	work, shares []float64
}

// Reset makes m the n by n matrix of zeros, reusing its memory.
func (m *Symmetric) Reset(n int) {
	rows := tilesFor(n)
	m.n, m.largest, m.tiles = n, 0, zeroed(m.tiles, rows*(rows+1)/2)
}

// Set sets the entries (i, j) and (j, i).
func (m *Symmetric) Set(i, j int, value float64) {
	i, j = max(i, j), min(i, j)
	t := &m.tileRow(i)[j/tile]
	t[i%tile][j%tile] = value
	if i/tile == j/tile {
		t[j%tile][i%tile] = value
	}
	if size := math.Abs(value); size > m.largest || math.IsNaN(size) {
		m.largest = size
	}
}

// tileRow returns the tiles that hold row i, up to the diagonal.
func (m *Symmetric) tileRow(i int) []vec.Tile {
	row := i / tile
	return m.tiles[row*(row+1)/2:][:row+1]
}

// Values returns the eigenvalues in rising order.
func (m *Symmetric) Values(ctx context.Context) ([]float64, error) {
	t, err := m.reduce(ctx, nil)
	if err != nil {
		return nil, err
	}
	return t.values(ctx)
}

// normalize scales the matrix, if squares of its entries could overflow or
// vanish, and returns the factor that undoes it.
func (m *Symmetric) normalize() (float64, error) {
	if !(m.largest <= math.MaxFloat64) {
		return 0, errors.New("a matrix entry is not a finite number")
	}
	_, exponent := math.Frexp(m.largest)
	if -8 < exponent && exponent < 32 {
		return 1, nil
	}
	for t := range m.tiles {
		for r := range tile {
			for c, x := range m.tiles[t][r] {
				m.tiles[t][r][c] = math.Ldexp(x, 1-exponent)
			}
		}
	}
	return math.Ldexp(1, exponent-1), nil
}

func tilesFor(n int) int { return (n + tile - 1) / tile }

// zeroed returns n zeros, in the memory of s if that is large enough.
func zeroed[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
