package dataset

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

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
