package experiment

import "testing"

func TestAMethodHasOneNameInAnyLetterCase(t *testing.T) {
	for _, names := range [][2]string{{"SDSumm", PaperMethod}, {"None", NoMethod}} {
		if got, want := (Summarizer{}).withMethod(names[0]), (Summarizer{}).withMethod(names[1]); got != want {
			t.Errorf("%s gives %+v, want %+v", names[0], got, want)
		}
	}
}
