package spectrum

import (
	"context"
	"slices"
	"sort"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/vec"
)

const lanes = vec.BundleLanes

// A span is the rows from first up to end.
type span struct{ first, end int }

// rowsPerTask is fixed, so that sums do not depend on the number of processors.
const rowsPerTask = 8192

// recur is [vec.Sparse.Recur] on all processors.
func (b *block) recur(ctx context.Context, rows span, scale, shift float64, x, y []vec.Bundle) (sums [2]vec.Bundle, err error) {
	parts := make([][2]vec.Bundle, (rows.end-rows.first+rowsPerTask-1)/rowsPerTask)
	err = parallel.For(ctx, len(parts), func(task int) error {
		first := rows.first + task*rowsPerTask
		parts[task] = b.Recur(first, min(first+rowsPerTask, rows.end), scale, shift, x, y)
		return nil
	})
	for _, part := range parts {
		vec.Axpy(1, part[0][:], sums[0][:])
		vec.Axpy(1, part[1][:], sums[1][:])
	}
	return sums, err
}

// forms returns xᵀ Tₖ(N) x for each k up to the degree and each lane of x. Each
// product gives two of them, since 2 Tⱼ Tₖ = Tⱼ₊ₖ + Tⱼ₋ₖ.
//
// x must be zero outside rows, and y everywhere. Rows that the products have not
// yet reached are skipped. Both vectors are left zero.
func (j job) forms(ctx context.Context, x, y []vec.Bundle, rows span) (forms [lanes][]float64, err error) {
	var squares vec.Bundle
	for i := rows.first; i < rows.end; i++ {
		for lane, value := range &x[i] {
			squares[lane] += value * value
		}
	}
	for lane := range forms {
		forms[lane] = append(make([]float64, 0, j.degree+1), squares[lane])
	}
	for step := range j.degree / 2 {
		rows = j.widen(rows)
		scale := min(float64(step+1), 2) // T₁ = N, and then Tₖ₊₁ = 2N Tₖ - Tₖ₋₁
		sums, err := j.recur(ctx, rows, scale, 0, x, y)
		if err != nil {
			return forms, err
		}
		for lane, form := range forms {
			odd := sums[0][lane]
			if step > 0 {
				odd = 2*odd - form[1]
			}
			forms[lane] = append(form, odd, 2*sums[1][lane]-form[0])
		}
		x, y = y, x
	}
	clear(x[rows.first:rows.end])
	clear(y[rows.first:rows.end])
	return forms, nil
}

// productCost is the cost of a product on some of the block's rows.
func (b *block) productCost(rows span) cost {
	perEntry := cost(0.7)
	if rows.end-rows.first > 16384 { // the vectors leave the nearer caches
		perEntry = 1.5
	}
	return 200 + 2.5*cost(rows.end-rows.first) + perEntry*cost(b.Starts[rows.end]-b.Starts[rows.first])
}

// widen returns rows together with their neighbours. In breadth-first order, no
// row has an earlier neighbour than the rows before it have.
func (b *block) widen(rows span) span {
	parent := func(i int) int {
		if i == 0 {
			return 0
		}
		columns, _ := b.row(i)
		return int(slices.Min(columns))
	}
	later := sort.Search(b.size()-rows.end, func(i int) bool { return parent(rows.end+i) >= rows.end })
	return span{parent(rows.first), rows.end + later}
}

// unitVectorsCost judges byUnitVectors by the vectors in the middle of the block.
func (j job) unitVectorsCost() (total cost) {
	rows := span{j.size() / 2, j.size()/2 + 1}
	for range j.degree / 2 {
		rows = j.widen(rows)
		total += j.productCost(rows)
	}
	return total * cost(j.size()+lanes-1) / lanes
}

// byUnitVectors returns the moments of the block's positive eigenvalues, by
// adding up the diagonal of each Tₖ(N).
func (j job) byUnitVectors(ctx context.Context) ([]float64, error) {
	n := j.size()
	groups := (n + lanes - 1) / lanes
	shares := make([][]float64, min(groups, 256))
	err := parallel.WithScratch(ctx, parallel.Loop{Count: len(shares)}, func(memory *[]vec.Bundle, share int) error {
		if *memory == nil {
			*memory = make([]vec.Bundle, 2*n)
		}
		x, y := (*memory)[:n], (*memory)[n:]
		for group := share; group < groups; group += len(shares) {
			rows := span{group * lanes, min((group+1)*lanes, n)}
			for i := rows.first; i < rows.end; i++ {
				x[i][i%lanes] = 1
			}
			forms, err := j.forms(ctx, x, y, rows)
			if err != nil {
				return err
			}
			for _, form := range forms {
				shares[share] = add(shares[share], form)
			}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return withoutZero(sum(shares)), nil
}

// sum adds up vectors in their order.
func sum(vectors [][]float64) (total []float64) {
	for _, x := range vectors {
		total = add(total, x)
	}
	return total
}
