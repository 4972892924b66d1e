package text

import (
	"context"
	"io"
	"runtime"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
)

// A Writer formats text in parallel and writes it in order.
type Writer struct {
	W     io.Writer
	texts [][]byte
}

// Each writes the texts that format appends for the items 0 to count-1,
// holding only a few at a time. values says roughly how many numbers an item has.
func (w *Writer) Each(ctx context.Context, count int, values func(i int) int, format func(out []byte, i int) []byte) error {
	const valuesPerPart, bytesPerValue = 4 << 10, 22 // so that a small table is shared out too
	if w.texts == nil {
		w.texts = make([][]byte, 16*runtime.GOMAXPROCS(0))
	}
	for next := 0; next < count; {
		bounds := []int{next}
		for len(bounds) <= len(w.texts) && next < count {
			for size := 0; size < valuesPerPart && next < count; next++ {
				size += 1 + values(next)
			}
			bounds = append(bounds, next)
		}
		parts := w.texts[:len(bounds)-1]
		err := parallel.For(ctx, len(parts), func(part int) error {
			out := slices.Grow(parts[part][:0], valuesPerPart*bytesPerValue)
			for i := bounds[part]; i < bounds[part+1]; i++ {
				out = format(out, i)
			}
			parts[part] = out
			return nil
		})
		if err != nil {
			return err
		}
		for _, part := range parts {
			if _, err := w.W.Write(part); err != nil {
				return err
			}
		}
	}
	return nil
}
