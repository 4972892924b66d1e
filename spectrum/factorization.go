package spectrum

import (
	"context"
	"math"
	"math/cmplx"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/internal/vec"
)

// A factorization is the pattern of L, in the numbering of its ordering.
type factorization struct {
	ordering

	// Column k has the entries from starts[k] up to starts[k+1], in rising rows.
	rows    []int32
	initial []float64 // the entries of -N
	loops   []float64 // the diagonal of N

	// Row k has these entries from rowStarts[k] up to rowStarts[k+1].
	rowStarts []int32
	byRow     []struct{ column, entry int32 }

	rank, next []int32
	scattered  []float64
}

// layOut sorts the ordering's columns by transposing them twice, and fills them in.
func (f *factorization) layOut(b *block) {
	n, entries := b.size(), len(f.others)
	f.rank, f.rowStarts, f.byRow = zeroed(f.rank, n), zeroed(f.rowStarts, n+2), zeroed(f.byRow, entries)
	for k, v := range f.order {
		f.rank[v] = int32(k)
	}
	for _, v := range f.others {
		f.rowStarts[f.rank[v]+2]++
	}
	for k := range n {
		f.rowStarts[k+2] += f.rowStarts[k+1]
	}
	for k := range n {
		for _, v := range f.others[f.starts[k]:f.starts[k+1]] {
			end := &f.rowStarts[f.rank[v]+1]
			f.byRow[*end].column = int32(k)
			*end++
		}
	}

	f.rows, f.initial, f.loops = zeroed(f.rows, entries), zeroed(f.initial, entries), zeroed(f.loops, n)
	f.next, f.scattered = append(f.next[:0], f.starts...), zeroed(f.scattered, n)
	for k, v := range f.order {
		columns, values := b.row(int(v))
		for i, u := range columns {
			f.scattered[f.rank[u]] = values[i]
		}
		f.loops[k] = f.scattered[k]
		for i := f.rowStarts[k]; i < f.rowStarts[k+1]; i++ {
			at := &f.byRow[i]
			at.entry = f.next[at.column]
			f.next[at.column]++
			f.rows[at.entry], f.initial[at.entry] = int32(k), -f.scattered[at.column]
		}
		for _, u := range columns {
			f.scattered[f.rank[u]] = 0
		}
	}
}

var factors = sync.Pool{New: func() any { return new([]vec.Complex) }}

// logDeterminants returns the sum of the logarithms of the pivots of zI - N for
// each lane of z. Each column is completed from those to its left.
func (f *factorization) logDeterminants(ctx context.Context, z *vec.Complex) (logs [lanes]complex128, err error) {
	n, memory := len(f.order), factors.Get().(*[]vec.Complex)
	defer factors.Put(memory)
	*memory = slices.Grow((*memory)[:0], n+len(f.rows))[:n+len(f.rows)]
	// A column is gathered in x, whose earlier elements keep the inverse pivots.
	x, lower := (*memory)[:n], (*memory)[n:]
	clear(x)

	var product vec.Product
	var exponents [lanes]int
	product.Value[0] = vec.Bundle{1, 1, 1, 1, 1, 1, 1, 1}
	for k := range n {
		for _, at := range f.byRow[f.rowStarts[k]:f.rowStarts[k+1]] {
			vec.Eliminate(x, f.rows[at.entry:f.starts[at.column+1]], lower[at.entry:], &x[at.column])
		}
		first := f.starts[k]
		vec.Collect(lower[first:], x, f.rows[first:f.starts[k+1]], f.initial[first:])
		product.Pivot(&x[k], z, -f.loops[k])

		// A pivot's size is between the imaginary part of z and about its inverse.
		if k%32 == 31 {
			for lane := range exponents {
				re, im := &product.Value[0][lane], &product.Value[1][lane]
				_, exponent := math.Frexp(math.Abs(*re) + math.Abs(*im))
				scale := math.Ldexp(1, -exponent)
				*re, *im, exponents[lane] = *re*scale, *im*scale, exponents[lane]+exponent
			}
			if err := ctx.Err(); err != nil {
				return logs, err
			}
		}
	}
	for lane, turns := range product.HalfTurns {
		re, im := product.Value[0][lane], math.Abs(product.Value[1][lane])
		if turns%2 == 1 {
			re = -re
		}
		logs[lane] = cmplx.Log(complex(re, im)) + complex(math.Ln2*float64(exponents[lane]), math.Pi*float64(turns))
	}
	return logs, nil
}
