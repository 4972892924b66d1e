package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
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
