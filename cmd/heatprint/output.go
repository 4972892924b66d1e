package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/text"
)

// isFile reports whether the path of an output is not standard output.
func isFile(path string) bool { return path != "" && path != "-" }

// writeOutput writes a file, gzipped if its name says so, or standard output.
func writeOutput(console *cli.Console, path string, write func(io.Writer) error) error {
	if !isFile(path) {
		return write(console.Out())
	}
	return atomicfile.Write(path, text.Compressed(path, write))
}

// sameFile reports whether one output would replace the other.
func sameFile(a, b string) bool { return isFile(a) && isFile(b) && resolved(a) == resolved(b) }

// resolved spells a path in one way, as far as it exists.
func resolved(path string) string {
	path, _ = filepath.Abs(path)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	if folder, err := filepath.EvalSymlinks(filepath.Dir(path)); err == nil {
		return filepath.Join(folder, filepath.Base(path))
	}
	return path
}

// checkFolderOf makes sure that the folder of an output exists.
func checkFolderOf(path string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	return nil
}
