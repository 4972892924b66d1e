package text

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"
	"sync/atomic"
	"unicode/utf8"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"
)

// An input may unpack to unpackedAllowance plus unpackedRatio times its size.
const (
	unpackedAllowance = 256 << 20
	unpackedRatio     = 200
)

// ErrTooLarge is the error for an input that unpacks to more than its limit.
var ErrTooLarge = fmt.Errorf("the input unpacks to more than the limit of %d MiB plus %d times its size; if it is genuine, unpack it first",
	unpackedAllowance>>20, unpackedRatio)

// A Budget counts what the files of one input unpack to. It is safe for concurrent use.
type Budget struct{ spent atomic.Int64 }

// Earn raises the limit for so many bytes of stored input.
func (b *Budget) Earn(size int64) { b.spent.Add(-unpackedRatio * size) }

// Spend counts unpacked bytes, and returns [ErrTooLarge] once they pass the limit.
func (b *Budget) Spend(size int64) error {
	if b.spent.Add(size) > unpackedAllowance {
		return ErrTooLarge
	}
	return nil
}

// Decode returns the text in r as UTF-8. It unpacks gzip, and follows and drops
// a byte order mark. Reading stops when ctx is done. What is read from a file
// earns budget, while a member of an archive has only what the archive earned.
func Decode(ctx context.Context, r io.Reader, budget *Budget) (io.Reader, error) {
	source := watched{ctx: ctx, r: r}
	if _, onDisk := r.(*os.File); onDisk {
		source.count = func(size int64) error { budget.Earn(size); return nil }
	}
	const peekSize = 16 // longer reads bypass the buffer
	in := bufio.NewReaderSize(source, peekSize)
	if magic, _ := in.Peek(2); string(magic) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(bufio.NewReaderSize(in, 32<<10))
		if err != nil {
			return nil, damaged(err)
		}
		in = bufio.NewReaderSize(watched{ctx, unpacked, budget.Spend}, peekSize)
	}
	const utf8Mark = "\ufeff"
	switch start, err := in.Peek(len(utf8Mark)); {
	case err != nil && err != io.EOF:
		return nil, err
	case string(start) == utf8Mark:
		_, err = in.Discard(len(utf8Mark))
		return in, err
	case bytes.HasPrefix(start, []byte("\xff\xfe")) || bytes.HasPrefix(start, []byte("\xfe\xff")):
		return transform.NewReader(in, unicode.BOMOverride(transform.Nop)), nil
	}
	return in, nil
}

type watched struct {
	ctx   context.Context
	r     io.Reader
	count func(size int64) error
}

func (w watched) Read(p []byte) (int, error) {
	if err := w.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := w.r.Read(p)
	if err == nil && w.count != nil {
		err = w.count(int64(n))
	}
	return n, damaged(err)
}

func damaged(err error) error {
	if err == io.ErrUnexpectedEOF {
		return errors.New("the compressed data is cut short")
	}
	return err
}

// ReadFile has read parse the decoded text of a file, and gives its error the file's name.
func ReadFile(ctx context.Context, path string, read func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return InFile(path, err)
	}
	defer file.Close()
	r, err := Decode(ctx, file, new(Budget))
	if err == nil {
		err = read(r)
	}
	return InFile(path, err)
}

// SplitExtension returns a file's name without its extension, and the extension
// in lower case. A final .gz belongs to neither.
func SplitExtension(name string) (stem, extension string) {
	if Gzipped(name) {
		name = name[:len(name)-len(".gz")]
	}
	extension = path.Ext(name)
	return name[:len(name)-len(extension)], strings.ToLower(extension)
}

// Gzipped reports whether a file's name ends in .gz.
func Gzipped(name string) bool { return strings.EqualFold(path.Ext(name), ".gz") }

// Compressed returns write, with its output gzipped if the file's name asks for that.
func Compressed(name string, write func(io.Writer) error) func(io.Writer) error {
	if !Gzipped(name) {
		return write
	}
	return func(w io.Writer) error {
		packed := gzip.NewWriter(w)
		if err := write(packed); err != nil {
			return err
		}
		return packed.Close()
	}
}

var errEncoding = errors.New("the text is not in UTF-8, nor in UTF-16 with a byte order mark: save the file as UTF-8")

// Plain composes accents and turns no-break spaces into spaces, so that an id
// or label that looks the same is the same, whichever system wrote it.
func Plain(name string) string { return strings.ReplaceAll(norm.NFC.String(name), "\u00a0", " ") }

// Name returns the [Plain] form of an id or label, which must be valid UTF-8 with no NUL.
func Name(raw []byte) (string, error) {
	if !utf8.Valid(raw) || bytes.IndexByte(raw, 0) >= 0 {
		return "", errEncoding
	}
	return Plain(string(raw)), nil
}
