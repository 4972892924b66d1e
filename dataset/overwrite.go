package dataset

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// CheckOutput returns an error if writing a file or folder at output would replace
// a file that [Load] reads for source, or would add to what it reads.
func CheckOutput(ctx context.Context, source string, options Options, output string) error {
	if output == "" || output == "-" {
		return nil
	}
	written, err := os.Stat(output)
	if err == nil && !written.IsDir() && !written.Mode().IsRegular() {
		return nil // a device or pipe
	}
	inputs, isTU := (&loader{ctx: ctx, Options: options}).inputs(source)
	for _, input := range inputs {
		if written != nil && samePath(input.name, output) {
			return fmt.Errorf("%s is also the input: write to another path", output)
		}
		if written != nil && written.IsDir() && mayBeWritten(input) && samePath(filepath.Dir(input.name), output) {
			return fmt.Errorf("%s holds the input %s, which could be replaced: write to another folder", output, filepath.Base(input.name))
		}
	}
	_, known := formatOf(output)
	_, extension := text.SplitExtension(output)
	if (known && !isTU || extension == "") && isReadWith(source, output) {
		return fmt.Errorf("%s is inside the input, and would be read with it from then on: write to another path", output)
	}
	return nil
}

// inputs lists source and the files that are read for it, as far as it is sound.
func (l *loader) inputs(source string) (inputs []*file, isTU bool) {
	inputs = []*file{fileAt(source), fileAt(l.Labels), fileAt(l.Nodes)}
	if files, release, err := l.list(source); err == nil {
		defer release()
		set, _ := l.sort(files) // loading reports any fault
		inputs = append(append(inputs, set.labels, set.nodes), set.graphs...)
		if isTU = set.tu != nil; isTU {
			for _, part := range tuParts {
				inputs = append(inputs, set.tu.parts[part])
			}
		}
	}
	return slices.DeleteFunc(inputs, func(f *file) bool { return f == nil }), isTU
}

// mayBeWritten reports whether f has a name that [Write] gives to files in a folder.
func mayBeWritten(f *file) bool {
	return f.extension() == ".jsonl" || f.extension() == ".csv" && (f.stem() == "edges" || f.stem() == "nodes") ||
		slices.ContainsFunc(tuParts, func(part string) bool { _, ok := cutPart(f, part); return ok })
}

// isReadWith reports whether listing folder would reach path.
func isReadWith(folder, path string) bool {
	path, err := filepath.Abs(path)
	for ; err == nil && path != filepath.Dir(path) && !isClutter(filepath.Base(path)); path = filepath.Dir(path) {
		if samePath(folder, filepath.Dir(path)) {
			return true
		}
	}
	return false
}

func samePath(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// A folderLayout is the files that a format puts in a folder.
type folderLayout struct {
	files []File

	// always holds the names of the files that every such output has, and how each starts.
	always map[string]string

	// stale, if not nil, tells which other files of an earlier set must go, so
	// that they are not read with this one.
	stale func(name string) bool

	// foreign lists files that would pass for part of the set, and are never written.
	foreign []string
}

// checkReplaces makes sure that whatever would be replaced in a folder is an earlier output of this kind.
func (layout folderLayout) checkReplaces(folder string) error {
	earlier := true
	for name, start := range layout.always {
		earlier = earlier && startsWith(filepath.Join(folder, name), start)
	}
	entries, _ := os.ReadDir(folder) // writing reports any fault
	for _, entry := range entries {
		name := entry.Name()
		replaced := layout.stale != nil && layout.stale(name) ||
			slices.ContainsFunc(layout.files, func(f File) bool { return strings.EqualFold(f.Name, name) })
		if replaced && !earlier || slices.Contains(layout.foreign, strings.TrimSuffix(name, ".gz")) {
			return fmt.Errorf("cannot write to %s: it holds %s, which is not from an earlier output of this kind; write to another folder", folder, name)
		}
	}
	return nil
}

func startsWith(path, start string) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	first, _ := bufio.NewReader(f).Peek(len(start))
	return string(first) == start
}
