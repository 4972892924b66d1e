package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestAFailureLeavesTheOldFileAndNoDraft(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "f")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("failure")
	errFile := Write(path, func(w io.Writer) error {
		w.Write(make([]byte, 1<<20))
		return failure
	})
	errFolder := WriteDir(filepath.Join(folder, "new"), nil, func(string) error { return failure })
	content, _ := os.ReadFile(path)
	entries, _ := os.ReadDir(folder)
	if errFile != failure || errFolder != failure || string(content) != "old" || len(entries) != 1 {
		t.Errorf("got %v and %v, %d bytes, and the entries %v", errFile, errFolder, len(content), entries)
	}
}

func TestALinkAndItsTargetsPermissionsStay(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	if err := errors.Join(os.WriteFile(target, nil, 0o600), os.Symlink(target, link)); err != nil {
		t.Skip(err)
	}
	if err := WriteBytes(link, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(target); err != nil || info.Size() != 3 || info.Mode().Perm() != 0o600 {
		t.Errorf("got %v, %v", info, err)
	}
}

func TestAFileThatIsFlushedOnTheWayIsWhole(t *testing.T) {
	const pieces = 70
	path, piece := filepath.Join(t.TempDir(), "long"), make([]byte, 1<<20)
	err := Write(path, func(w io.Writer) (err error) {
		for i := 0; i < pieces && err == nil; i++ {
			_, err = w.Write(piece)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	if info, err := os.Stat(path); err != nil || info.Size() != pieces<<20 {
		t.Errorf("got %v, %v", info, err)
	}
}
