package features

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// A Format is a file format for a [Table].
type Format string

// The formats of tables. The first three have the columns graph, the features and label.
const (
	CSV     Format = "csv"
	TSV     Format = "tsv"
	Parquet Format = "parquet"
	NPY     Format = "npy"     // a NumPy matrix of float64, without ids or labels
	LIBSVM  Format = "libsvm"  // without ids; classes are whole numbers
	Golearn Format = "golearn" // CSV without ids; a class such as 1 becomes class_1
)

// rowBatches passes a table's rows to yield, a few at a time and in order.
type rowBatches func(yield func(first int, batch [][]float64) error) error

type encoder func(ctx context.Context, w io.Writer, t *Table, rows rowBatches) error

var tableFormats = map[Format]struct {
	extensions []string
	encode     encoder
}{
	CSV:     {[]string{".csv"}, encodeDelimited(',')},
	TSV:     {[]string{".tsv", ".tab"}, encodeDelimited('\t')},
	Parquet: {[]string{".parquet", ".pq"}, encodeParquet},
	NPY:     {[]string{".npy"}, encodeNPY},
	LIBSVM:  {[]string{".libsvm", ".svm", ".svmlight"}, encodeLIBSVM},
	Golearn: {nil, encodeGolearn},
}

// Formats lists the formats of tables, in alphabetical order.
func Formats() []Format { return slices.Sorted(maps.Keys(tableFormats)) }

// FormatOf returns the format that a file's extension stands for, looking past .gz.
func FormatOf(path string) (format Format, ok bool) {
	_, extension := text.SplitExtension(path)
	for format, about := range tableFormats {
		if slices.Contains(about.extensions, extension) {
			return format, true
		}
	}
	return "", false
}

// Write writes the table in a format.
func (t *Table) Write(ctx context.Context, w io.Writer, format Format) error {
	t, err := t.Checked()
	if err != nil {
		return err
	}
	return t.Stream(ctx, w, format, func(write func([]float64) error) error {
		for i := range t.Rows.RawMatrix().Rows {
			if err := write(t.Rows.RawRowView(i)); err != nil {
				return err
			}
		}
		return nil
	})
}

// Stream is [Table.Write] for rows that are never all in memory. In place of
// t.Rows it takes those that produce passes to write, one for each of t.IDs.
// A row must not change afterwards.
func (t *Table) Stream(ctx context.Context, w io.Writer, format Format, produce func(write func(row []float64) error) error) error {
	about, ok := tableFormats[format]
	if !ok {
		return fmt.Errorf("unknown table format %q: choose from %v", format, Formats())
	}
	if t.Labels != nil && len(t.Labels) != len(t.IDs) {
		return fmt.Errorf("the table has %d ids and %d labels", len(t.IDs), len(t.Labels))
	}
	return about.encode(ctx, w, t, func(yield func(int, [][]float64) error) error {
		var batch [][]float64
		count := 0
		err := produce(func(row []float64) error {
			if count++; count > len(t.IDs) || len(row) != len(t.Columns) {
				return fmt.Errorf("row %d, of %d values, does not fit a table of %d ids and %d columns", count, len(row), len(t.IDs), len(t.Columns))
			}
			if batch = append(batch, row); len(batch)*len(row) < batchValues && count < len(t.IDs) {
				return nil
			}
			full := batch
			batch = batch[:0]
			if err := ctx.Err(); err != nil {
				return err
			}
			return yield(count-len(full), full)
		})
		if err == nil && count < len(t.IDs) {
			return fmt.Errorf("the table has %d ids and %d rows", len(t.IDs), count)
		}
		return err
	})
}

// Legend tells the user how a format spells the table's labels, or is "" if
// it keeps them as they are or has none.
func (t *Table) Legend(format Format) string {
	if format != LIBSVM {
		return ""
	}
	_, names := libsvmClasses(t.Labels)
	if names == nil {
		return ""
	}
	for i, name := range names {
		names[i] = fmt.Sprintf("%d for %q", i, name)
	}
	return "LIBSVM needs whole numbers as classes, so the file has " + strings.Join(names, ", ")
}

func (t *Table) labelOf(row int) string {
	if t.Labels == nil {
		return ""
	}
	return t.Labels[row]
}

// writeLines writes the text that line appends for each row.
func writeLines(ctx context.Context, w io.Writer, rows rowBatches, line func(out []byte, i int, values []float64) []byte) error {
	out := text.Writer{W: w}
	return rows(func(first int, batch [][]float64) error {
		return out.Each(ctx, len(batch), func(i int) int { return len(batch[i]) },
			func(out []byte, i int) []byte { return line(out, first+i, batch[i]) })
	})
}
