package dataset

import (
	"encoding/json"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/atomicfile"
)

// A folderLayout is the files that a format puts in a folder.
type folderLayout struct {
	files []File

	// siblings names other files that would be read with the set, or pass for part of it.
	siblings []string
}

// A receipt gives the checksum of each file of one output. It lies hidden beside
// them, since nothing in a file's name or content tells it from a user's own.
type receipt map[string]uint32

func (layout folderLayout) receiptName() string { return ".heatprint-" + layout.files[0].Name + ".crc" }

// write writes the files and extras, in place of any earlier output of the same kind.
func (layout folderLayout) write(folder string, extras []File) error {
	earlier := layout.readReceipt(folder)
	if slices.ContainsFunc(extras, func(f File) bool { _, listed := earlier[f.Name]; return !listed }) {
		earlier = nil // another kind: summaries must not replace their originals
	}
	files := slices.Concat(layout.files, extras)
	if err := layout.checkReplaces(folder, files, earlier); err != nil {
		return err
	}
	stale := func(name string) bool { _, listed := earlier[name]; return listed }
	return atomicfile.WriteDir(folder, stale, func(draft string) error {
		written := receipt{}
		for _, f := range files {
			sum := crc32.NewIEEE()
			err := atomicfile.Create(filepath.Join(draft, f.Name), func(w io.Writer) error { return f.Write(io.MultiWriter(w, sum)) })
			if err != nil {
				return err
			}
			written[f.Name] = sum.Sum32()
		}
		return atomicfile.Create(filepath.Join(draft, layout.receiptName()), func(w io.Writer) error { return json.NewEncoder(w).Encode(written) })
	})
}

// readReceipt returns nil if the folder has no sound receipt for this layout.
func (layout folderLayout) readReceipt(folder string) (r receipt) {
	stored, err := os.ReadFile(filepath.Join(folder, layout.receiptName()))
	if err != nil || json.Unmarshal(stored, &r) != nil {
		return nil
	}
	return r
}

// checkReplaces makes sure that each file in the way is just as the earlier output left it.
func (layout folderLayout) checkReplaces(folder string, files []File, earlier receipt) error {
	inTheWay := map[string]bool{}
	for _, f := range files {
		inTheWay[strings.ToLower(f.Name)] = true
	}
	for _, name := range layout.siblings {
		inTheWay[strings.ToLower(name)], inTheWay[strings.ToLower(name)+".gz"] = true, true
	}
	entries, _ := os.ReadDir(folder) // writing reports any fault
	for _, entry := range entries {
		name := entry.Name()
		switch sum, listed := earlier[name]; {
		case listed && !hasChecksum(filepath.Join(folder, name), sum):
			return fmt.Errorf("cannot write to %s: it holds %s, which has been changed since it was written; remove it, or write to another folder", folder, name)
		case !listed && inTheWay[strings.ToLower(name)]:
			return fmt.Errorf("cannot write to %s: it holds %s, which is not from an earlier output of this kind; write to another folder", folder, name)
		}
	}
	return nil
}

func hasChecksum(path string, want uint32) bool {
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	sum := crc32.NewIEEE()
	_, err = io.Copy(sum, f)
	return err == nil && sum.Sum32() == want
}
