package eigen

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/internal/graphtest"
)

// Adjacency matrices of small graphs are rich in repeated eigenvalues.
func TestLowestGivesOrthonormalEigenvectors(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		a := graphtest.Adjacency(graphtest.Any(40).Draw(t, "graph"))
		n := a.SymmetricDim()
		var m Symmetric
		m.Reset(n)
		for i := range n {
			for j := range i + 1 {
				m.Set(i, j, a.At(i, j))
			}
		}
		count := min(n, 8)
		values, vectors, err := m.Lowest(t.Context(), count)
		var oracle mat.EigenSym
		if err != nil || !oracle.Factorize(a, false) || !floats.EqualApprox(values, oracle.Values(nil)[:count], 1e-11) {
			t.Fatalf("eigenvalues %v, error %v", values, err)
		}
		for i, x := range vectors {
			var residual mat.VecDense
			residual.MulVec(a, mat.NewVecDense(n, x))
			residual.AddScaledVec(&residual, -values[i], mat.NewVecDense(n, x))
			if !(residual.Norm(2) < 1e-10 && math.Abs(floats.Norm(x, 2)-1) < 1e-12) {
				t.Fatalf("vector %d has residual %v and norm %v", i, residual.Norm(2), floats.Norm(x, 2))
			}
			for _, y := range vectors[:i] {
				if dot := floats.Dot(x, y); math.Abs(dot) > 1e-10 {
					t.Fatalf("vector %d has product %v with an earlier one", i, dot)
				}
			}
		}
	})
}
