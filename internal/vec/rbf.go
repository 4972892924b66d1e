package vec

import "math"

//go:generate go run -C _asm ./rbf -out ../rbf_amd64.s -stubs ../rbf_amd64.go -pkg vec

// PanelWidth is the number of vectors in a panel. Coordinate k of its vector j
// is panel[k*PanelWidth+j].
const PanelWidth = 32

// HalfDistances sets dst[j] to half the squared distance between x and vector
// j of the panel.
func HalfDistances(dst []float32, x, panel []float64) {
	dst, panel = dst[:PanelWidth], panel[:len(x)*PanelWidth]
	if useAVX2 {
		halfDistancesAVX2(dst, x, panel)
		return
	}
	halfDistancesGo(dst, x, panel)
}

func halfDistancesGo(dst []float32, x, panel []float64) {
	for j := 0; j < PanelWidth; j += 4 {
		var s0, s1, s2, s3 float64
		for k, v := range x {
			four := (*[4]float64)(panel[k*PanelWidth+j:])
			d0, d1, d2, d3 := v-four[0], v-four[1], v-four[2], v-four[3]
			s0, s1, s2, s3 = s0+d0*d0, s1+d1*d1, s2+d2*d2, s3+d3*d3
		}
		dst[j], dst[j+1], dst[j+2], dst[j+3] = float32(s0)/2, float32(s1)/2, float32(s2)/2, float32(s3)/2
	}
}

// Saturate sets dst[i] to 1 - exp(-rate * x[i]), to nearly full precision even
// where that is tiny. Neither rate nor x[i] may be negative; dst may be x.
func Saturate(dst, x []float32, rate float32) {
	n := wholeVectors(len(dst))
	if useAVX2 {
		saturateAVX2(dst, x[:n], -rate)
		return
	}
	saturateGo(dst, x, rate)
}

func saturateGo(dst, x []float32, rate float32) {
	for i, v := range x[:len(dst)] {
		dst[i] = float32(-math.Expm1(float64(-rate * v)))
	}
}

// Transpose sets dst[j*stride+k] to rows[k][j], for j below n.
func Transpose(dst []float32, stride int, rows *[Lanes][]float32, n int) {
	if !useAVX2 || wholeVectors(n) == 0 {
		transposeGo(dst, stride, rows, n)
		return
	}
	for _, row := range rows {
		_ = row[n-1]
	}
	transposeAVX2(dst[:(n-1)*stride+Lanes], stride, rows, n)
}

func transposeGo(dst []float32, stride int, rows *[Lanes][]float32, n int) {
	for k := 0; k < Lanes; k += 4 {
		a, b, c, d := rows[k][:n], rows[k+1][:n], rows[k+2][:n], rows[k+3][:n]
		for j := range a {
			four := (*[4]float32)(dst[j*stride+k:])
			four[0], four[1], four[2], four[3] = a[j], b[j], c[j], d[j]
		}
	}
}
