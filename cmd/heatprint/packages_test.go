package main

import (
	"bytes"
	"encoding/json"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/internal/graphtest"
)

const module = "github.com/heatprint/heatprint/"

// layers lists the top folders. Each imports only from rows above its own.
var layers = [][]string{
	{"internal"},
	{"graph"},
	{"dataset", "spectrum"},
	{"summarize", "features"},
	{"classify"},
	{"cv"},
	{"experiment"},
	{"report", "cluster"},
	{"cmd", "tools"},
}

func TestImportsFollowTheLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	folderOf := func(path string) string { return strings.Split(strings.TrimPrefix(path, module), "/")[0] }
	layerOf := func(folder string) int {
		return slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, folder) })
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := folderOf(paths[0])
		if paths[0] == module+"internal/graphtest" { // which only tests import
			continue
		}
		if layerOf(from) < 0 {
			t.Errorf("%s is in no layer", paths[0])
		}
		for _, path := range paths[1:] {
			to := folderOf(path)
			if !strings.HasPrefix(path, module) || to == from {
				continue
			}
			knowsGraphs := (from == "classify" || from == "cv") && to != "internal" && to != "classify"
			if layerOf(to) >= layerOf(from) || knowsGraphs {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}

func TestPublicPackagesHaveDocsAndExamples(t *testing.T) {
	listing, err := exec.Command("go", "list", "-json=ImportPath,Name,Doc,Dir,XTestGoFiles", module+"...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var p struct {
			ImportPath, Name, Doc, Dir string
			XTestGoFiles               []string
		}
		if err := decoder.Decode(&p); err != nil {
			t.Fatal(err)
		}
		if p.Doc == "" {
			t.Errorf("%s has no doc comment", p.ImportPath)
		}
		hasExample := func(file string) bool { return strings.Contains(graphtest.Read(t, p.Dir, file), "\nfunc Example") }
		if p.Name != "main" && !strings.Contains(p.ImportPath, "/internal/") && !slices.ContainsFunc(p.XTestGoFiles, hasExample) {
			t.Errorf("%s has no example", p.ImportPath)
		}
	}
}
