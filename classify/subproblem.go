package classify

import "github.com/heatprint/heatprint/internal/vec"

// A subproblem is the solver's problem with only a working set free to move,
// packed so that it stays in the processor's cache. It is improved by
// sequential minimal optimization with the second-order choice of pairs of
// Fan, Chen and Lin (2005), and by a [newton] where that crawls.
type subproblem struct {
	space space
	width int // the size of the set, padded to whole vectors

	beta, low, high   []float64
	slope, rise, fall []float32

	// Rows of H within the set, fetched on first use.
	rows    []float32
	rowAt   []int32 // a row's start in rows, or -1
	fetched int

	newton newton
}

// load copies the positions in focus from s. Slopes are taken relative to centre,
// which leaves float32 enough digits for their differences.
func (b *subproblem) load(s *solver, positions []int32, centre float64) {
	n, width := len(positions), roundUp(len(positions), vec.Lanes)
	b.space, b.width, b.fetched = s.space, width, 0
	b.beta, b.low, b.high = resized(b.beta, n), resized(b.low, n), resized(b.high, n)
	b.slope, b.rise, b.fall = resized(b.slope, width), resized(b.rise, width), resized(b.fall, width)
	b.rows, b.rowAt = resized(b.rows, n*width), resized(b.rowAt, n)
	for k, i := range positions {
		b.low[k], b.high[k] = s.low[i], s.high[i]
		b.slope[k], b.rowAt[k] = float32(s.slope[i]-centre), -1
		b.place(k, s.beta[i])
	}
	for k := n; k < width; k++ {
		b.slope[k], b.rise[k], b.fall[k] = 0, vec.Barred, vec.Barred
	}
}

// improve takes steps until the gap is below goal, and returns their number.
func (b *subproblem) improve(goal float64, maxSteps int) int {
	slope, rise, fall := b.slope, b.rise, b.fall
	i := vec.StepAndPick(slope, rise, slope, slope, 0)
	jumped := 0
	for steps := range maxSteps {
		if steps%64 == 63 && b.newton.worthwhile(b, steps-jumped) {
			b.newton.jump(b)
			i, jumped = vec.StepAndPick(slope, rise, slope, slope, 0), steps
		}
		if rise[i] != 0 {
			return steps
		}
		rowI := b.row(i)
		j, gap := vec.PickPartner(slope, fall, rowI, slope[i])
		if !(float64(gap) >= goal && fall[j] == 0 && slope[i] > slope[j]) {
			return steps
		}
		curvature := rowI[j]
		if curvature < vec.MinCurvature {
			curvature = vec.MinCurvature
		}
		step := float64((slope[i] - slope[j]) / (2 * curvature))
		roomI, roomJ := b.high[i]-b.beta[i], b.beta[j]-b.low[j]
		if roomI < step {
			step = roomI
		}
		if roomJ < step {
			step = roomJ
		}
		betaI, betaJ := b.beta[i]+step, b.beta[j]-step
		if step == roomI {
			betaI = b.high[i]
		}
		if step == roomJ {
			betaJ = b.low[j]
		}
		b.place(i, betaI)
		b.place(j, betaJ)
		i = vec.StepAndPick(slope, rise, rowI, b.row(j), float32(step))
	}
	return maxSteps
}

func (b *subproblem) place(k int, beta float64) {
	b.beta[k] = beta
	b.rise[k], b.fall[k] = barriers32[oneIf(beta < b.high[k])], barriers32[oneIf(beta > b.low[k])]
}

var barriers32 = [2]float32{vec.Barred, 0}

func (b *subproblem) row(k int) []float32 {
	if b.rowAt[k] < 0 {
		b.fetch(k)
	}
	return b.rows[b.rowAt[k]:][:b.width]
}

func (b *subproblem) fetch(k int) {
	row := b.rows[b.fetched:][:b.width]
	b.rowAt[k] = int32(b.fetched)
	b.fetched += b.width
	b.space.within(row, k)
	clear(row[len(b.beta):])
}
