package classify

import (
	"slices"

	"gonum.org/v1/gonum/mat"
)

// A rankedColumn replaces each value by its position among the column's
// different values. Values that differ only by rounding count as one.
type rankedColumn struct {
	ranks  []uint32 // by sample
	values []float64
	sparse bool // many samples have the lowest value, as in histograms
}

func rankColumn(values []float64) rankedColumn {
	type entry struct {
		value  float64
		sample int
	}
	lowest, entries := slices.Min(values), make([]entry, 0, len(values))
	for sample, value := range values {
		if value > lowest {
			entries = append(entries, entry{value, sample})
		}
	}
	slices.SortFunc(entries, func(a, b entry) int { return oneIf(a.value > b.value) - oneIf(a.value < b.value) })
	c := rankedColumn{make([]uint32, len(values)), []float64{lowest}, 8*len(entries) < 7*len(values)}
	previous := lowest
	for _, e := range entries {
		if e.value != previous && leadingBits(e.value) != leadingBits(previous) {
			c.values = append(c.values, e.value)
		}
		c.ranks[e.sample], previous = uint32(len(c.values)-1), e.value
	}
	return c
}

func rankColumns(x mat.Matrix) []rankedColumn {
	samples, count := x.Dims()
	columns, values := make([]rankedColumn, count), make([]float64, samples)
	for j := range columns {
		columns[j] = rankColumn(mat.Col(values, j, x))
	}
	return columns
}
