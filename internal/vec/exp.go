package vec

import "math"

//go:generate go run -C _asm ./exp -out ../exp_amd64.s -stubs ../exp_amd64.go -pkg vec

// AddExp adds a * exp(b * x[i]) to y[i] for the indices of x. An exponent beyond
// ±700 may be taken as ±700.
func AddExp(a, b float64, x, y []float64) { add(math.Exp, addExpAVX2, a, b, x, y[:len(x)]) }

// AddCos adds a * cos(b * x[i]) to y[i] for the indices of x. An angle beyond
// ±1e15 may be taken as ±1e15.
func AddCos(a, b float64, x, y []float64) { add(math.Cos, addCosAVX2, a, b, x, y[:len(x)]) }

// add is given a function and its kernel, which takes only whole vectors.
func add(f func(float64) float64, kernel func(a, b float64, x, y []float64), a, b float64, x, y []float64) {
	whole := 0
	if useAVX2 {
		whole = len(x) &^ 3
		kernel(a, b, x[:whole], y)
	}
	for i := whole; i < len(x); i++ {
		y[i] += a * f(b*x[i])
	}
}
