package spectrum

import (
	"context"

	"github.com/heatprint/heatprint/internal/parallel"
)

// The moments up to degree 2s depend only on the rows within s steps of each
// row. For a small s they are cheap to find exactly, even in a huge block.

// A walker takes one unit vector at a time through the Chebyshev recurrence,
// touching only the rows that it has reached.
type walker struct {
	cells   []cell
	reached []int32
}

type cell struct {
	terms   [2]float64 // the latest two, which take turns
	reached bool
}

// walk adds the diagonal entries at root of T₀(N), T₁(N) and so on to an odd
// number of moments. It returns how many entries of N it read.
func (w *walker) walk(b *block, root int, moments []float64) (entries int) {
	if w.cells == nil {
		w.cells = make([]cell, b.size())
	}
	cells, reached := w.cells, append(w.reached[:0], int32(root))
	cells[root] = cell{terms: [2]float64{1, 0}, reached: true}
	moments[0]++
	loop := 0.0
	for step := range len(moments) / 2 {
		now, next, scale := step&1, (step+1)&1, min(float64(step+1), 2)
		for _, i := range reached {
			cells[i].terms[next] *= -1
		}
		for _, i := range reached { // those of before this step
			columns, values := b.row(int(i))
			x := scale * cells[i].terms[now]
			for k, j := range columns {
				c := &cells[j]
				if c.terms[next] += x * values[k]; !c.reached {
					c.reached, reached = true, append(reached, j)
				}
			}
			entries += len(columns)
		}
		var product, square float64
		for _, i := range reached {
			terms := &cells[i].terms
			product, square = product+terms[0]*terms[1], square+terms[next]*terms[next]
		}
		if step == 0 {
			loop = product
		}
		moments[2*step+1] += 2*product - loop // as in [job.forms]
		moments[2*step+2] += 2*square - 1
	}
	for _, i := range reached {
		cells[i] = cell{}
	}
	w.reached = reached
	return entries
}

// walksFit reports whether byWalks is likely to cost no more than budget.
func (b *block) walksFit(degree int, budget cost) bool {
	const samples, perEntry = 64, 5
	var w walker
	for sample := 0; sample < samples && budget >= 0; sample++ {
		entries := w.walk(b, (2*sample+1)*(b.size()/2)/samples, make([]float64, degree+1))
		budget -= perEntry * cost(entries) * cost(b.size()) / samples
	}
	return budget >= 0
}

// byWalks returns the moments of the block's positive eigenvalues, up to an even degree.
func (b *block) byWalks(ctx context.Context, degree int) ([]float64, error) {
	const rowsPerShare = 256
	shares := make([][]float64, (b.size()+rowsPerShare-1)/rowsPerShare)
	err := parallel.WithScratch(ctx, parallel.Loop{Count: len(shares)}, func(w *walker, share int) error {
		shares[share] = make([]float64, degree+1)
		for root := share * rowsPerShare; root < min((share+1)*rowsPerShare, b.size()); root++ {
			w.walk(b, root, shares[share])
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return withoutZero(sum(shares)), nil
}
