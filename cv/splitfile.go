package cv

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
)

// ReadSplits reads fixed folds for so many samples.
//
// The format is a JSON list with an object for each fold, whose "test" lists
// positions from 0. The other samples train, unless "train" lists those that do.
func ReadSplits(r io.Reader, samples int) ([]Split, error) {
	text, err := io.ReadAll(r)
	if err != nil {
		return nil, err
	}
	var folds []struct{ Train, Test []position }
	if err := json.Unmarshal(text, &folds); err != nil {
		return nil, fmt.Errorf(`not a list of folds such as [{"test": [0, 3]}, {"test": [1, 2]}]: %w`, err)
	}
	if len(folds) == 0 {
		return nil, errors.New("the list of folds is empty")
	}
	splits := make([]Split, len(folds))
	for i, fold := range folds {
		splits[i] = Split{sorted(fold.Train), sorted(fold.Test)}
		split := &splits[i]
		if fold.Train == nil {
			for sample := range samples {
				if _, tested := slices.BinarySearch(split.Test, sample); !tested {
					split.Train = append(split.Train, sample)
				}
			}
		}
		if err := split.check(samples, nil); err != nil {
			return nil, fmt.Errorf("fold %d: %w", i+1, err)
		}
	}
	return splits, nil
}

// A position refuses null, which JSON would read into an int as 0.
type position int

func (p *position) UnmarshalJSON(text []byte) error {
	n, err := strconv.Atoi(string(text))
	if *p = position(n); err != nil {
		return fmt.Errorf("%.20s is not a position", text)
	}
	return nil
}

func sorted(positions []position) []int {
	samples := make([]int, len(positions))
	for i, p := range positions {
		samples[i] = int(p)
	}
	slices.Sort(samples)
	return samples
}

// check makes sure that a split keeps its test samples, and their groups, out of training.
func (s Split) check(samples int, groups []int) error {
	seen := make([]bool, samples)
	for _, sample := range slices.Concat(s.Test, s.Train) {
		if sample < 0 || sample >= samples {
			return fmt.Errorf("position %d is not between 0 and %d; are these the folds of other data?", sample, samples-1)
		}
		if seen[sample] {
			return fmt.Errorf("position %d is listed twice", sample)
		}
		seen[sample] = true
	}
	if len(s.Test) == 0 {
		return errors.New(`"test" lists nothing`)
	}
	if len(s.Train) == 0 {
		return errors.New("nothing is left to train on")
	}
	if groups != nil && len(membersOf(groups, s.Test))+len(membersOf(groups, s.Train)) > len(membersOf(groups, slices.Concat(s.Test, s.Train))) {
		return errors.New("a group is both trained and tested on")
	}
	return nil
}
