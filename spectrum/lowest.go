package spectrum

import (
	"context"
	"fmt"
	"math"

	"github.com/heatprint/heatprint/internal/eigen"
	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

const (
	// maxResidual bounds the error of an eigenvalue from a subspace. The error is
	// about the residual's square, unless another eigenvalue is as near as that.
	maxResidual = 1e-7

	maxSubspaceEntries = 1 << 27

	usualPasses, usualDegree = 8, 500
)

// subspaceSize returns how many vectors it takes to find k eigenvalues.
func subspaceSize(k int) int { return (k + max(k/2, lanes) + lanes - 1) / lanes * lanes }

// subspaceCost is the cost of some passes of lowest, with this degree in all.
func (b *block) subspaceCost(k, passes, degree int) cost {
	size := cost(subspaceSize(k))
	return size*cost(degree)/lanes*b.productCost(span{0, b.size()}) + cost(passes)*size*size*(cost(b.size())+size)
}

// suitsSubspace reports whether lowest is likely to beat finding all eigenvalues.
func (b *block) suitsSubspace(k int) bool {
	return k <= b.size()/16 && b.subspaceCost(k, usualPasses, usualDegree) < b.eigenvaluesCost()
}

// lowest returns the block's k smallest positive eigenvalues, by subspace
// iteration with Chebyshev filters (Zhou, Saad, Tiago and Chelikowsky, 2006).
// Unlike Lanczos's method, it finds a repeated eigenvalue as often as it occurs.
func (b *block) lowest(ctx context.Context, k int) ([]float64, error) {
	n, size := b.size(), subspaceSize(k)
	if k > n/16 || size > maxSubspaceEntries/n || b.subspaceCost(k, usualPasses, usualDegree) > maxCost {
		return nil, fmt.Errorf("%d eigenvalues of a component with %d nodes are too many to find: ask for fewer", k, n)
	}
	s := subspace{block: b, null: b.nullVector(), x: make([]vec.Bundle, n), y: make([]vec.Bundle, n)}
	rng := seed.Rand(0)
	for range size {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		vector := make([]float64, n)
		for i := range vector {
			vector[i] = rng.Float64() - 0.5
		}
		s.vectors, s.images = append(s.vectors, vector), append(s.images, make([]float64, n))
	}
	cut, degree := 0.5, 16
	for pass, work := 0, cost(0); work < maxCost; pass++ {
		work += b.subspaceCost(k, 1, degree)
		// The filter is small on the eigenvalues from cut to 2, and grows below them.
		if err := s.apply(ctx, s.vectors, degree, 2/(2-cut), cut/(2-cut)); err != nil {
			return nil, err
		}
		values, residual, err := s.refine(ctx, k)
		if err != nil || residual <= maxResidual {
			return values[:min(k, len(values))], err
		}
		// If the k-th eigenvalue repeats to the end of the subspace, a cut there
		// damps nothing, so every other cut keeps its distance.
		cut = min(max(values[size-1], values[k-1]*(1+0.05*float64(pass%2))), 1.95)
		// No direction may outgrow the others by more than rounding allows.
		growth := math.Acosh(1 + 2*max(cut-values[0], 1e-9)/(2-cut))
		degree = max(min(int(16/growth), 16<<min(pass+1, 10)), 2)
	}
	return nil, fmt.Errorf("the smallest eigenvalues of a component with %d nodes did not converge", n)
}

// A subspace is spanned by vectors that are orthogonal to the null vector.
type subspace struct {
	*block
	null            []float64
	vectors, images [][]float64
	x, y            []vec.Bundle
}

// apply sets results to the Chebyshev polynomial of scale N + shift I, times the vectors.
func (s *subspace) apply(ctx context.Context, results [][]float64, degree int, scale, shift float64) error {
	x, y := s.x, s.y
	// The null vector grows fastest, and is removed before its rounding is seen.
	between := max(int(12/math.Acosh(max(scale+shift, 1+1e-9))), 1)
	for first := 0; first < len(s.vectors); first += lanes {
		for i := range x {
			for lane, vector := range s.vectors[first : first+lanes] {
				x[i][lane] = vector[i]
			}
		}
		clear(y)
		for step := range degree {
			twice := min(float64(step+1), 2)
			if _, err := s.recur(ctx, span{0, len(x)}, twice*scale, twice*shift, x, y); err != nil {
				return err
			}
			if x, y = y, x; step%between == between-1 {
				deflate(x, s.null)
				deflate(y, s.null)
			}
		}
		for i := range x {
			for lane, result := range results[first : first+lanes] {
				result[i] = x[i][lane]
			}
		}
	}
	return nil
}

// refine turns the vectors into the subspace's best eigenvectors (Rayleigh-Ritz).
// It returns their rising eigenvalues, and the largest residual of the first k.
func (s *subspace) refine(ctx context.Context, k int) (values []float64, residual float64, err error) {
	for i, vector := range s.vectors {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		for range 2 { // the second time mends the rounding of the first
			vec.Axpy(-vec.Dot(vector, s.null), s.null, vector)
			for _, earlier := range s.vectors[:i] {
				vec.Axpy(-vec.Dot(vector, earlier), earlier, vector)
			}
			vec.Scale(1/math.Sqrt(vec.Dot(vector, vector)), vector)
		}
	}
	if err := s.apply(ctx, s.images, 1, -1, 1); err != nil { // the Laplacian
		return nil, 0, err
	}
	var small eigen.Symmetric
	small.Reset(len(s.vectors))
	for i, vector := range s.vectors {
		if err := ctx.Err(); err != nil {
			return nil, 0, err
		}
		for j, image := range s.images[:i+1] {
			small.Set(i, j, vec.Dot(vector, image))
		}
	}
	values, mixes, err := small.Vectors(ctx)
	if err != nil {
		return nil, 0, err
	}
	mix := func(into []float64, weights []float64, scale float64, vectors [][]float64) {
		for j, vector := range vectors {
			vec.Axpy(scale*weights[j], vector, into)
		}
	}
	difference := make([]float64, s.size())
	for i := 0; i < k && residual <= maxResidual; i++ {
		clear(difference)
		mix(difference, mixes[k-1-i], 1, s.images)
		mix(difference, mixes[k-1-i], -values[k-1-i], s.vectors)
		residual = max(residual, math.Sqrt(vec.Dot(difference, difference)))
	}
	err = parallel.For(ctx, len(values), func(i int) error {
		values[i] = clamp(values[i])
		clear(s.images[i])
		mix(s.images[i], mixes[i], 1, s.vectors)
		return nil
	})
	s.vectors, s.images = s.images, s.vectors
	return values, residual, err
}
