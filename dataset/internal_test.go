package dataset

import (
	"archive/zip"
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/heatprint/heatprint/internal/text"
)

func TestOnlyLikelyNamesGoToTUDataset(t *testing.T) {
	for name, want := range map[string]bool{"MUTAG": true, "IMDB-BINARY": true, "reddit_threads": true, "mydata": false, "MUTAG.zip": false, "../DD": false} {
		if mayBeSetName(name, tuDataset) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
}

func TestNaturalOrder(t *testing.T) {
	names := []string{"a", "a01", "a1", "a1b", "a2", "a10", "b"}
	for i, a := range names {
		for _, b := range names[i+1:] {
			if compareNaturally(a, b) >= 0 || compareNaturally(b, a) <= 0 {
				t.Errorf("%s should come before %s", a, b)
			}
		}
	}
	if !slices.IsSortedFunc([]string{"a1", "a1"}, compareNaturally) {
		t.Error("equal names are out of order")
	}
}

func TestAZipThatUnpacksTooFarIsRefusedUnread(t *testing.T) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	w.CreateRaw(&zip.FileHeader{Name: "g.edges", Method: zip.Deflate, UncompressedSize64: 1 << 40})
	w.Close()
	archive, err := zip.NewReader(bytes.NewReader(out.Bytes()), int64(out.Len()))
	if err == nil {
		_, err = new(loader).listZip("s.zip", archive)
	}
	if !errors.Is(err, text.ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}
