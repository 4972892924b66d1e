package vec

//go:generate go run -C _asm ./blas -out ../blas_amd64.s -stubs ../blas_amd64.go -pkg vec

// Dot returns the sum of x[i] * y[i] over the indices of x.
func Dot(x, y []float64) float64 {
	y = y[:len(x)]
	if useAVX2 {
		return dotAVX2(x, y)
	}
	return dotGo(x, y)
}

func dotGo(x, y []float64) float64 {
	var s0, s1, s2, s3 float64
	for len(x) >= 4 && len(y) >= 4 {
		s0 += x[0] * y[0]
		s1 += x[1] * y[1]
		s2 += x[2] * y[2]
		s3 += x[3] * y[3]
		x, y = x[4:], y[4:]
	}
	for i, v := range x {
		s0 += v * y[i]
	}
	return (s0 + s1) + (s2 + s3)
}

// Axpy adds a * x[i] to y[i] for the indices of x.
func Axpy(a float64, x, y []float64) {
	y = y[:len(x)]
	if useAVX2 {
		axpyAVX2(a, x, y)
		return
	}
	axpyGo(a, x, y)
}

func axpyGo(a float64, x, y []float64) {
	for len(x) >= 4 && len(y) >= 4 {
		y[0] += a * x[0]
		y[1] += a * x[1]
		y[2] += a * x[2]
		y[3] += a * x[3]
		x, y = x[4:], y[4:]
	}
	for i, v := range x {
		y[i] += a * v
	}
}

// Scale multiplies each x[i] by a.
func Scale(a float64, x []float64) {
	if useAVX2 {
		scaleAVX2(a, x)
		return
	}
	for i := range x {
		x[i] *= a
	}
}
