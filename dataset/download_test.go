package dataset_test

import (
	"errors"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/heatprint/heatprint/dataset"
)

// mirror answers requests for SET.zip with the responses in turn; "" is a server error.
func mirror(t *testing.T, responses ...string) (o options, requests *atomic.Int32) {
	requests = new(atomic.Int32)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		response := responses[min(int(requests.Add(1)), len(responses))-1]
		switch {
		case r.URL.Path != "/SET.zip":
			http.NotFound(w, r)
		case response == "":
			w.WriteHeader(http.StatusServiceUnavailable)
		default:
			w.Write([]byte(response))
		}
	}))
	t.Cleanup(server.Close)
	return options{Mirror: server.URL, Cache: t.TempDir()}, requests
}

func TestDownloadRetriesAndIsKept(t *testing.T) {
	t.Parallel()
	archive := tu.zipped()
	o, requests := mirror(t, "", archive[:len(archive)/2], archive)
	arrived := 0
	o.Progress = func(done, _ int) { arrived = done }
	for i, want := range []int32{3, 3, 4} {
		if i == 2 {
			must(t, os.WriteFile(filepath.Join(o.Cache, "SET.zip"), []byte("damaged"), 0o666))
		}
		d, err := dataset.Load(t.Context(), "SET", o)
		must(t, err)
		if spell(d) != tuSpelt || requests.Load() != want || arrived != len(archive) {
			t.Errorf("load %d: %s after %d requests and %d bytes", i, spell(d), requests.Load(), arrived)
		}
	}
}

func TestFailedDownloadsSayWhyAndKeepNothing(t *testing.T) {
	for name, c := range map[string]struct {
		want     string
		requests int32
	}{
		"SET":         {"3 attempts to download", 3},
		"TYPO":        {"no TU set has that name", 1},
		"data/SET":    {"no such file", 0},
		"missing.csv": {"no such file", 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			o, requests := mirror(t, "<html>Please log in</html>")
			_, err := dataset.Load(t.Context(), name, o)
			kept, _ := os.ReadDir(o.Cache)
			if !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), c.want) || requests.Load() != c.requests || len(kept) > 0 {
				t.Errorf("got %v after %d requests, and kept %v", err, requests.Load(), kept)
			}
		})
	}
}
