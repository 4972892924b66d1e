package summarize

import (
	"math"
	"strings"
	"testing"
)

func TestSizeRoundsUpAsInExactArithmetic(t *testing.T) {
	for thousandths := 1; thousandths <= 1000; thousandths++ {
		for _, n := range []int{1, 7, 100, 1000, 4321, 1_000_000, 99_999_999} {
			want := int((int64(n)*int64(thousandths) + 999) / 1000)
			if got := Size(n, float64(thousandths)/1000, 1); got != want {
				t.Fatalf("%d thousandths of %d: got %d, want %d", thousandths, n, got, want)
			}
		}
	}
	for n, want := range map[int]int{1: 1, 4: 4, 6: 5, 11: 6} {
		if got := Size(n, DefaultRatio, DefaultMinSize); got != want {
			t.Errorf("%d nodes: got %d, want %d", n, got, want)
		}
	}
}

func TestNewRefusesWhatItCannotHonour(t *testing.T) {
	for _, c := range []struct {
		name    string
		options Options
		want    string
	}{
		{"ward", Options{}, "sdsumm, refine"},
		{"sdsumm", Options{Objective: Heat}, "refine does"},
		{"mgc", Options{LabelWeight: 1}, "refine does"},
		{"refine", Options{LabelWeight: -1}, "label weight"},
		{"refine", Options{LabelWeight: math.NaN()}, "label weight"},
		{"refine", Options{Objective: 9}, "objective"},
	} {
		if _, err := New(c.name, c.options); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s with %v: got the error %v", c.name, c.options, err)
		}
	}
	options := Options{Objective: Moment, LabelWeight: 2}
	if m, err := New("Refine", options); m != (Refine{options}) || !TakesOptions("refine") || TakesOptions("sgc") {
		t.Errorf("got %v and the error %v", m, err)
	}
}

func TestObjectivesReadBack(t *testing.T) {
	var got Objective
	for _, want := range []Objective{Heat, Moment, Eigenvalue, Balanced} {
		text, _ := want.MarshalText()
		if err := got.UnmarshalText(text); err != nil || got != want {
			t.Errorf("%s reads back as %v, with the error %v", text, got, err)
		}
	}
	if got.UnmarshalText([]byte("cold")) == nil {
		t.Error("an unknown objective was accepted")
	}
}
