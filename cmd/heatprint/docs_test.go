package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
)

var (
	commandBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```")
	studyBlock   = regexp.MustCompile("(?ms)^```toml\n(.*?)^```")
	localLink    = regexp.MustCompile(`\]\(([^):#]+)[)#]`)
)

// TestManual runs each page's sh blocks in order, in a folder that holds its
// first toml block as study.toml, and follows the page's links.
func TestManual(t *testing.T) {
	if _, err := exec.LookPath("bash"); err != nil || testing.Short() {
		t.Skip("skipping the manual's commands: -short, or no bash")
	}
	pages, err := filepath.Glob("../../docs/*.md")
	if err != nil || len(pages) == 0 {
		t.Fatal("no pages", err)
	}
	for _, page := range append(pages, "../../README.md") {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			text, err := os.ReadFile(page)
			if err != nil {
				t.Fatal(err)
			}
			for _, link := range localLink.FindAllSubmatch(text, -1) {
				if _, err := os.Stat(filepath.Join(filepath.Dir(page), string(link[1]))); err != nil {
					t.Error(err)
				}
			}
			folder := t.TempDir()
			if study := studyBlock.FindSubmatch(text); study != nil {
				if err := os.WriteFile(filepath.Join(folder, "study.toml"), study[1], 0o600); err != nil {
					t.Fatal(err)
				}
			}
			for _, block := range commandBlock.FindAllSubmatch(text, -1) {
				command := exec.CommandContext(t.Context(), "bash", "-eo", "pipefail", "-c", string(block[1]))
				command.Dir, command.Env = folder, append(os.Environ(), "HEATPRINT_MIRROR="+noMirror)
				if output, err := command.CombinedOutput(); err != nil {
					t.Fatalf("%s%v\n%s", block[1], err, output)
				}
			}
		})
	}
}
