package text

import (
	"context"
	"io"
	"runtime"

	"github.com/heatprint/heatprint/internal/parallel"
)

// WriteEach writes the texts that format appends for the items 0 to count-1, in
// order. It formats them in parallel, a few at a time; values says roughly how
// many numbers an item's text has.
func WriteEach(ctx context.Context, w io.Writer, count int, values func(i int) int, format func(out []byte, i int) []byte) error {
	const valuesPerPart = 16 << 10
	texts := make([][]byte, 4*runtime.GOMAXPROCS(0))
	for next := 0; next < count; {
		bounds := []int{next}
		for len(bounds) <= len(texts) && next < count {
			for size := 0; size < valuesPerPart && next < count; next++ {
				size += 1 + values(next)
			}
			bounds = append(bounds, next)
		}
		parts := texts[:len(bounds)-1]
		err := parallel.For(ctx, len(parts), func(part int) error {
			out := parts[part][:0]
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
			if _, err := w.Write(part); err != nil {
				return err
			}
		}
	}
	return nil
}
