package features

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A binning sorts values into fixed bins, so that a histogram depends on one
// graph alone. Values beyond the last bin go into it.
type binning struct {
	bins     int
	position func(x float64) float64 // rounded down
}

var (
	// countBins has three bins for each doubling of 1+x, up to about 1,000.
	countBins = binning{31, func(x float64) float64 { return 3*math.Log2(1+x) + 0.5 }}

	// shareBins cuts the range from 0 to 1 in twenty. The small shift keeps a
	// value that is on a boundary, but for rounding, in the upper bin.
	shareBins = binning{20, func(x float64) float64 { return 20*x + 1e-9 }}

	// smallShareBins has two bins for each halving, from 1 down to about 2e-5.
	smallShareBins = binning{32, func(x float64) float64 { return -2*math.Log2(x) + 0.5 }}
)

// columns names the bins of a histogram for each stem.
func (b binning) columns(prefix string, stems ...string) []string {
	var names []string
	for _, stem := range stems {
		names = append(names, numbered(prefix+"_"+stem, 0, b.bins)...)
	}
	return names
}

// put writes, for each list, the share of its values in each bin. It returns the rest of row.
func (b binning) put(row []float64, lists ...[]float64) []float64 {
	for _, values := range lists {
		previous, bin := math.NaN(), 0
		for _, x := range values {
			if x != previous {
				previous, bin = x, int(min(max(b.position(x), 0), float64(b.bins-1)))
			}
			row[bin]++
		}
		for bin := range b.bins {
			row[bin] = ratio(row[bin], float64(len(values)))
		}
		row = row[b.bins:]
	}
	return row
}

var outlineNames = []string{"mean", "std", "min", "q1", "median", "q3", "max"}

// putOutlines writes the statistics of outlineNames for each list, or zeros if
// it is empty. It sorts the lists, and returns the rest of row.
func putOutlines(row []float64, lists ...[]float64) []float64 {
	for _, values := range lists {
		if slices.Sort(values); len(values) > 0 {
			row[0], row[1] = meanAndDeviation(values)
			for quarter := range 5 {
				row[2+quarter] = quantile(values, float64(quarter)/4)
			}
		}
		row = row[len(outlineNames):]
	}
	return row
}

// meanAndDeviation takes values that differ only by rounding to be equal.
func meanAndDeviation(sorted []float64) (mean, deviation float64) {
	if low, high := sorted[0], sorted[len(sorted)-1]; high-low <= 1e-12*math.Abs(high) {
		return low, 0
	}
	return stat.PopMeanStdDev(sorted, nil)
}

// quantile interpolates between ranks as NumPy does by default, which none of gonum's kinds does.
func quantile(sorted []float64, p float64) float64 {
	whole, part := math.Modf(p * float64(len(sorted)-1))
	low := sorted[int(whole)]
	return low + part*(sorted[min(int(whole)+1, len(sorted)-1)]-low)
}
