package vec

import "math"

//go:generate go run -C _asm ./exp -out ../exp_amd64.s -stubs ../exp_amd64.go -pkg vec

// AddExp adds a * exp(b * x[i]) to y[i] for the indices of x. An exponent beyond
// ±700 may be taken as ±700.
func AddExp(a, b float64, x, y []float64) {
	y = y[:len(x)]
	if !useAVX2 {
		addExpGo(a, b, x, y)
		return
	}
	whole := len(x) &^ 3
	addExpAVX2(a, b, x[:whole], y)
	if whole < len(x) {
		var lastX, lastY [4]float64
		copy(lastX[:], x[whole:])
		copy(lastY[:], y[whole:])
		addExpAVX2(a, b, lastX[:], lastY[:])
		copy(y[whole:], lastY[:])
	}
}

func addExpGo(a, b float64, x, y []float64) {
	for i, v := range x {
		y[i] += a * math.Exp(b*v)
	}
}
