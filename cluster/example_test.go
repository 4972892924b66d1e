package cluster_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/testsuite"

	"github.com/heatprint/heatprint/cluster"
	"github.com/heatprint/heatprint/experiment"
)

// This runs a server, a worker and a sweep in one place, and needs temporal on
// the PATH. In a real cluster each machine gets its client from [client.Dial].
func Example() {
	ctx, stop := context.WithCancel(context.Background())
	server, err := testsuite.StartDevServer(ctx, testsuite.DevServerOptions{
		ExistingPath: "temporal", Stdout: io.Discard, Stderr: io.Discard,
		ClientOptions: &client.Options{Logger: slog.New(slog.DiscardHandler)},
	})
	if err != nil {
		log.Fatal(err)
	}
	defer server.Stop()
	defer stop()
	machines := cluster.Cluster{Client: server.Client()}
	go machines.Work(ctx, 1)

	dir, err := os.MkdirTemp("", "sweep")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(dir)
	path := filepath.Join(dir, "study.toml")
	if err := os.WriteFile(path, []byte("datasets = 'demo'\nfolds = 2\nseed = [0, 1]"), 0o666); err != nil {
		log.Fatal(err)
	}
	study, err := experiment.ReadStudy(ctx, path)
	if err != nil {
		log.Fatal(err)
	}
	results, err := study.Sweep(ctx, dir, experiment.SweepOptions{Delegate: machines.Run})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results.Ran, "cells ran")
}

// An example cannot skip, so this runs it where it can run.
func TestExample(t *testing.T) {
	if _, err := exec.LookPath("temporal"); os.Getenv("HEATPRINT_REQUIRE_TEMPORAL") == "" && (err != nil || testing.Short()) {
		t.Skip("skipping the example, which needs temporal on the PATH")
	}
	output, err := os.Create(filepath.Join(t.TempDir(), "output"))
	if err != nil {
		t.Fatal(err)
	}
	defer output.Close()
	stdout := os.Stdout
	os.Stdout = output
	Example()
	os.Stdout = stdout
	if got, err := os.ReadFile(output.Name()); string(got) != "2 cells ran\n" {
		t.Errorf("got %q, %v", got, err)
	}
}
