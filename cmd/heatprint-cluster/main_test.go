//go:build unix

package main

import (
	"bytes"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/graphtest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"heatprint-cluster": main})
}

// A process runs until it is killed, or its test ends.
type process struct {
	*exec.Cmd
	ended chan struct{}

	mu     sync.Mutex
	output bytes.Buffer
}

func start(t *testing.T, name string, args ...string) *process {
	p := &process{Cmd: exec.CommandContext(t.Context(), name, args...), ended: make(chan struct{})}
	p.Stdout, p.Stderr = p, p
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	go func() {
		_ = p.Wait() // tests read ProcessState
		close(p.ended)
	}()
	t.Cleanup(func() { <-p.ended })
	return p
}

func (p *process) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.output.Write(b)
}

func (p *process) said(text string) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return bytes.Contains(p.output.Bytes(), []byte(text))
}

func (p *process) expect(t *testing.T, status int, text string) {
	t.Helper()
	if <-p.ended; p.ProcessState.ExitCode() != status || !p.said(text) {
		t.Fatalf("%v ended with %v; want status %d and %q in\n%s", p.Args, p.ProcessState, status, text, &p.output)
	}
}

func await(t *testing.T, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(2 * time.Minute); !happened(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// pointAtFreePort makes the test's programs ignore the user's own Temporal settings.
func pointAtFreePort(t *testing.T) (port string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "TEMPORAL_") {
			t.Setenv(name, "") // restores it afterwards
			os.Unsetenv(name)
		}
	}
	t.Setenv("TEMPORAL_CONFIG_FILE", filepath.Join(t.TempDir(), "none.toml"))
	t.Setenv("TEMPORAL_ADDRESS", listener.Addr().String())
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func startServer(t *testing.T) {
	if testing.Short() {
		t.Skip("skipping the test on a real Temporal server: -short")
	}
	if _, err := exec.LookPath("temporal"); err != nil {
		if os.Getenv("HEATPRINT_REQUIRE_TEMPORAL") != "" {
			t.Fatal(err)
		}
		t.Skip("skipping the test on a real Temporal server: there is no temporal on the PATH; see docs/cluster.md")
	}
	server := start(t, "temporal", "server", "start-dev", "--headless", "--ip", "127.0.0.1", "--port", pointAtFreePort(t), "--log-level", "error")
	await(t, "the server", func() bool { return server.said("Server:") })
}

// sameAsLocal compares the tables in dir with those of a sweep in this process.
func sameAsLocal(t *testing.T, study, dir string) {
	t.Helper()
	s, err := experiment.ReadStudy(t.Context(), study)
	if err != nil {
		t.Fatal(err)
	}
	local := t.TempDir()
	if _, err := s.Sweep(t.Context(), local, experiment.SweepOptions{}); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"results.csv", "folds.csv"} {
		if graphtest.Read(t, dir, name) != graphtest.Read(t, local, name) {
			t.Errorf("%s differs from that of a local sweep", name)
		}
	}
}

func seeds(count int) string {
	list := "seed = ["
	for i := range count {
		list += fmt.Sprintf("%d,", i)
	}
	return list + "]\n"
}

func TestWithoutAServer(t *testing.T) {
	pointAtFreePort(t)
	study := graphtest.Study(t, "datasets = 'tiny.csv'")
	start(t, "heatprint-cluster", "sweep", study, "-o", t.TempDir()).expect(t, 1, "temporal server start-dev")
}

func TestOnARealServer(t *testing.T) {
	startServer(t)
	const slowCells = "datasets = ['tiny.csv', 'other.csv']\nmethod = ['none', 'sdsumm', 'refine']\nfolds = [3, 50]\nrepeats = 5\n"
	// Each test has a queue of its own, as the server remembers dead workers for a while.
	run := func(t *testing.T, args ...string) *process {
		return start(t, "heatprint-cluster", append(args, "--queue", t.Name())...)
	}

	t.Run("a worker killed mid-cell", func(t *testing.T) {
		study, dir := graphtest.Study(t, slowCells+seeds(4)), t.TempDir()
		victim, survivor := run(t, "worker"), run(t, "worker")
		sweep := run(t, "sweep", study, "-o", dir, "--heartbeat", "3s")
		await(t, "a cell to start", func() bool {
			victim, survivor = survivor, victim
			return victim.said("running cells")
		})
		_ = victim.Process.Kill()
		sweep.expect(t, 1, "48 cells: 24 done, 24 failed")
		if !survivor.said("Attempt=2") {
			t.Error("no batch was taken over")
		}
		sameAsLocal(t, study, dir)
	})

	t.Run("a sweep interrupted, then killed", func(t *testing.T) {
		study, dir := graphtest.Study(t, slowCells+seeds(4)), t.TempDir()
		sweep := run(t, "sweep", study, "-o", dir)
		await(t, "the notice", func() bool { return sweep.said("waiting for a worker") })
		run(t, "sweep", study, "-o", dir).expect(t, 1, "another sweep")
		_ = sweep.Process.Signal(os.Interrupt)
		sweep.expect(t, 130, "interrupted")

		worker, sweep := run(t, "worker"), run(t, "sweep", study, "-o", dir)
		await(t, "a cell to start", func() bool { return worker.said("running cells") })
		_ = sweep.Process.Kill()
		<-sweep.ended
		run(t, "sweep", study, "-o", dir).expect(t, 1, "48 cells: 24 done, 24 failed")
		sameAsLocal(t, study, dir)
	})

	t.Run("5000 cells", func(t *testing.T) {
		study, dir := graphtest.Study(t, `datasets = ['tiny.csv', 'other.csv']
method = ['none', 'sdsumm']
ratio = [0.4, 0.5, 0.6, 0.7]
features = ['eigenvalues', 'moments']
folds = 2
kernel = 'linear'
c = 10
`+seeds(250)), t.TempDir()
		victim, _ := run(t, "worker"), run(t, "worker", "--slots", "2")
		sweep := run(t, "sweep", study, "-o", dir, "--heartbeat", "3s")
		await(t, "a cell to start", func() bool { return victim.said("running cells") })
		_ = victim.Process.Kill()
		sweep.expect(t, 0, "5000 cells: 5000 done")
		sameAsLocal(t, study, dir)
	})
}
