package dataset

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"unicode/utf8"

	"github.com/heatprint/heatprint/internal/text"
)

// A tuColumn holds a file that has a line for each edge, node or graph.
type tuColumn[T any] struct {
	file   string
	values []T
	width  int // values on a line
	lines  lineIndex
}

func (c *tuColumn[T]) count() int { return len(c.values) / max(c.width, 1) }

// checkCount makes sure that a column that is present has want lines.
func (c *tuColumn[T]) checkCount(want int, of string) error {
	have := c.count()
	if c.file == "" || have == want {
		return nil
	}
	line := 1
	if have > 0 {
		line = c.lines.line(min(have-1, want))
	}
	return text.InFile(c.file, text.Errorf(line, "the file has %s, and the set has %s", text.Count(have, "line"), text.Count(want, of)))
}

// tuLine appends the values on a line.
type tuLine[T any] func(values []T, line []byte) ([]T, error)

// readTUBlocks parses a file whose lines all have equally many values. If quick
// is not nil, it may parse a whole block.
func readTUBlocks[T any](l *loader, f *file, quick func(text.Block) []T, parse tuLine[T]) (blocks []tuColumn[T], err error) {
	err = l.read(f, func(s *text.Splitter) error {
		blocks, err = text.MapBlocks(l.ctx, s, func(block text.Block) (c tuColumn[T], err error) {
			if quick != nil {
				if c.values = quick(block); c.values != nil {
					c.width, c.lines = len(c.values)/block.Count, lineIndex{{0, block.First, 1}}
					return c, nil
				}
			}
			for number, line := range block.Lines() {
				before := len(c.values)
				c.lines.add(c.count(), number)
				if c.values, err = parse(c.values, line); err != nil {
					return c, text.OnLine(number, err)
				}
				if before == 0 {
					c.width, c.values = len(c.values), slices.Grow(c.values, min(len(c.values)*block.Count, len(block.Text)))
				} else if len(c.values)-before != c.width {
					return c, unevenLine(number, len(c.values)-before, c.width)
				}
			}
			return c, nil
		})
		return err
	})
	return blocks, err
}

func unevenLine(line, have, want int) error {
	return text.Errorf(line, "the line has %s, and those above have %d", text.Count(have, "value"), want)
}

// read fills the column from f, unless that is nil.
func (c *tuColumn[T]) read(l *loader, f *file, quick func(text.Block) []T, parse tuLine[T]) error {
	if f == nil {
		return nil
	}
	blocks, err := readTUBlocks(l, f, quick, parse)
	total := 0
	for _, block := range blocks {
		total += len(block.values)
	}
	c.file, c.values = f.name, make([]T, 0, total)
	for _, block := range blocks {
		if c.width = cmp.Or(c.width, block.width); block.width != c.width && block.width != 0 {
			return text.InFile(f.name, unevenLine(block.lines[0].line, block.width, c.width))
		}
		c.lines.extend(c.count(), block.lines)
		c.values = append(c.values, block.values...)
	}
	return err
}

func isTUSeparator(c byte) bool { return c == ',' || c == ' ' || c == '\t' }

func tuWholes(width int) (quick func(text.Block) []int32, parse tuLine[int32]) {
	quick = func(block text.Block) []int32 { return block.Naturals(width, ',') }
	return quick, func(values []int32, line []byte) ([]int32, error) {
		before := len(values)
		for field := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r < utf8.RuneSelf && isTUSeparator(byte(r)) }) {
			n, err := text.Whole(field)
			if err != nil {
				return nil, err
			}
			if n != int(int32(n)) {
				return nil, fmt.Errorf("%d is out of range", n)
			}
			values = append(values, int32(n))
		}
		if len(values)-before != width {
			return nil, fmt.Errorf("the line should have %s, and is %s", text.Count(width, "number"), text.Quote(line))
		}
		return values, nil
	}
}

func tuFloats(values []float64, line []byte) ([]float64, error) {
	before := len(values)
	for rest := line; len(rest) > 0; {
		if isTUSeparator(rest[0]) {
			rest = rest[1:]
			continue
		}
		x, length := text.ShortDecimal(rest)
		if length < len(rest) && !isTUSeparator(rest[length]) {
			for length < len(rest) && !isTUSeparator(rest[length]) {
				length++
			}
			var err error
			if x, err = text.Float(rest[:length]); err != nil {
				return nil, err
			}
		}
		values, rest = append(values, x), rest[length:]
	}
	if len(values) == before {
		return nil, fmt.Errorf("%s is not a number", text.Quote(line))
	}
	return values, nil
}

// tuLabel takes a whole line as one label, less the padding of its values.
func tuLabel(labels []string, line []byte) ([]string, error) {
	if n, ok := text.Natural(line); ok {
		return append(labels, strconv.Itoa(n)), nil // allocates nothing below 100
	}
	fields := bytes.Split(line, []byte(","))
	for i := range fields {
		fields[i] = bytes.TrimSpace(fields[i])
	}
	label, err := text.Name(bytes.Join(fields, []byte(",")))
	return append(labels, label), err
}
