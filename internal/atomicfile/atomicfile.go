// Package atomicfile writes files and folders that appear whole or not at all.
//
// It does for streams on every platform what renameio does on Unix alone: write
// beside the destination, flush, and rename.
package atomicfile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// Write replaces the file at path with what write produces. If write fails, the
// path is left as it was. The writer is buffered. A link is followed, an
// existing file keeps its permissions, and a device or pipe is written in place.
func Write(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	switch {
	case err != nil:
	case old.IsDir():
		return fmt.Errorf("cannot write %s: it is a folder", path)
	case !old.Mode().IsRegular():
		device, err := os.OpenFile(path, os.O_WRONLY, 0)
		if err != nil {
			return failure(path, err)
		}
		return errors.Join(buffered(device, write), device.Close())
	default:
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	draft, err := os.OpenFile(draftIn(filepath.Dir(path)), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return failure(path, err)
	}
	defer os.Remove(draft.Name())
	defer draft.Close()
	if old != nil {
		if err := draft.Chmod(old.Mode().Perm()); err != nil {
			return failure(path, err)
		}
	}
	out := &flusher{file: draft}
	defer out.wait()
	if err := buffered(out, write); err != nil {
		if e, ok := errors.AsType[*fs.PathError](err); ok && e.Path == draft.Name() {
			return failure(path, err)
		}
		return err
	}
	if err := out.finish(); err != nil {
		return failure(path, err)
	}
	return failure(path, os.Rename(draft.Name(), path))
}

// WriteBytes replaces the file at path with data, as [Write] does.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Create writes a new file in the draft folder of [WriteDir], through a buffer.
func Create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(buffered(file, write), file.Close())
}

// WriteDir has fill write into an empty draft folder, whose entries then move
// to the folder at path. If fill fails, nothing changes.
//
// A new folder appears in one step. In one that exists, entries of the same
// names are replaced, those that stale accepts (if it is not nil) are removed,
// and all others stay.
func WriteDir(path string, stale func(name string) bool, fill func(draft string) error) error {
	path = filepath.Clean(path)
	old, err := os.ReadDir(path)
	exists, parent := err == nil, path
	if !exists {
		if !errors.Is(err, fs.ErrNotExist) {
			return failure(path, err)
		}
		parent = filepath.Dir(path)
	}
	draft := draftIn(parent)
	if err := os.MkdirAll(draft, 0o777); err != nil {
		return failure(path, err)
	}
	defer os.RemoveAll(draft)
	if err := fill(draft); err != nil {
		return err
	}
	if !exists {
		return failure(path, os.Rename(draft, path))
	}
	return failure(path, merge(draft, path, old, stale))
}

// merge moves the draft's entries into path. All that they supersede is moved
// out first, so that old and new never stand side by side, and a failure is undone.
func merge(draft, path string, old []fs.DirEntry, stale func(string) bool) error {
	fresh, err := os.ReadDir(draft)
	if err != nil {
		return err
	}
	aside := draftIn(draft)
	if err := os.Mkdir(aside, 0o777); err != nil {
		return err
	}
	var moves [][2]string
	for _, entry := range old {
		name := entry.Name()
		replacement, err := os.Lstat(filepath.Join(draft, name))
		if err == nil && entry.IsDir() && !replacement.IsDir() {
			return fmt.Errorf("%s is a folder", name)
		}
		if err == nil || stale != nil && stale(name) {
			moves = append(moves, [2]string{filepath.Join(path, name), filepath.Join(aside, name)})
		}
	}
	for _, entry := range fresh {
		moves = append(moves, [2]string{filepath.Join(draft, entry.Name()), filepath.Join(path, entry.Name())})
	}
	for i, move := range moves {
		if err := os.Rename(move[0], move[1]); err != nil {
			for i--; i >= 0; i-- {
				err = errors.Join(err, os.Rename(moves[i][1], moves[i][0]))
			}
			return err
		}
	}
	return nil
}

func draftIn(folder string) string {
	return filepath.Join(folder, draftPrefix+rand.Text()[:12]+draftSuffix)
}

func buffered(file io.Writer, write func(io.Writer) error) error {
	w := bufio.NewWriterSize(file, 64<<10)
	if err := write(w); err != nil {
		return err
	}
	return w.Flush()
}

// failure names the user's path in place of the draft's.
func failure(path string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot write %s: %w", path, err)
}
