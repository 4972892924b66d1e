package dataset

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/flate"

	"github.com/heatprint/heatprint/internal/text"
)

// A file is one file of the input, on disk or in a zip.
type file struct {
	name  string // for messages
	path  string // within the folder or zip, with slashes
	open  func() (io.ReadCloser, error)
	named bool // the user named this very file
}

// fileAt returns the file at a path that the user gave, or nil for "".
func fileAt(name string) *file {
	if name == "" {
		return nil
	}
	return &file{name: name, path: filepath.Base(name), named: true, open: func() (io.ReadCloser, error) { return os.Open(name) }}
}

// stem returns the file's name in lower case, without folder or extension.
func (f *file) stem() string {
	stem, _ := text.SplitExtension(path.Base(f.path))
	return strings.ToLower(stem)
}

func (f *file) extension() string {
	_, extension := text.SplitExtension(f.path)
	return extension
}

// read has parse read the text of f, and gives its error the file's name.
func (l *loader) read(f *file, parse func(*text.Splitter) error) error {
	raw, err := f.open()
	if err != nil {
		return text.InFile(f.name, err)
	}
	defer raw.Close()
	r, err := text.Decode(l.ctx, raw, &l.unpacked)
	if err == nil {
		err = parse(text.Split(r))
	}
	return text.InFile(f.name, err)
}

// list returns the files of a source in natural order, and a function that frees them.
func (l *loader) list(source string) (files []*file, release func(), err error) {
	release = func() {}
	if source == "-" {
		return []*file{{name: "standard input", path: "stdin", named: true, open: func() (io.ReadCloser, error) { return os.Stdin, nil }}}, release, nil
	}
	info, err := os.Stat(source)
	switch {
	case err != nil:
		return nil, nil, err
	case info.IsDir():
		files, err = l.listFolder(source, "", []fs.FileInfo{info})
	case info.Mode().IsRegular() && isZip(source):
		var archive *zip.ReadCloser
		if archive, err = zip.OpenReader(source); err != nil {
			return nil, nil, fmt.Errorf("the archive is damaged or cut short (%w)", err)
		}
		release = func() { archive.Close() }
		l.unpacked.Earn(info.Size())
		files, err = l.listZip(source, &archive.Reader)
	default:
		return withSiblings(source), release, nil
	}
	if err != nil {
		release()
		return nil, nil, err
	}
	slices.SortFunc(files, func(a, b *file) int { return compareNaturally(a.path, b.path) })
	return files, release, nil
}

func isZip(name string) bool {
	f, err := os.Open(name)
	if err != nil {
		return false
	}
	defer f.Close()
	magic, _ := io.ReadAll(io.LimitReader(f, 4))
	_, extension := text.SplitExtension(name)
	return extension == ".zip" || extension != ".xlsx" && extension != ".ods" && bytes.Equal(magic, []byte("PK\x03\x04"))
}

// listFolder follows links, except those that lead back to a folder above.
func (l *loader) listFolder(folder, within string, above []fs.FileInfo) (files []*file, err error) {
	entries, err := os.ReadDir(folder)
	if err = cmp.Or(err, l.ctx.Err()); err != nil {
		return nil, err
	}
	for _, entry := range entries {
		if isClutter(entry.Name()) {
			continue
		}
		f := fileAt(filepath.Join(folder, entry.Name()))
		f.path, f.named = path.Join(within, entry.Name()), false
		if entry.Type().IsRegular() {
			files = append(files, f)
			continue
		}
		info, err := os.Stat(f.name)
		switch {
		case err != nil:
			return nil, err
		case info.Mode().IsRegular():
			files = append(files, f)
		case info.IsDir() && !slices.ContainsFunc(above, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			inner, err := l.listFolder(f.name, f.path, append(above, info))
			if err != nil {
				return nil, err
			}
			files = append(files, inner...)
		}
	}
	return files, nil
}

func (l *loader) listZip(source string, archive *zip.Reader) (files []*file, err error) {
	archive.RegisterDecompressor(zip.Deflate, func(r io.Reader) io.ReadCloser { return flate.NewReader(r) })
	for _, member := range archive.File {
		name := path.Clean(strings.ReplaceAll(member.Name, `\`, "/"))
		if member.FileInfo().IsDir() || slices.ContainsFunc(strings.Split(name, "/"), isClutter) {
			continue
		}
		// The reader holds each member to the size that it declares.
		if err := l.unpacked.Spend(int64(min(member.UncompressedSize64, 1<<60))); err != nil {
			return nil, err
		}
		if member.Flags&1 != 0 {
			return nil, fmt.Errorf("%s is encrypted: unpack the archive first", name)
		}
		files = append(files, &file{name: filepath.Join(source, name), path: name, open: member.Open})
	}
	return files, nil
}

// withSiblings returns a file, and those beside it that are parts of the same set.
func withSiblings(name string) []*file {
	named := fileAt(name)
	files, stem := []*file{named}, named.stem()
	var belongs func(other *file) bool
	if prefix, ok := tuPrefix(named); ok {
		belongs = func(other *file) bool {
			return strings.HasPrefix(strings.ToLower(other.path), strings.ToLower(prefix)+"_")
		}
	} else if named.extension() == ".json" && (stem == "graphs" || strings.HasSuffix(stem, "_edges")) { // Karate Club
		target := strings.TrimSuffix(strings.TrimSuffix(stem, "graphs"), "edges") + "target"
		belongs = func(other *file) bool { return other.stem() == target && other.extension() == ".csv" }
	} else {
		return files
	}
	entries, _ := os.ReadDir(filepath.Dir(name)) // without siblings, the file stands alone
	for _, entry := range entries {
		if other := fileAt(filepath.Join(filepath.Dir(name), entry.Name())); other.path != named.path && belongs(other) && !isClutter(other.path) {
			other.named = false
			files = append(files, other)
		}
	}
	if _, isTU := tuPrefix(named); isTU && len(findTU(files)) == 0 {
		return files[:1]
	}
	return files
}

// isClutter reports whether a file or folder is one that systems, editors and
// authors leave beside data.
func isClutter(name string) bool {
	name = strings.ToLower(name)
	stem, _, _ := strings.Cut(name, ".")
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
		slices.Contains([]string{"readme", "license", "licence"}, stem) ||
		slices.Contains([]string{"__macosx", "__pycache__", "thumbs.db", "desktop.ini", "10fold_idx"}, name)
}

// compareNaturally orders text with its runs of digits taken as numbers: g2 before g10.
func compareNaturally(a, b string) int {
	digits := func(s string) string { return s[:len(s)-len(strings.TrimLeft(s, "0123456789"))] }
	for x, y := a, b; x != "" && y != ""; {
		if x[0]-'0' > 9 || y[0]-'0' > 9 {
			if x[0] != y[0] {
				return cmp.Compare(x[0], y[0])
			}
			x, y = x[1:], y[1:]
		} else {
			m, n := digits(x), digits(y)
			x, y = x[len(m):], y[len(n):]
			m, n = strings.TrimLeft(m, "0"), strings.TrimLeft(n, "0")
			if order := cmp.Or(cmp.Compare(len(m), len(n)), strings.Compare(m, n)); order != 0 {
				return order
			}
		}
		if (x == "") != (y == "") {
			return cmp.Compare(len(x), len(y))
		}
	}
	return strings.Compare(a, b)
}
