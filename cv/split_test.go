package cv

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/classify"
)

// sized returns labels with so many samples of each class.
func sized(counts ...int) classify.Labels {
	labels := classify.Labels{Classes: len(counts)}
	for class, count := range counts {
		labels.Of = append(labels.Of, slices.Repeat([]int{class}, count)...)
	}
	return labels
}

func TestFoldsAreEvenInSizeAndInEveryClass(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		labels := sized(rapid.SliceOfN(rapid.IntRange(1, 40), 2, 5).Draw(t, "class sizes")...)
		folds := rapid.IntRange(2, min(12, len(labels.Of))).Draw(t, "folds")
		splits, err := Stratified(labels, nil, folds, rapid.Uint64().Draw(t, "seed"))
		if err != nil || len(splits) != folds {
			t.Fatalf("%d folds, error %v", len(splits), err)
		}
		even := func(part, whole int) bool { return part == whole/folds || part == (whole+folds-1)/folds }
		var tested []int
		for _, split := range splits {
			if err := split.check(len(labels.Of), nil); err != nil || len(split.Test)+len(split.Train) != len(labels.Of) || !even(len(split.Test), len(labels.Of)) {
				t.Fatalf("split %v, error %v", split, err)
			}
			if !slices.EqualFunc(labels.Counts(split.Test), labels.Counts(labels.All()), even) {
				t.Fatalf("a fold has the class counts %v", labels.Counts(split.Test))
			}
			tested = append(tested, split.Test...)
		}
		if slices.Sort(tested); !slices.Equal(tested, labels.All()) {
			t.Fatalf("the folds test %v", tested)
		}
	})
}

func TestTheSeedAloneShufflesFolds(t *testing.T) {
	folds := func(seed uint64) []Split {
		splits, _ := Stratified(sized(20, 20), nil, 5, seed)
		return splits
	}
	first, again, other := folds(1), folds(1), folds(2)
	if !reflect.DeepEqual(first, again) || reflect.DeepEqual(first, other) {
		t.Error("equal seeds must give equal folds, and others others")
	}
}

func TestNoFoldIsEmptyAndNoGroupIsSplitAtEitherLevel(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		labels := sized(8, 1, rapid.IntRange(3, 40).Draw(t, "third class"))
		plan := Plan{Protocol: rapid.SampledFrom([]Protocol{Nested, Flat, Paper}).Draw(t, "protocol"), Repeats: 2}.withDefaults()
		if rapid.Bool().Draw(t, "grouped") {
			plan.Groups = labels.All()
			for i := 10; i < len(plan.Groups); i++ {
				plan.Groups[i] = rapid.IntRange(0, 12).Draw(t, "group")
			}
		}
		stages, err := plan.stages(labels)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range stages {
			for _, split := range slices.Concat(s.search, s.score) {
				if err := split.check(len(labels.Of), plan.Groups); err != nil {
					t.Fatal(err)
				}
			}
		}
	})
}

func TestReadSplits(t *testing.T) {
	got, err := ReadSplits(strings.NewReader(`[{"test":[3,0],"model_selection":[{"train":[1]}]},{"test":[1],"train":[2]}]`), 4)
	if want := []Split{{[]int{1, 2}, []int{0, 3}}, {[]int{2}, []int{1}}}; err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
	for text, cause := range map[string]string{
		`[{"test":[0]},{"test":[4]}]`:   "fold 2: position 4 is not between",
		`[{"test":[1,1]}]`:              "listed twice",
		`[{"test":[1],"train":[1,2]}]`:  "listed twice",
		`[{"tests":[1]}]`:               "lists nothing",
		`[{"test":[0,1,2,3]}]`:          "nothing is left",
		`[{"test":[1,null]}]`:           "null is not a position",
		`[]`:                            "empty",
		`{"test":[1]}`:                  "not a list of folds",
		`[{"test":[1]}] [{"test":[2]}]`: "not a list of folds",
	} {
		if _, err := ReadSplits(strings.NewReader(text), 4); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want an error with %q", text, err, cause)
		}
	}
}

func TestImpossiblePlansSayWhy(t *testing.T) {
	for cause, err := range map[string]error{
		"more folds (10) than samples (7)": Plan{}.CheckLabels(sized(3, 4)),
		"more folds (3) than groups (2)":   Plan{Folds: 3, Groups: []int{0, 0, 1, 1}}.CheckLabels(sized(2, 2)),
		"only one class":                   Plan{}.CheckLabels(sized(30)),
		"too small to split again":         Plan{Folds: 2}.CheckLabels(sized(1, 1)),
		"both trained and tested":          Plan{Groups: []int{0, 1, 0}, Splits: []Split{{[]int{1, 2}, []int{0}}}}.CheckLabels(sized(2, 1)),
		"too many":                         Plan{Folds: 2000}.CheckLabels(sized(1000, 1000)),
		"unknown protocol":                 Plan{Protocol: "deep"}.Check(),
	} {
		if err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want an error with %q", err, cause)
		}
	}
}
