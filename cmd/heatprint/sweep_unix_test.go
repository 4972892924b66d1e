//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/heatprint/heatprint/internal/graphtest"
	"github.com/heatprint/heatprint/internal/seed"
)

func smallCells(t *testing.T) (study, want string) {
	study = graphtest.Study(t, `datasets = ["tiny.csv", "other.csv"]
method = ["none", "sdsumm", "random"]
ratio = [0.4, 0.5, 0.6, 0.7]
features = ["heat", "moments", "wl"]
seed = [0, 1, 2, 3, 4, 5, 6, 7]
folds = 2
kernel = "linear"
c = 100
depth = 1
`)
	return study, finish(t, study, t.TempDir())
}

// finish runs a sweep to its end, and returns its tables.
func finish(t *testing.T, study, dir string) string {
	t.Helper()
	if out, err := exec.CommandContext(t.Context(), "heatprint", "sweep", study, "-o", dir).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return graphtest.Read(t, dir, "results.csv") + graphtest.Read(t, dir, "folds.csv")
}

func finished(dir string) map[string]time.Time {
	cells := map[string]time.Time{}
	paths, _ := filepath.Glob(filepath.Join(dir, "cells", "*.json"))
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			cells[path] = info.ModTime()
		}
	}
	return cells
}

func TestASweepKilledAtRandomResumesToTheSameBytes(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping twenty processes: -short")
	}
	study, want := smallCells(t)
	dir, rng, kept := t.TempDir(), seed.Rand(1), map[string]time.Time{}
	for kills := 0; kills < 20; {
		command := exec.CommandContext(t.Context(), "heatprint", "sweep", study, "-o", dir, "-j", fmt.Sprint(1+kills%2))
		if err := command.Start(); err != nil {
			t.Fatal(err)
		}
		ended := make(chan error, 1)
		go func() { ended <- command.Wait() }()

		// Every third kill falls in the start-up, and the others among the cells.
		goal, delay := len(kept)+1+rng.IntN(12), rng.IntN(1000)
		if kills%3 == 0 {
			goal, delay = 0, 40*delay
		}
		for len(ended) == 0 && len(finished(dir)) < goal {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(time.Duration(delay) * time.Microsecond)
		_ = command.Process.Kill()
		err := <-ended

		now := finished(dir)
		for path, written := range kept {
			if !now[path].Equal(written) {
				t.Fatalf("%s was lost or written again", path)
			}
		}
		switch kept = now; {
		case err == nil: // it finished first, which on a busy machine can happen
			if finish(t, study, dir) != want {
				t.Fatal("the tables differ")
			}
			dir, kept = t.TempDir(), nil
		case command.ProcessState.Exited():
			t.Fatalf("the sweep failed: %v", err)
		default:
			kills++
		}
	}
	t.Logf("%d of 432 cells were finished at the last kill", len(kept))
	if got := finish(t, study, dir); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if drafts, _ := filepath.Glob(filepath.Join(dir, "cells", ".*")); drafts != nil {
		t.Errorf("left behind: %v", drafts)
	}
}

func TestASweepThatCannotWriteStopsAndResumes(t *testing.T) {
	study, dir := graphtest.Study(t, "datasets = 'tiny.csv'\nfolds = 2\nc = [1, [0.01, 0.1, 1, 10, 100, 1000]]\nkernel = ['linear', 'rbf']"), t.TempDir()
	// A limit on the size of files stands for a full disk: only the small cells fit.
	out, err := exec.CommandContext(t.Context(), "bash", "-c", `ulimit -f 4; heatprint sweep "$0" -o "$1" -j 1`, study, dir).CombinedOutput()
	if table := graphtest.Read(t, dir, "results.csv"); err == nil || !strings.Contains(string(out), "cannot write") ||
		!strings.Contains(table, ",done,") || !strings.Contains(table, ",pending,") || strings.Contains(table, ",failed,") {
		t.Fatalf("ended with %v:\n%s\n%s", err, out, table)
	}
	if got, want := finish(t, study, dir), finish(t, study, t.TempDir()); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestTemporalIsNotLinked(t *testing.T) {
	out, err := exec.CommandContext(t.Context(), "go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(out), "heatprint/experiment") {
		t.Fatalf("%v\n%s", err, out)
	}
	if strings.Contains(string(out), "go.temporal.io") || strings.Contains(string(out), "grpc") {
		t.Error("heatprint imports Temporal's SDK")
	}
}
