package dataset

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/flate"

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// WriteOptions say how to write a data set.
type WriteOptions struct {
	// Format overrides the path's extension. A folder or zip is TU by default.
	Format Format

	// Extras are further files for a folder or zip, which appear together with the set.
	Extras []File
}

// A File is a file to be written in a folder or zip.
type File struct {
	Name  string // without a folder
	Write func(io.Writer) error
}

// A writer writes one data set.
type writer struct {
	ctx context.Context
	*Dataset
	contents
	notices []string
}

// WritableFormats lists the formats that [Write] writes.
func WritableFormats() []Format { return []Format{TU, EdgeTable, EdgeList, GraphML, JSONLines} }

// Write writes a set to a file, whose extension gives the format and may end in
// .gz; to a zip; or, for any other path, to a folder. The output appears whole
// or not at all. In a folder that exists, only an unchanged earlier output of the
// same kind is replaced, which a hidden file of checksums tells; any other file
// in the way is an error.
//
// [Load] reads back all that was written, summaries included. The notices say
// what the format could not hold.
func Write(ctx context.Context, path string, d *Dataset, options WriteOptions) (notices []string, err error) {
	format, isFile := formatOf(path)
	_, extension := text.SplitExtension(path)
	info, err := os.Stat(path)
	if err == nil && info.IsDir() || strings.HasSuffix(filepath.ToSlash(path), "/") {
		isFile, extension = false, ""
	} else if err == nil && !info.Mode().IsRegular() || (options.Format == JSONLines || options.Format == EdgeList) && extension != ".zip" {
		isFile = true
	}
	if options.Format != "" || !isFile {
		format = options.Format
	}
	if foreign := []string{".parquet", ".npy", ".xlsx", ".pkl", ".pt", ".net", ".tar", ".tgz"}; !isFile && (slices.Contains(foreign, extension) || text.Gzipped(path)) {
		return nil, fmt.Errorf("cannot write %s: graphs go to .csv, .tsv, .graphml, .jsonl, .edges, .zip or a folder", path)
	}
	if isFile && (format == TU || options.Extras != nil) {
		return nil, fmt.Errorf("cannot write %s: this output is several files, so name a folder or a .zip", path)
	}
	if isFile {
		err = atomicfile.Write(path, text.Compressed(path, func(out io.Writer) error {
			notices, err = encode(ctx, out, d, format, table.SeparatorOf(path))
			return err
		}))
		return notices, err
	}
	w, err := newWriter(ctx, d)
	if err != nil {
		return nil, err
	}
	layout, err := w.layout(format, path)
	if err != nil {
		return nil, err
	}
	if extension == ".zip" {
		return w.notices, atomicfile.Write(path, func(out io.Writer) error {
			return writeZip(out, w.fileName(), slices.Concat(layout.files, options.Extras))
		})
	}
	return w.notices, layout.write(path, options.Extras)
}

// Encode writes a set as one stream, in any of [WritableFormats] but TU. The
// notices say what the format could not hold.
func Encode(ctx context.Context, out io.Writer, d *Dataset, format Format) (notices []string, err error) {
	return encode(ctx, out, d, format, ',')
}

func encode(ctx context.Context, out io.Writer, d *Dataset, format Format, separator byte) ([]string, error) {
	w, err := newWriter(ctx, d)
	if err != nil {
		return nil, err
	}
	switch format {
	case EdgeTable:
		w.lose("one table of edges", w.lostWithoutNodes(), "write to a folder or zip, with --to edges, for a table of nodes too")
		err = w.writeEdgeTable(out, separator, true)
	case EdgeList:
		err = w.writeEdgeList(out)
	case GraphML:
		if len(d.Graphs) > 1 {
			w.notices = append(w.notices, "NetworkX and Gephi read only the first graph of a GraphML file; write to a folder, with --to graphml, for one file a graph")
		}
		err = w.writeGraphML(out, 0, len(d.Graphs))
	case JSONLines:
		err = w.writeJSONLines(out)
	default:
		err = unwritable(format)
	}
	return w.notices, err
}

func unwritable(format Format) error {
	if format == TU {
		return errors.New("the TU format is several files, so it needs a folder or a .zip")
	}
	return fmt.Errorf("the format %q cannot be written: choose from %v", format, WritableFormats())
}

func newWriter(ctx context.Context, d *Dataset) (*writer, error) {
	d, err := d.Checked()
	if err != nil {
		return nil, err
	}
	seen := make(map[string]bool, len(d.IDs))
	for i, id := range d.IDs {
		if seen[id] || d.Graphs[i].NumAttributes() != d.Graphs[0].NumAttributes() {
			return nil, fmt.Errorf("cannot write graph %s: it has the id of another, or not as many attributes as the first", text.Quote(id))
		}
		seen[id] = true
	}
	return &writer{ctx: ctx, Dataset: d, contents: contentsOf(d.Graphs)}, nil
}

// layout returns the files of a folder or zip.
func (w *writer) layout(format Format, path string) (layout folderLayout, err error) {
	switch format {
	case TU, "":
		layout = w.tuLayout()
	case EdgeTable:
		layout.files = []File{
			{"edges.csv", func(out io.Writer) error { return w.writeEdgeTable(out, ',', false) }},
			{"nodes.csv", func(out io.Writer) error { return w.writeNodeTable(out, false) }},
		}
	case GraphML:
		if entries, _ := os.ReadDir(path); slices.ContainsFunc(entries, func(e os.DirEntry) bool { return !isClutter(e.Name()) }) {
			return layout, fmt.Errorf("cannot write one file a graph to %s: it is not empty, so other files would be read with the set", path)
		}
		layout.files = w.graphMLFiles()
	case JSONLines:
		layout.files = []File{{w.fileName() + ".jsonl", w.writeJSONLines}}
	case EdgeList:
		err = fmt.Errorf("cannot write %s: an edge list is one file", path)
	default:
		err = unwritable(format)
	}
	return layout, err
}

// fileName returns the set's name in a form that any file system takes.
func (w *writer) fileName() string {
	name := strings.Map(func(r rune) rune {
		if r < ' ' || strings.ContainsRune(`/\:*?"<>|`, r) {
			return '_'
		}
		return r
	}, w.Name)
	if name == "" || isClutter(name) {
		return "graphs"
	}
	return name
}

func writeZip(out io.Writer, folder string, files []File) error {
	archive := zip.NewWriter(out)
	archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) { return flate.NewWriter(w, flate.DefaultCompression) })
	epoch := time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC) // the same set gives the same bytes
	for _, f := range files {
		member, err := archive.CreateHeader(&zip.FileHeader{Name: folder + "/" + f.Name, Method: zip.Deflate, Modified: epoch})
		if err == nil {
			err = f.Write(member)
		}
		if err != nil {
			return err
		}
	}
	return archive.Close()
}

func (w *writer) label(i int) string {
	if w.Labels == nil {
		return ""
	}
	return w.Labels[i]
}

// lose tells the user what a format leaves out, if anything.
func (w *writer) lose(format string, lost []string, remedy string) {
	if len(lost) > 0 {
		w.notices = append(w.notices, fmt.Sprintf("%s cannot hold the %s; %s", format, strings.Join(lost, ", "), remedy))
	}
}
