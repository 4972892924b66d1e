package eigen

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/heatprint/heatprint/internal/vec"
)

// A tridiagonal matrix is scale times the one with these entries. beside[i]
// joins rows i and i+1, and its last element is 0.
type tridiagonal struct {
	diagonal, beside []float64
	scale            float64
}

// roundoff returns the size of an entry that changes no eigenvalue by more than
// rounding has.
func (t tridiagonal) roundoff() float64 {
	largest := 0.0
	for i, d := range t.diagonal {
		if size := math.Abs(d) + math.Abs(t.beside[i]); size > largest {
			largest = size
		}
	}
	return 0x1p-53 * largest
}

// iterate calls step on the last run of rows first..last that are joined by
// entries above small, until there is none.
func (t tridiagonal) iterate(ctx context.Context, small float64, step func(first, last int)) error {
	steps := 0
	for last := len(t.diagonal) - 1; last > 0; {
		first := last
		for first > 0 && math.Abs(t.beside[first-1]) > small {
			first--
		}
		if first == last {
			last--
			continue
		}
		if steps++; steps > 30*len(t.diagonal) {
			return errors.New("the eigenvalues did not converge")
		}
		if steps%256 == 0 && ctx.Err() != nil {
			return ctx.Err()
		}
		step(first, last)
	}
	vec.Scale(t.scale, t.diagonal)
	return nil
}

// shift returns Wilkinson's shift: the eigenvalue nearer to b of the 2 by 2
// matrix with diagonal a, b and with the given square beside it.
func shift(a, b, square float64) float64 {
	half := (a - b) / 2
	return b - square/(half+math.Copysign(math.Sqrt(half*half+square), half))
}

// values returns the eigenvalues in rising order.
func (t tridiagonal) values(ctx context.Context) ([]float64, error) {
	small := t.roundoff()
	for i, e := range t.beside {
		t.beside[i] = e * e
	}
	err := t.iterate(ctx, small*small, func(first, last int) {
		stepOnSquares(t.diagonal[first:last+1], t.beside[first:last])
	})
	if err != nil {
		return nil, err
	}
	slices.Sort(t.diagonal)
	return t.diagonal, nil
}

// stepOnSquares is a QR step without square roots, after Pal, Walker and Kahan.
// Its time is the latency of the chain from one p to the next, so it is arranged
// to have one division on that chain where LAPACK's has two.
func stepOnSquares(d, squares []float64) {
	last := len(squares)
	sigma := shift(d[last-1], d[last], squares[last-1])
	gamma := d[0] - sigma
	p, cos2, sin2 := gamma*gamma, 1.0, 0.0
	for i, square := range squares {
		r := p + square
		if i > 0 {
			squares[i-1] = sin2 * r
		}
		inverse, alpha := 1/r, d[i+1]
		u := p*(alpha-sigma) - square*gamma
		next := cos2 * square // the limit as p vanishes
		if p > 1e-120 {
			next = u * u / (r * p)
		}
		d[i] = gamma + (alpha - u*inverse)
		p, gamma, cos2, sin2 = next, u*inverse, p*inverse, square*inverse
	}
	squares[last-1], d[last] = sin2*p, sigma+gamma
}

// stepWithRotations is an implicit QR step. It appends its rotations.
func stepWithRotations(d, beside []float64, rotations []vec.Rotation) []vec.Rotation {
	last := len(beside)
	x := d[0] - shift(d[last-1], d[last], beside[last-1]*beside[last-1])
	bulge := beside[0]
	for i := range beside {
		r := math.Sqrt(x*x + bulge*bulge)
		if r < 1e-140 {
			r = math.Hypot(x, bulge)
		}
		cos, sin := 1.0, 0.0
		if r > 0 {
			cos, sin = x/r, bulge/r
		}
		rotations = append(rotations, vec.Rotation{cos, sin})
		if i > 0 {
			beside[i-1] = r
		}
		q := sin*(d[i+1]-d[i]) + 2*cos*beside[i]
		d[i] += sin * q
		d[i+1] -= sin * q
		x = cos*q - beside[i]
		if i+1 < last {
			bulge = sin * beside[i+1]
			beside[i+1] *= cos
		}
	}
	beside[last-1] = x
	return rotations
}
