package features

import (
	"fmt"
	"strconv"
)

// MaxColumns is the most columns that a descriptor may be asked for, and the
// most labels or attributes that get columns of their own.
const MaxColumns = 10_000

// counted returns the names of count columns numbered from first, or an error
// that calls the count what, if it is out of range.
func counted(stem string, first, count int, what string) ([]string, error) {
	if count < 1 || count > MaxColumns {
		return nil, fmt.Errorf("%s: %s must be between 1 and %d, not %d", stem, what, MaxColumns, count)
	}
	return numbered(stem, first, count), nil
}

// numbered returns count column names, such as heat_0, heat_1 and so on.
func numbered(stem string, first, count int) []string {
	names := make([]string, count)
	for i := range names {
		names[i] = stem + "_" + strconv.Itoa(first+i)
	}
	return names
}

// crossed names a column for each stem and each statistic.
func crossed(prefix string, stems, statistics []string) []string {
	var names []string
	for _, stem := range stems {
		for _, statistic := range statistics {
			names = append(names, prefix+"_"+stem+"_"+statistic)
		}
	}
	return names
}
