package text

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"
)

func TestBlocksCoverEveryLineOnce(t *testing.T) {
	want := Numbered(1, 200_000)
	want[5] += strings.Repeat("x", 3*blockSize)
	for _, newline := range []string{"\n", "\r\n", "\r"} {
		s := Split(iotest.HalfReader(strings.NewReader(strings.Join(want, newline))))
		if _, err := s.Peek(); err != nil {
			t.Fatal(err)
		}
		parts, err := MapBlocks(t.Context(), s, func(b Block) (lines []string, err error) {
			for number, line := range b.Lines() {
				if lines = append(lines, string(line)); want[number-1] != string(line) {
					return nil, Errorf(number, "misnumbered")
				}
			}
			return lines, nil
		})
		if err != nil || !slices.Equal(slices.Concat(parts...), want) {
			t.Errorf("%q: %v", newline, err)
		}
	}
}

type endless byte

func (e endless) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = byte(e)
	}
	return len(p), nil
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	if testing.Short() {
		t.Skip("reads up to the limit")
	}
	err := Split(io.MultiReader(strings.NewReader("1\n"), endless('x'))).EachLine(func(int, []byte) error { return nil })
	if err == nil || !strings.HasPrefix(err.Error(), "line 2: the line is longer") {
		t.Errorf("got %v", err)
	}
}

func TestGzipStopsAtItsBudget(t *testing.T) {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	io.CopyN(w, endless('\n'), 1<<20)
	w.Close()
	var budget Budget
	budget.Spend(unpackedAllowance - 1<<19)
	r, err := Decode(t.Context(), &packed, &budget)
	if err == nil {
		_, err = io.Copy(io.Discard, r)
	}
	if !errors.Is(err, ErrTooLarge) {
		t.Errorf("got %v", err)
	}
}

func TestNaturalsTakesEveryLength(t *testing.T) {
	got := Block{Text: []byte("0, 12\r\n345,6789\n10111,121314\n1516171, 81920212\n223242526,7\n"), Count: 5}.Naturals(2, ',')
	if want := []int32{0, 12, 345, 6789, 10111, 121314, 1516171, 81920212, 223242526, 7}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

func FuzzFloatAgreesWithStrconv(f *testing.F) {
	for _, seed := range []string{"-0.0", "37.780000", ".5", "5.", "-", ".", "0.1234567890123", "9007199254740993", "1e-05"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, s string) {
		got, err := Float([]byte(s))
		want, errWant := strconv.ParseFloat(s, 64)
		if finite := errWant == nil && !math.IsNaN(want) && !math.IsInf(want, 0); finite != (err == nil) || finite && math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%q gave %v, %v", s, got, err)
		}
	})
}

func FuzzNaturalsAgreeWithStrconv(f *testing.F) {
	f.Add("1, 2\n123456789,12345678\r\n")
	f.Add("1,02\n1234567890,1\n")
	f.Fuzz(func(t *testing.T, content string) {
		content += "\n"
		got := Block{Text: []byte(content), Count: strings.Count(content, "\n")}.Naturals(2, ',')
		if got == nil {
			return
		}
		var spelt string
		for pair := range slices.Chunk(got, 2) {
			spelt += strconv.Itoa(int(pair[0])) + "," + strconv.Itoa(int(pair[1])) + "\n"
		}
		if spelt != strings.NewReplacer(" ", "", "\r", "").Replace(content) {
			t.Errorf("%q gave %v", content, got)
		}
	})
}
