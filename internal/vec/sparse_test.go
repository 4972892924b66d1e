package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestSparseKernelsMatchTheirTwins(t *testing.T) {
	for n := 1; n < 20; n++ {
		twins(t, "Recur", func(rng *rand.Rand, twin bool) []float64 {
			m := Sparse{Starts: []int32{0}}
			for range n {
				for range rng.IntN(6) {
					m.Columns = append(m.Columns, rng.Int32N(int32(n)))
				}
				m.Starts = append(m.Starts, int32(len(m.Columns)))
			}
			m.Values = guarded(t, rng, len(m.Columns))
			x, _ := arrays[Bundle](t, rng, n)
			y, flat := arrays[Bundle](t, rng, n)
			var sums [2]Bundle
			if first := n / 3; twin {
				recurGo(m.Starts[first:], m.Columns, m.Values, 2, 0.3, x, x[first:], y[first:], &sums)
			} else {
				sums = m.Recur(first, n, 2, 0.3, x, y)
			}
			return slices.Concat(flat, sums[0][:], sums[1][:])
		})
		twins(t, "Eliminate, Collect and Pivot", func(rng *rand.Rand, twin bool) []float64 {
			x, flatX := arrays[Complex](t, rng, 2*n)
			column, flatColumn := arrays[Complex](t, rng, n)
			rows := make([]int32, n)
			for k := range rows {
				rows[k] = int32(2*k + 1)
			}
			either(twin, Eliminate, eliminateGo)(x, rows, column, &x[0])
			either(twin, Collect, collectGo)(column, x, rows, guarded(t, rng, n))
			product := Product{Value: x[0]}
			for k := range column {
				either(twin, product.Pivot, product.pivotGo)(&column[k], &x[2*k], 0.2)
			}
			results := slices.Concat(flatX, flatColumn, product.Value[0][:], product.Value[1][:])
			for _, turns := range product.HalfTurns {
				results = append(results, float64(turns))
			}
			return results
		})
	}
}
