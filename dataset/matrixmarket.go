package dataset

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A matrixReader reads an adjacency matrix in the Matrix Market format. Row i is node i-1.
type matrixReader struct {
	batch                       *batch
	dense, pattern, symmetric   bool
	unweighted                  bool
	nodes, announced, entries   int
	row, column                 int // of a dense matrix's next entry
	bannerLine, sizeLine, lines int
	fields                      [][]byte
}

func (in *input) readMatrixMarket(blocks *text.Splitter) error {
	r := &matrixReader{batch: &batch{file: in.file.name}, unweighted: in.Columns.Weight == table.None}
	err := blocks.EachLine(func(number int, line []byte) error {
		r.fields, r.lines = slices.AppendSeq(r.fields[:0], bytes.FieldsSeq(line)), number
		switch {
		case r.bannerLine == 0:
			r.bannerLine = number
			return r.readBanner(strings.Fields(strings.ToLower(string(line))))
		case line[0] == '%':
			return nil
		case r.sizeLine == 0:
			r.sizeLine = number
			return r.readSize()
		}
		return r.readEntry(number)
	})
	if err != nil || r.sizeLine == 0 {
		return err
	}
	if r.entries < r.announced {
		return text.Errorf(r.lines, "the file ends after %d of the %d entries that line %d announces", r.entries, r.announced, r.sizeLine)
	}
	d := newDraft(r.batch, r.sizeLine, 0, 0)
	d.count, in.drafts = r.nodes, append(in.drafts, d)
	return text.OnLine(r.sizeLine, in.claimNodes(r.nodes, r.entries))
}

func (r *matrixReader) readBanner(words []string) error {
	if len(words) < 5 || strings.TrimLeft(words[0], "%") != "matrixmarket" || words[1] != "matrix" || words[2] != "coordinate" && words[2] != "array" {
		return errors.New("the file should start like %%MatrixMarket matrix coordinate real general")
	}
	if words[3] == "complex" || words[4] != "general" && words[4] != "symmetric" {
		return fmt.Errorf("a %s %s matrix is not an adjacency matrix", words[3], words[4])
	}
	r.dense, r.pattern, r.symmetric = words[2] == "array", words[3] == "pattern" && words[2] != "array", words[4] == "symmetric"
	return nil
}

func (r *matrixReader) readSize() error {
	want := 3
	if r.dense {
		want = 2
	}
	sizes, err := wholes(nil, r.fields)
	switch {
	case err != nil:
		return err
	case len(sizes) != want || sizes[want-1] < 0:
		return fmt.Errorf("the line should give the matrix's size as %d numbers", want)
	case sizes[0] != sizes[1]:
		return fmt.Errorf("the matrix is %d by %d, and an adjacency matrix is square", sizes[0], sizes[1])
	}
	r.nodes, r.announced = sizes[0], sizes[want-1]
	if err := checkNodeCount(r.nodes); err != nil {
		return err
	}
	if r.dense && r.symmetric {
		r.announced = r.nodes * (r.nodes + 1) / 2
	} else if r.dense {
		r.announced = r.nodes * r.nodes
	}
	return nil
}

func (r *matrixReader) readEntry(line int) error {
	if r.entries++; r.entries > r.announced {
		return fmt.Errorf("there are more entries than the %d that line %d announces", r.announced, r.sizeLine)
	}
	indices, values := 2, 1
	if r.dense {
		indices = 0
	} else if r.pattern {
		values = 0
	}
	if len(r.fields) != indices+values {
		return fmt.Errorf("an entry should have %s, not %d", text.Count(indices+values, "number"), len(r.fields))
	}
	at, err := wholes(make([]int, 0, 2), r.fields[:indices])
	if err != nil {
		return err
	}
	if r.dense { // column by column, from the diagonal down if the matrix is symmetric
		at = append(at, r.row+1, r.column+1)
		if r.row++; r.row == r.nodes {
			if r.row, r.column = 0, r.column+1; r.symmetric {
				r.row = r.column
			}
		}
	}
	if min(at[0], at[1]) < 1 || max(at[0], at[1]) > r.nodes {
		return fmt.Errorf("the entry %d, %d is outside the rows and columns 1 to %d", at[0], at[1], r.nodes)
	}
	weight := 1.0
	if values > 0 {
		if weight, err = text.Float(r.fields[indices]); err != nil || weight == 0 {
			return err
		}
	}
	if r.unweighted {
		weight = 1
	}
	return r.batch.addEdge(key(at[0]-1), key(at[1]-1), weight, line)
}

// wholes appends the whole numbers in fields.
func wholes(numbers []int, fields [][]byte) ([]int, error) {
	for _, field := range fields {
		n, err := text.Whole(field)
		if err != nil {
			return nil, err
		}
		numbers = append(numbers, n)
	}
	return numbers, nil
}
