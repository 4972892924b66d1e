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
	firstBlockSize = 1 << 10 // small, since a folder may hold many tiny files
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
	// Cut, if not nil, shortens a run of lines to where a block may end.
	Cut func(lines []byte) []byte

	r       io.Reader
	rest    []byte // read, and not yet part of a block
	lines   int
	size    int
	newline byte // 0 until a line has ended
	ended   bool
}

// Split returns a splitter of the text that r holds. Lines end in LF or CRLF,
// or in CR if the first does.
func Split(r io.Reader) *Splitter { return &Splitter{r: r, size: firstBlockSize} }

// Peek returns the first lines, enough to tell a format by, and leaves them unread.
func (s *Splitter) Peek() (Block, error) {
	const enoughBytes, enoughLines, longestPreamble = 64 << 10, 8, 4 << 20
	for !s.ended {
		if len(s.rest) >= enoughBytes {
			first := Block{Text: wholeLines(s.rest)}
			data := 0
			for _, line := range first.Lines() {
				if line[0] != '#' && line[0] != '%' {
					data++
				}
			}
			if data == 0 && len(first.Text) > longestPreamble {
				return Block{}, Errorf(1, "the file starts with more than the limit of %d MiB of comments and blank lines", longestPreamble>>20)
			}
			if data >= enoughLines || len(first.Text) > longestPreamble {
				break
			}
		}
		var err error
		if s.rest, err = s.readMore(s.rest); err != nil {
			return Block{}, err
		}
	}
	return s.block(wholeLines(s.rest)), nil
}

// Next returns the next block, in buffer's memory if that is large enough, or io.EOF.
func (s *Splitter) Next(buffer []byte) (Block, error) {
	buffer = append(buffer[:0], s.rest...)
	lines := buffer[:0]
	for len(lines) == 0 && !s.ended {
		var err error
		if buffer, err = s.readMore(buffer); err != nil {
			return Block{}, err
		}
		if lines = wholeLines(buffer); s.Cut != nil {
			lines = s.Cut(lines)
		}
	}
	if s.ended {
		lines = buffer
	}
	s.rest = append(s.rest[:0], buffer[len(lines):]...)
	if len(lines) == 0 {
		return Block{}, io.EOF
	}
	block := s.block(lines)
	s.lines += block.Count
	return block, nil
}

// Exhausted reports whether the text has been read to its end, so that at most one block is left.
func (s *Splitter) Exhausted() bool { return s.ended }

// Rest returns the text that no block has held yet.
func (s *Splitter) Rest() io.Reader {
	if s.ended {
		return bytes.NewReader(s.rest)
	}
	return io.MultiReader(bytes.NewReader(s.rest), s.r)
}

// All returns the text that no block has held yet, in one piece.
func (s *Splitter) All() ([]byte, error) {
	if s.ended {
		return s.rest, nil
	}
	return io.ReadAll(s.Rest())
}

var lineFeed = []byte{'\n'}

func wholeLines(text []byte) []byte { return text[:bytes.LastIndexByte(text, '\n')+1] }

func (s *Splitter) block(lines []byte) Block {
	return Block{lines, s.lines + 1, bytes.Count(lines, lineFeed)}
}

// readMore extends buffer, doubling it if need be, so that a long line takes linear time.
func (s *Splitter) readMore(buffer []byte) ([]byte, error) {
	start := len(buffer)
	if start > MaxLine {
		return nil, Errorf(s.lines+1, "the line is longer than the limit of %d MiB", MaxLine>>20)
	}
	end := start + max(s.size, min(start, MaxLine-start))
	s.size = min(4*s.size, blockSize)
	buffer = slices.Grow(buffer, end+1-start)
	for len(buffer) < end && !s.ended {
		n, err := s.r.Read(buffer[len(buffer):end])
		buffer = buffer[:len(buffer)+n]
		if s.ended = err == io.EOF; err != nil && !s.ended {
			return nil, err
		}
	}
	if s.newline == 0 {
		if bytes.IndexByte(buffer, '\n') >= 0 {
			s.newline = '\n'
		} else if i := bytes.IndexByte(buffer, '\r'); i >= 0 && i < len(buffer)-1 {
			s.newline, start = '\r', 0
		}
	}
	if s.newline == '\r' {
		copy(buffer[start:], bytes.ReplaceAll(buffer[start:], []byte{'\r'}, lineFeed))
	}
	if s.ended && len(buffer) > 0 && buffer[len(buffer)-1] != '\n' {
		buffer = append(buffer, '\n')
	}
	return buffer, nil
}

// EachLine calls visit on each line that is not blank, and gives its error the line.
func (s *Splitter) EachLine(visit func(number int, line []byte) error) error {
	var block Block
	for {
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
func MapBlocks[T any](ctx context.Context, s *Splitter, parse func(Block) (T, error)) (values []T, err error) {
	err = StreamBlocks(ctx, s, parse, func(value T) error {
		values = append(values, value)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return values, nil
}

// StreamBlocks is [MapBlocks] that passes the results to take, in order, and
// holds only a few at a time. No block is being parsed while take runs.
func StreamBlocks[T any](ctx context.Context, s *Splitter, parse func(Block) (T, error), take func(T) error) error {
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
	buffers := make([][]byte, runtime.GOMAXPROCS(0))
	if s.ended { // a small text, which Peek has read in full
		buffers = buffers[:1]
	}
	// Each round lets the loop take on the processors that have come free.
	const blocksPerRound = 16
	for !s.ended || len(s.rest) > 0 {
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
			return err
		}
		for _, out := range outcomes {
			if out.err == nil {
				out.err = take(out.value)
			}
			if out.err != nil {
				return out.err
			}
		}
		outcomes = nil
	}
	return ctx.Err()
}
