package graphtest

import (
	"math"

	"gonum.org/v1/gonum/mat"

	"github.com/heatprint/heatprint/graph"
)

// Laplacian returns g's normalized Laplacian, which is zero at an isolated node.
func Laplacian(g *graph.Graph) *mat.SymDense {
	degrees, laplacian := g.Degrees(), mat.NewSymDense(g.NumNodes(), nil)
	for e := range g.Edges() {
		laplacian.SetSym(e.U, e.V, -e.Weight/math.Sqrt(degrees[e.U]*degrees[e.V]))
	}
	for v, degree := range degrees {
		if degree > 0 {
			laplacian.SetSym(v, v, 1+laplacian.At(v, v))
		}
	}
	return laplacian
}

// Eigenvalues returns those of [Laplacian] in rising order, as gonum finds them.
func Eigenvalues(g *graph.Graph) []float64 {
	var solver mat.EigenSym
	if !solver.Factorize(Laplacian(g), false) {
		panic("graphtest: the eigenvalues did not converge")
	}
	return solver.Values(nil)
}
