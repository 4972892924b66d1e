package features

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/internal/text"
)

// maxSparseColumns keeps one stray index from costing gigabytes.
const maxSparseColumns = 1 << 22

func looksLikeLIBSVM(blocks *text.Splitter) bool {
	first, _ := blocks.Peek() // reading reports the error
	for _, line := range first.Lines() {
		if fields := bytes.Fields(line); line[0] != '#' && len(fields) > 1 {
			index, _, paired := bytes.Cut(fields[1], []byte(":"))
			_, numbered := text.Natural(index)
			return text.IsNumber(string(fields[0])) && paired && numbered
		}
	}
	return false
}

// readLIBSVM takes indices from 1, as LIBSVM has them, or from 0, as scikit-learn does.
func readLIBSVM(blocks *text.Splitter) (*Table, error) {
	type entry struct {
		row, index int32
		value      float64
	}
	var entries []entry
	t, first, last := &Table{}, 1, 0
	err := blocks.EachLine(func(_ int, line []byte) error {
		line, _, _ = bytes.Cut(line, []byte("#"))
		fields := bytes.Fields(line)
		if len(fields) == 0 {
			return nil
		}
		if bytes.IndexByte(fields[0], ':') >= 0 {
			return fmt.Errorf("the line starts with %s, not with a class", text.Quote(fields[0]))
		}
		previous := -1
		for _, field := range fields[1:] {
			name, value, paired := bytes.Cut(field, []byte(":"))
			index, numbered := text.Natural(name)
			switch {
			case string(name) == "qid":
				continue
			case !paired || !numbered:
				return fmt.Errorf("%s is not of the form index:value", text.Quote(field))
			case index <= previous:
				return fmt.Errorf("index %d follows %d, and indices must rise", index, previous)
			case index > maxSparseColumns:
				return fmt.Errorf("index %d is above the limit of %d", index, maxSparseColumns)
			}
			x, err := text.Float(value)
			if err != nil {
				return err
			}
			entries = append(entries, entry{int32(len(t.Labels)), int32(index), x})
			previous, first, last = index, min(first, index), max(last, index)
		}
		t.Labels = append(t.Labels, string(fields[0]))
		return checkTableSize(len(t.Labels), last+1-first)
	})
	if err != nil {
		return nil, err
	}
	t.Columns = numberedColumns(last + 1 - first)
	values := make([]float64, len(t.Labels)*len(t.Columns))
	for _, e := range entries {
		values[int(e.row)*len(t.Columns)+int(e.index)-first] = e.value
	}
	return t, t.setRows(values)
}

// libsvmClasses returns each row's class as the whole number that LIBSVM needs.
// If the labels are not such numbers, they are numbered in the order of names.
func libsvmClasses(labels []string) (classes, names []string) {
	names, of := dataset.NumberClasses(labels)
	seen := map[int64]bool{}
	if !slices.ContainsFunc(names, func(name string) bool {
		n, err := strconv.ParseInt(text.Unfloat(name), 10, 32)
		clash := seen[n]
		seen[n] = true
		return err != nil || clash
	}) {
		return labels, nil
	}
	for _, class := range of {
		classes = append(classes, strconv.Itoa(class))
	}
	return classes, names
}

func encodeLIBSVM(ctx context.Context, w io.Writer, t *Table, rows rowBatches) error {
	classes, _ := libsvmClasses(t.Labels)
	if classes == nil {
		classes = slices.Repeat([]string{"0"}, len(t.IDs))
	}
	return writeLines(ctx, w, rows, func(out []byte, i int, values []float64) []byte {
		out = append(out, classes[i]...)
		for j, x := range values {
			if x != 0 || i == 0 && j == len(values)-1 { // the last column sets the table's width
				out = strconv.AppendInt(append(out, ' '), int64(j+1), 10)
				out = text.AppendFloat(append(out, ':'), x)
			}
		}
		return append(out, '\n')
	})
}

// LIBSVMNumbers returns the number that stands for each of a table's labels in
// the format LIBSVM.
func LIBSVMNumbers(labels []string) []int {
	classes, _ := libsvmClasses(labels)
	numbers := make([]int, len(classes))
	for i, class := range classes {
		numbers[i], _ = strconv.Atoi(text.Unfloat(class)) // libsvmClasses has made sure
	}
	return numbers
}
