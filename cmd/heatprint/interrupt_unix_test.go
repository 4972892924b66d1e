//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"
)

func TestInterruptStopsCleanly(t *testing.T) {
	// Opening a pipe waits for its reader, so the signal cannot come before the program is ready.
	pipe := filepath.Join(t.TempDir(), "folds.json")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	var out, messages bytes.Buffer
	command := exec.CommandContext(t.Context(), "heatprint", "compare", "demo", "--repeats", "1000", "--splits", pipe)
	command.Stdout, command.Stderr = &out, &messages
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(pipe, []byte(`[{"test": [0, 1, 2]}]`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := command.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	err := command.Wait()
	if command.ProcessState.ExitCode() != 130 || out.Len() > 0 || messages.String() != "heatprint: interrupted\n" {
		t.Errorf("ended with %v, output %q and messages %q", err, &out, &messages)
	}
}
