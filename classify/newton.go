package classify

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/internal/vec"
)

// A newton moves all free coefficients of a subproblem to their joint optimum.
//
// Steps on pairs crawl when the kernel is nearly singular, as it is for a high
// C. One Cholesky factorization then does the work of thousands of them. A
// coefficient that meets its bound on the way stays there, as a constraint.
type newton struct {
	free      []int
	factor    []float64 // lower triangle, by rows; the diagonal holds reciprocals
	direction []float64
	normals   []float64 // of the constraints so far, orthonormal under the Hessian
	moving    []float64 // 1 for a coefficient that is still free, else 0
	before    []float64
	change    []float64
	rows      [][]float32
	terms     []vec.Term
}

// worthwhile reports whether a jump would cost less than some steps on pairs did.
func (n *newton) worthwhile(b *subproblem, steps int) bool {
	free, f := resized(n.free, len(b.beta)), 0
	for k := range free {
		free[f] = k
		f += oneIf(b.rise[k]+b.fall[k] >= 0)
	}
	n.free = free[:f]
	return f > 2 && f*f*(f+400)/12 < steps*(200+b.width) // roughly, in cycles
}

// jump moves the coefficients that worthwhile found free, and updates b's slopes.
func (n *newton) jump(b *subproblem) {
	f := len(n.free)
	n.rows, n.direction = resized(n.rows, f), resized(n.direction, f)
	n.moving, n.before, n.normals = resized(n.moving, f), resized(n.before, f), n.normals[:0]
	for i, k := range n.free {
		n.rows[i], n.direction[i], n.moving[i], n.before[i] = b.row(k), float64(b.slope[k]), 1, b.beta[k]
	}
	if !n.factorize() {
		return
	}
	n.solve(n.direction, 0)
	for blocked, left := -1, f; left > 1 && n.constrain(blocked); left-- {
		if blocked = n.advance(b, left); blocked < 0 {
			break
		}
	}

	n.change = resized(n.change, b.width)
	clear(n.change)
	n.terms = resized(n.terms, f)
	for i, k := range n.free {
		b.place(k, min(max(b.beta[k], b.low[k]), b.high[k]))
		n.terms[i] = vec.Term{Row: int(b.rowAt[k]), Factor: b.beta[k] - n.before[i]}
	}
	vec.AddTerms(n.change, b.rows, 1, n.terms)
	for k, change := range n.change {
		b.slope[k] += float32(change)
	}
}

// factorize takes the kernel centred on the first free point, plus a constant
// that the constraint Σβ = 0 cancels, plus a ridge that covers float32's noise.
func (n *newton) factorize() bool {
	f, first := len(n.free), n.rows[0]
	scale := 0.0
	for _, k := range n.free {
		scale += float64(first[k]) / float64(f)
	}
	ridge := 3e-7 * scale * math.Sqrt(float64(f))
	n.factor = resized(n.factor, f*f)
	for i, row := range n.rows {
		lower, base := n.factor[i*f:][:i+1], scale+float64(first[n.free[i]])
		for j, k := range n.free[:i] {
			earlier := n.factor[j*f:][:j+1]
			lower[j] = (base + float64(first[k]) - float64(row[k]) - vec.Dot(earlier[:j], lower)) * earlier[j]
		}
		pivot := 2*base - scale + ridge - vec.Dot(lower[:i], lower)
		if !(pivot > 0) {
			return false
		}
		lower[i] = 1 / math.Sqrt(pivot)
	}
	return true
}

// solve multiplies x, which is zero before position start, by the inverse Hessian.
func (n *newton) solve(x []float64, start int) {
	f := len(x)
	for i := start; i < f; i++ {
		lower := n.factor[i*f:][:i+1]
		x[i] = (x[i] - vec.Dot(lower[start:i], x[start:])) * lower[i]
	}
	for i := f - 1; i >= 0; i-- {
		lower := n.factor[i*f:][:i+1]
		x[i] *= lower[i]
		vec.Axpy(-x[i], lower[:i], x)
	}
}

// constrain projects the direction so that it leaves coefficient i as it is or,
// for a negative i, their sum. It reports false if rounding forbids that.
func (n *newton) constrain(i int) bool {
	f, earlier := len(n.free), len(n.normals)
	n.normals = append(n.normals, make([]float64, f)...)
	normal, component := n.normals[earlier:], func(x []float64) float64 { return x[i] }
	if i < 0 {
		floats.AddConst(1, normal)
		component = floats.Sum
	} else {
		normal[i] = 1
	}
	n.solve(normal, max(i, 0))
	for start := 0; start < earlier; start += f {
		other := n.normals[start:][:f]
		vec.Axpy(-component(other), other, normal)
	}
	length := component(normal)
	if !(length > 0) {
		return false
	}
	vec.Axpy(-component(n.direction)/length, normal, n.direction)
	floats.Scale(1/math.Sqrt(length), normal)
	return true
}

// advance follows the direction to its end, or to the first bound. It returns
// the coefficient that met a bound, or -1. So many as left are still moving.
func (n *newton) advance(b *subproblem, left int) (blocked int) {
	drift := vec.Dot(n.direction, n.moving) / float64(left) // from rounding
	reach, blocked, stop := 1.0, -1, 0.0
	for i, k := range n.free {
		d := (n.direction[i] - drift) * n.moving[i]
		n.direction[i] = d
		if to := b.beta[k] + reach*d; to > b.high[k] {
			reach, blocked, stop = (b.high[k]-b.beta[k])/d, i, b.high[k]
		} else if to < b.low[k] {
			reach, blocked, stop = (b.low[k]-b.beta[k])/d, i, b.low[k]
		}
	}
	for i, k := range n.free {
		b.beta[k] += reach * n.direction[i]
		n.direction[i] *= 1 - reach
	}
	if blocked >= 0 {
		b.beta[n.free[blocked]], n.moving[blocked] = stop, 0
	}
	return blocked
}
