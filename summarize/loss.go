package summarize

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/heatprint/heatprint/spectrum"
)

// lossOrder is the highest moment in the moment loss.
const lossOrder = 4

var lossTimes = floats.LogSpan(make([]float64, 100), 0.025, 2.5)

// LossNeeds returns what [Measure] needs of both spectra.
func LossNeeds() spectrum.Needs {
	return spectrum.Needs{Eigenvalues: true, HeatTime: slices.Max(lossTimes), Order: lossOrder}
}

// A Loss says how far a summary's spectrum is from the original's, once the
// summary's is lifted to the same length with eigenvalues 1.
type Loss struct {
	// Eigenvalue is the mean absolute difference between the sorted eigenvalues.
	// It is nil if a graph was too large for its eigenvalues to be computed.
	Eigenvalue *float64 `json:"eigenvalue"`

	// Moment is the mean absolute difference of the sums of μ, μ², μ³ and μ⁴.
	Moment float64 `json:"moment"`

	// Heat is the mean absolute difference of the heat traces, at 100 log-spaced
	// times from 0.025 to 2.5.
	Heat float64 `json:"heat"`

	// Floor is an eigenvalue loss that no summary of this size can go below: the
	// sum of the n - size smallest |μ|, over n. It is nil if the original's
	// eigenvalues were not computed.
	Floor *float64 `json:"-"`

	// Removed is the number of nodes by which the summary is smaller.
	Removed int `json:"-"`
}

// Measure returns the loss of a summary. Both spectra must cover [LossNeeds], and
// the summary must not be the larger.
func Measure(original, summary *spectrum.Spectrum) Loss {
	n := original.Size()
	lifted := summary.Lift(n)
	loss := Loss{
		Moment:  meanDistance(original.PowerSums(lossOrder), lifted.PowerSums(lossOrder)),
		Heat:    meanDistance(original.Heat(lossTimes), lifted.Heat(lossTimes)),
		Removed: n - summary.Size(),
	}
	if before, ok := original.Eigenvalues(); ok {
		loss.Floor = new(floor(before, summary.Size()))
		if after, ok := lifted.Eigenvalues(); ok {
			loss.Eigenvalue = new(meanDistance(before, after))
		}
	}
	return loss
}

func meanDistance(x, y []float64) float64 {
	return floats.Distance(x, y, 1) / float64(max(len(x), 1))
}

// floor returns the least eigenvalue loss that a summary of the given size
// could have: the sum of the n - size smallest |μ|, over n. The eigenvalues are
// the original's, in rising order.
func floor(eigenvalues []float64, size int) float64 {
	sum := 0.0
	low, high := extremes(eigenvalues, size)
	for _, lambda := range eigenvalues[low:high] {
		sum += math.Abs(1 - lambda)
	}
	return sum / float64(max(len(eigenvalues), 1))
}

// extremes finds the count eigenvalues farthest from 1: all but those from low
// up to high.
func extremes(eigenvalues []float64, count int) (low, high int) {
	high = len(eigenvalues)
	for range min(count, high) {
		if 1-eigenvalues[low] >= eigenvalues[high-1]-1 {
			low++
		} else {
			high--
		}
	}
	return low, high
}

// Mean returns a data set's loss: the mean over the graphs that got smaller,
// or zeros if none did. A part that is nil for one of those graphs is nil in
// the mean, and Removed is the total.
func Mean(losses []Loss) Loss {
	shrunk := slices.DeleteFunc(slices.Clone(losses), func(l Loss) bool { return l.Removed == 0 })
	count := float64(len(shrunk))
	mean := Loss{Eigenvalue: new(0.0), Floor: new(0.0)}
	add := func(sum, part *float64) *float64 {
		if sum == nil || part == nil {
			return nil
		}
		*sum += *part / count
		return sum
	}
	for _, l := range shrunk {
		mean.Eigenvalue, mean.Floor = add(mean.Eigenvalue, l.Eigenvalue), add(mean.Floor, l.Floor)
		mean.Moment += l.Moment / count
		mean.Heat += l.Heat / count
		mean.Removed += l.Removed
	}
	return mean
}
