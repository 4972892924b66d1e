package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/heatprint/heatprint/cmd/internal/cli"
	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// isFile reports whether the path of an output is not standard output.
func isFile(path string) bool { return path != "" && path != "-" }

// writeOutput writes a file, gzipped if its name says so, or standard output.
func writeOutput(console *cli.Console, path string, write func(io.Writer) error) error {
	if !isFile(path) {
		return write(console.Out())
	}
	return writeFile(path, write)
}

// writeFile writes a file, gzipped if its name says so.
func writeFile(path string, write func(io.Writer) error) error {
	return atomicfile.Write(path, text.Compressed(path, write))
}

// writeKeyed writes a table of graph ids and one more column.
func writeKeyed(path, column string, ids, values []string) error {
	return writeFile(path, func(w io.Writer) error { return table.WriteKeyed(w, table.SeparatorOf(path), column, ids, values) })
}

// sideFileFlag adds a flag for a second output, which cannot share standard output with the first.
func sideFileFlag(command *cobra.Command, name, usage string) *string {
	path := new(string)
	command.Flags().Func(name, usage, func(given string) error {
		if *path = given; !isFile(given) {
			return errors.New("name a file")
		}
		return nil
	})
	return path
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
