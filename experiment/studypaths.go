package experiment

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

const demoName = "demo"

// locate returns the whole path of a file that the study names.
func (s *Study) locate(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.folder, path)
}

// locateData returns what to load for a data set: its whole path, or a bare
// name if no file has it, neither beside the study nor in the working folder.
func (s *Study) locateData(name written) (string, error) {
	path := s.locate(name.text)
	_, err := os.Stat(path)
	switch {
	case name.text == "":
		return "", text.Errorf(name.line, "a data set's path is empty")
	case name.text == demoName, err != nil && !strings.ContainsAny(name.text, `./\`) && name.text != "-" && !exists(name.text):
		return name.text, nil
	case err != nil:
		return "", s.missing(name)
	}
	return path, nil
}

func (s *Study) missing(path written) error {
	whole := s.locate(path.text)
	return text.Errorf(path.line, "there is no file %q%s", whole, cmp.Or(nearestFile(whole), "; paths are relative to the study's file"))
}

// unknown returns the error for a bare name that no data set turned out to have.
func (s *Study) unknown(name written, cause error) error {
	return text.InFile(s.path, text.Errorf(name.line, "%v%s", cause, cmp.Or(didYouMean(name.text, []string{demoName}), nearestFile(s.locate(name.text)))))
}

func nearestFile(path string) string {
	entries, _ := os.ReadDir(filepath.Dir(path))
	var names []string
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return didYouMean(filepath.Base(path), names)
}
