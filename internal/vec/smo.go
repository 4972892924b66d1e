package vec

import (
	"math"
	"slices"
)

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

// Extremes returns the largest slope[i] + rise[i] and the smallest
// slope[i] - fall[i].
func Extremes(slope, rise, fall []float64) (top, bottom float64) {
	n := wholeVectors(len(slope))
	if useAVX2 {
		return extremesAVX2(slope, rise[:n], fall[:n])
	}
	return extremesGo(slope, rise, fall)
}

func extremesGo(slope, rise, fall []float64) (top, bottom float64) {
	rise, fall = rise[:len(slope)], fall[:len(slope)]
	top, bottom = math.Inf(-1), math.Inf(1)
	for i, s := range slope {
		if v := s + rise[i]; v > top {
			top = v
		}
		if v := s - fall[i]; v < bottom {
			bottom = v
		}
	}
	return top, bottom
}

// MarkAbove makes bit i%64 of marks[i/64] tell whether a*x[i] + y[i] > level,
// and clears the rest of the last such word. x may not be empty.
func MarkAbove(marks []uint64, a float64, x, y []float64, level float64) {
	n := wholeVectors(len(x))
	if useAVX2 {
		marks[(n-1)/64] = 0
		markAboveAVX2(marks, a, x, y[:n], level)
		return
	}
	markAboveGo(marks, a, x, y, level)
}

func markAboveGo(marks []uint64, a float64, x, y []float64, level float64) {
	y = y[:len(x)]
	for start := 0; start < len(x); start += 64 {
		var word uint64
		for i := min(start+64, len(x)) - 1; i >= start; i-- {
			var bit uint64
			if a*x[i]+y[i] > level {
				bit = 1
			}
			word = word<<1 | bit
		}
		marks[start/64] = word
	}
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

// A Term is a multiple of a matrix's row.
type Term = struct {
	Row    int
	Factor float64
}

// AddTerms adds t.Factor * matrix[t.Row*stride+i] to sum[i], for each term t.
func AddTerms(sum []float64, matrix []float32, stride int, terms []Term) {
	const long = 256 // such rows come from memory, and are best read from end to end
	n := wholeVectors(len(sum))
	if !useAVX2 || n > long {
		addTermsByFours(sum, matrix, stride, terms)
		return
	}
	for _, t := range terms {
		_ = matrix[t.Row*stride:][:n]
	}
	addTermsAVX2(sum, matrix, stride, terms)
}

func addTermsByFours(sum []float64, matrix []float32, stride int, terms []Term) {
	for four := range slices.Chunk(terms, 4) {
		var factors [4]float64
		for k, t := range four {
			factors[k] = t.Factor
		}
		row := func(k int) []float32 { return matrix[four[min(k, len(four)-1)].Row*stride:] }
		AddRows(sum, row(0), row(1), row(2), row(3), &factors)
	}
}

// Vote counts the decisions scale * (bias - x[i]) between two classes. Each
// class has len(x) counts of votes, followed by as many lowest margins. The
// first class wins a positive decision and has it as its margin; the second
// wins any other, and has its negative.
func Vote(first, second, x []float64, scale, bias float64) {
	first, second = first[:2*len(x)], second[:2*len(x)]
	if useAVX2 && len(x)%4 == 0 {
		voteAVX2(first, second, x, scale, bias)
		return
	}
	voteGo(first, second, x, scale, bias)
}

func voteGo(first, second, x []float64, scale, bias float64) {
	n := len(x)
	for i, v := range x {
		decision, won := scale*(bias-v), 0
		if decision > 0 {
			won = 1
		}
		first[i], first[n+i] = first[i]+float64(won), min(first[n+i], decision)
		second[i], second[n+i] = second[i]+float64(1-won), min(second[n+i], -decision)
	}
}
