package cv

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/internal/seed"
)

// A Split names the samples to train on and those to test on, in rising order.
type Split struct {
	Train, Test []int
}

// Stratified splits the samples into folds with nearly equal shares of each
// class. shuffle seeds their order. No fold is empty, however small a class is.
//
// If groups is not nil, samples with the same number in it stay in one fold.
func Stratified(labels classify.Labels, groups []int, folds int, shuffle uint64) ([]Split, error) {
	if err := checkSamples(labels, groups); err != nil {
		return nil, err
	}
	unit := "samples"
	if groups != nil {
		unit = "groups"
	}
	if folds < 2 {
		return nil, fmt.Errorf("cross-validation needs at least 2 folds, not %d", folds)
	}
	splits := stratify(labels, groups, labels.All(), folds, seed.Rand(shuffle))
	if len(splits) < folds {
		return nil, fmt.Errorf("there are more folds (%d) than %s (%d)", folds, unit, len(splits))
	}
	return splits, nil
}

func checkSamples(labels classify.Labels, groups []int) error {
	if groups != nil && len(groups) != len(labels.Of) {
		return fmt.Errorf("there are %d group numbers for %d samples", len(groups), len(labels.Of))
	}
	return labels.Check(len(labels.Of))
}

// stratify splits some of the samples, into fewer folds if there are too few
// of them. Largest first, each group joins the fold that is shortest of its
// classes, or else the smallest.
func stratify(labels classify.Labels, groups, samples []int, folds int, rng *rand.Rand) []Split {
	members := membersOf(groups, samples)
	rng.Shuffle(len(members), func(a, b int) { members[a], members[b] = members[b], members[a] })
	slices.SortStableFunc(members, func(a, b []int) int {
		return cmp.Or(len(b)-len(a), labels.Of[a[0]]-labels.Of[b[0]])
	})

	totals := labels.Counts(samples)
	folds = min(folds, len(members))
	counts, sizes := make([]int, folds*labels.Classes), make([]int, folds)
	foldOf := make([]int, len(labels.Of))
	for _, group := range members {
		best, least := 0, 0.0
		for fold := range folds {
			crowding := 0.0
			for _, sample := range group {
				class := labels.Of[sample]
				crowding += float64(counts[fold*labels.Classes+class]) / float64(totals[class])
			}
			if fold == 0 || crowding < least || crowding == least && sizes[fold] < sizes[best] {
				best, least = fold, crowding
			}
		}
		sizes[best] += len(group)
		for _, sample := range group {
			counts[best*labels.Classes+labels.Of[sample]]++
			foldOf[sample] = best
		}
	}

	splits := make([]Split, folds)
	for fold, size := range sizes {
		split := Split{make([]int, 0, len(samples)-size), make([]int, 0, size)}
		for _, sample := range samples {
			if foldOf[sample] == fold {
				split.Test = append(split.Test, sample)
			} else {
				split.Train = append(split.Train, sample)
			}
		}
		splits[fold] = split
	}
	return splits
}

// membersOf lists the samples of each group. Without groups, each is its own.
func membersOf(groups, samples []int) [][]int {
	if groups == nil {
		return slices.Collect(slices.Chunk(samples, 1))
	}
	var members [][]int
	position := map[int]int{}
	for _, sample := range samples {
		at, seen := position[groups[sample]]
		if !seen {
			at, position[groups[sample]] = len(members), len(members)
			members = append(members, nil)
		}
		members[at] = append(members[at], sample)
	}
	return members
}
