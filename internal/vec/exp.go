package vec

import "math"

//go:generate go run -C _asm ./exp -out ../exp_amd64.s -stubs ../exp_amd64.go -pkg vec

// AddExp adds a * exp(b * x[i]) to y[i] for the indices of x. An exponent beyond
// ±700 is taken as ±700.
func AddExp(a, b float64, x, y []float64) {
	done := 0
	if y = y[:len(x)]; useAVX2 {
		done = len(x) &^ 3
		addExpAVX2(a, b, x[:done], y)
	}
	addExpGo(a, b, x[done:], y[done:])
}

// rootsOfTwo holds the powers of the 256th root of 2.
var rootsOfTwo = func() (roots [256]float64) {
	for k := range roots {
		roots[k] = math.Exp2(float64(k) / 256)
	}
	return roots
}()

// addExpGo is several times quicker than math.Exp, since it has no special cases.
// With an exponent k ln(2) / 256 + r, the exponential of r takes five terms.
func addExpGo(a, b float64, x, y []float64) {
	const (
		rounder = 0x1.8p52         // adding it leaves an integer in the low bits
		step    = 0x1.62e42fee0p-9 // ln(2) / 256, so short that k times it is exact
	)
	y = y[:len(x)]
	for i, v := range x {
		if v *= b; v < -700 {
			v = -700
		} else if v > 700 {
			v = 700
		}
		rounded := v*(256/math.Ln2) + rounder
		k, whole := math.Float64bits(rounded), rounded-rounder
		r := v - whole*step - whole*(math.Ln2/256-step)
		power := math.Float64frombits(math.Float64bits(rootsOfTwo[k%256]) + k>>8<<52)
		y[i] += a * power * (1 + (r + r*r*(1.0/2+r*(1.0/6+r*(1.0/24)))))
	}
}

// AddCos adds a * cos(b * x[i]) to y[i] for the indices of x. An angle beyond
// ±1e15 may be taken as ±1e15.
func AddCos(a, b float64, x, y []float64) {
	done := 0
	if y = y[:len(x)]; useAVX2 {
		done = len(x) &^ 3
		addCosAVX2(a, b, x[:done], y)
	}
	for i := done; i < len(x); i++ {
		y[i] += a * math.Cos(b*x[i])
	}
}
