package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
)

const draftPrefix, draftSuffix = ".heatprint-", ".tmp"

// RemoveDrafts removes the draft files that killed processes left in a folder.
// A write that is under way there fails. Drafts do no harm, so errors are ignored.
func RemoveDrafts(folder string) {
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		if name := entry.Name(); entry.Type().IsRegular() && strings.HasPrefix(name, draftPrefix) && strings.HasSuffix(name, draftSuffix) {
			_ = os.Remove(filepath.Join(folder, name))
		}
	}
}
