package text

import (
	"bytes"
	"context"
	"io"
	"iter"
	"runtime"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/internal/parallel"
)

// MaxLine is the length of the longest line, in bytes.
const MaxLine = 256 << 20

const (
	firstBlockSize = 4 << 10 // small, since a folder may hold many tiny files
	blockSize      = 128 << 10
)

// A Block is a run of whole lines, each ending in a newline.
type Block struct {
	Text  []byte
	First int // the number of the first line
	Count int // of lines
}

// Lines yields the number and text of each line that is not blank, without the
// space around it.
func (b Block) Lines() iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := b.First
		for line := range bytes.Lines(b.Text) {
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(number, line) {
				return
			}
			number++
		}
	}
}

// A Splitter cuts a text into blocks.
type Splitter struct {
	r     io.Reader
	rest  []byte // the start of a line that the last block had no room for
	lines int
	size  int
	ended bool
}

// Split returns a splitter of the text that r holds.
func Split(r io.Reader) *Splitter { return &Splitter{r: r, size: firstBlockSize} }

// Next returns the next block, in buffer's memory if that is large enough, or io.EOF.
func (s *Splitter) Next(buffer []byte) (Block, error) {
	buffer = append(buffer[:0], s.rest...)
	end := 0
	for end == 0 && !s.ended {
		if len(buffer) > MaxLine {
			return Block{}, Errorf(s.lines+1, "the line is longer than the limit of %d MiB", MaxLine>>20)
		}
		start, room := len(buffer), max(s.size, min(len(buffer), MaxLine+1-len(buffer)))
		s.size = min(4*s.size, blockSize)
		buffer = slices.Grow(buffer, room+1)
		for len(buffer) < start+room && !s.ended {
			n, err := s.r.Read(buffer[len(buffer) : start+room])
			buffer = buffer[:len(buffer)+n]
			if s.ended = err == io.EOF; err != nil && !s.ended {
				return Block{}, err
			}
		}
		if s.ended && len(buffer) > 0 && buffer[len(buffer)-1] != '\n' {
			buffer = append(buffer, '\n')
		}
		if i := bytes.LastIndexByte(buffer[start:], '\n'); i >= 0 {
			end = start + i + 1
		}
	}
	s.rest = append(s.rest[:0], buffer[end:]...)
	if end == 0 {
		return Block{}, io.EOF
	}
	block := Block{buffer[:end], s.lines + 1, bytes.Count(buffer[:end], []byte{'\n'})}
	s.lines += block.Count
	return block, nil
}

// EachLine calls visit on each line that is not blank, and gives its error the line.
func EachLine(r io.Reader, visit func(number int, line []byte) error) error {
	var block Block
	for s := Split(r); ; {
		var err error
		if block, err = s.Next(block.Text); err == io.EOF {
			return nil
		} else if err != nil {
			return err
		}
		for number, line := range block.Lines() {
			if err := visit(number, line); err != nil {
				return OnLine(number, err)
			}
		}
	}
}

// MapBlocks parses the remaining blocks in parallel, and returns the results in
// order, or the first error. A block's text lasts only as long as the call.
func MapBlocks[T any](ctx context.Context, s *Splitter, parse func(Block) (T, error)) ([]T, error) {
	type outcome struct {
		value T
		err   error
	}
	var (
		reading  sync.Mutex
		outcomes []*outcome
	)
	next := func(buffer []byte, failed bool) (Block, *outcome) {
		reading.Lock()
		defer reading.Unlock()
		if !failed && ctx.Err() == nil {
			block, err := s.Next(buffer)
			if err != io.EOF {
				outcomes = append(outcomes, &outcome{err: err})
			}
			if err == nil {
				return block, outcomes[len(outcomes)-1]
			}
		}
		s.ended, s.rest = true, nil
		return Block{}, nil
	}
	// Each round lets the loop take on the processors that have come free.
	const blocksPerRound = 16
	buffers := make([][]byte, runtime.GOMAXPROCS(0))
	for !s.ended {
		err := parallel.For(ctx, len(buffers), func(worker int) error {
			failed := false
			for turn := 0; turn < blocksPerRound || failed; turn++ {
				block, out := next(buffers[worker], failed)
				if out == nil {
					break
				}
				buffers[worker] = block.Text
				out.value, out.err = parse(block)
				failed = out.err != nil
			}
			return nil
		})
		if err != nil {
			return nil, err
		}
	}
	values := make([]T, len(outcomes))
	for i, out := range outcomes {
		if out.err != nil {
			return nil, out.err
		}
		values[i] = out.value
	}
	return values, ctx.Err()
}
