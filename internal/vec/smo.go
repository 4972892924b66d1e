package vec

import "math"

//go:generate go run -C _asm ./smo -out ../smo_amd64.s -stubs ../smo_amd64.go -pkg vec

const (
	// Lanes divides the length of every float32 slice that a kernel takes.
	Lanes = 8

	// MaxSearch is the longest slice that StepAndPick and PickPartner take.
	// Their picks are the best to within one part in 8,192.
	MaxSearch = 1024

	// Barred, added to a score, keeps a position from being picked.
	Barred = -math.MaxFloat32 / 2

	// MinCurvature stands in for a curvature that is lower.
	MinCurvature = 1e-12
)

// wholeVectors returns n, which the kernels need Lanes to divide.
func wholeVectors(n int) int {
	if n%Lanes != 0 {
		panic("vec: the length is not a multiple of Lanes")
	}
	return n
}

// StepAndPick adds step * (plus[i] - minus[i]) to slope[i], and returns the i
// with the largest slope[i] + rise[i].
func StepAndPick(slope, rise, plus, minus []float32, step float32) int {
	n := wholeVectors(len(slope))
	if useAVX2 {
		return stepAndPickAVX2(slope, rise[:n], plus[:n], minus[:n], step)
	}
	return stepAndPickGo(slope, rise, plus, minus, step)
}

func stepAndPickGo(slope, rise, plus, minus []float32, step float32) int {
	rise, plus, minus = rise[:len(slope)], plus[:len(slope)], minus[:len(slope)]
	pick, best := 0, float32(-math.MaxFloat32)
	for i, s := range slope {
		s += step * (plus[i] - minus[i])
		slope[i] = s
		if s += rise[i]; s > best {
			pick, best = i, s
		}
	}
	return pick
}

// PickPartner looks at the positive differences d = top - slope[i] + fall[i].
// It returns the i with the largest d² / curvature[i], and the largest d, which
// is 0 if there is none.
func PickPartner(slope, fall, curvature []float32, top float32) (partner int, gap float32) {
	n := wholeVectors(len(slope))
	if useAVX2 {
		return pickPartnerAVX2(slope, fall[:n], curvature[:n], top)
	}
	return pickPartnerGo(slope, fall, curvature, top)
}

func pickPartnerGo(slope, fall, curvature []float32, top float32) (partner int, gap float32) {
	fall, curvature = fall[:len(slope)], curvature[:len(slope)]
	var best float32
	for i, s := range slope {
		d := top - s + fall[i]
		if d > gap {
			gap = d
		}
		// Multiplying by |d| keeps the sign without a branch that is hard to predict.
		gain := d * math.Float32frombits(math.Float32bits(d)&^(1<<31))
		if gain > best*curvature[i] && d > 0 {
			if score := gain / max(curvature[i], MinCurvature); score > best {
				partner, best = i, score
			}
		}
	}
	return partner, gap
}

// AddRows adds factors[0]*a[i] + factors[1]*b[i] + factors[2]*c[i] +
// factors[3]*d[i] to sum[i].
func AddRows(sum []float64, a, b, c, d []float32, factors *[4]float64) {
	n := wholeVectors(len(sum))
	if useAVX2 {
		addRowsAVX2(sum, a[:n], b[:n], c[:n], d[:n], factors)
		return
	}
	addRowsGo(sum, a, b, c, d, factors)
}

func addRowsGo(sum []float64, a, b, c, d []float32, factors *[4]float64) {
	a, b, c, d = a[:len(sum)], b[:len(sum)], c[:len(sum)], d[:len(sum)]
	fa, fb, fc, fd := factors[0], factors[1], factors[2], factors[3]
	for i := range sum {
		sum[i] += (fa*float64(a[i]) + fb*float64(b[i])) + (fc*float64(c[i]) + fd*float64(d[i]))
	}
}

// DotRow returns the sum of row[i] * x[i], computed in float64.
func DotRow(row []float32, x []float64) float64 {
	n := wholeVectors(len(row))
	if useAVX2 {
		return dotRowAVX2(row, x[:n])
	}
	return dotRowGo(row, x)
}

func dotRowGo(row []float32, x []float64) float64 {
	var even, odd float64
	x = x[:len(row)]
	for i := 1; i < len(row); i += 2 {
		even += float64(row[i-1]) * x[i-1]
		odd += float64(row[i]) * x[i]
	}
	return even + odd
}
