package experiment

import (
	"context"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	fastjson "github.com/segmentio/encoding/json" // decoding cells is most of a finished sweep's time

	"github.com/heatprint/heatprint/internal/atomicfile"
	"github.com/heatprint/heatprint/internal/parallel"
)

// sweepFormat is the version of the folder that a sweep writes. Every release
// opens the folders of all earlier ones.
const sweepFormat = 1

// The entries of a sweep's folder.
const (
	manifestFile = "sweep.json"
	lockFile     = ".sweep.lock"
	jobFile      = "pending.json"
	cellsFolder  = "cells"
	resultsFile  = "results.csv"
	foldsFile    = "folds.csv"
	timingsFile  = "timings.csv"

	doneSuffix, failedSuffix = ".json", ".failed"
)

// A manifest lists the cells of the study that was last run in a folder.
type manifest struct {
	Format int `json:"heatprint_sweep_format"`
	Results
}

// A sweepFolder is the path of a folder of results.
type sweepFolder string

func (f sweepFolder) path(name ...string) string {
	return filepath.Join(string(f), filepath.Join(name...))
}

// ReadResults reads the folder of a sweep, which may be unfinished or running.
func ReadResults(ctx context.Context, dir string) (*Results, error) {
	folder := sweepFolder(dir)
	content, err := folder.manifest()
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is not the folder of a sweep: it has no %s", dir, manifestFile)
	} else if err != nil {
		return nil, err
	}
	var m manifest
	if err := fastjson.Unmarshal(content, &m); err != nil {
		return nil, fmt.Errorf("%s is damaged: %w", folder.path(manifestFile), err)
	}
	return &m.Results, folder.fill(ctx, m.Cells)
}

// manifest returns the content of the manifest, if its format is a known one.
func (f sweepFolder) manifest() ([]byte, error) {
	path := f.path(manifestFile)
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var header struct {
		Format int `json:"heatprint_sweep_format"`
	}
	switch err := fastjson.Unmarshal(content, &header); {
	case err != nil || header.Format < 1:
		return nil, fmt.Errorf("%s is damaged, or is not heatprint's; if this is a sweep's folder, delete that file and run the sweep again", path)
	case header.Format > sweepFormat:
		return nil, fmt.Errorf("%s is in format %d, and this heatprint reads up to format %d; use a newer release", string(f), header.Format, sweepFormat)
	}
	return content, nil
}

// check makes sure that a sweep would replace nothing in the folder but its own work.
func (f sweepFolder) check() error {
	if _, err := f.manifest(); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if exists(f.path(lockFile)) && exists(f.path(cellsFolder)) {
		return nil // a sweep's, which has lost its manifest or was killed before it had one
	}
	for _, name := range []string{resultsFile, foldsFile, timingsFile, cellsFolder, jobFile} {
		if exists(f.path(name)) {
			return fmt.Errorf("%s holds a %s that no sweep wrote; choose another folder", string(f), name)
		}
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// claim makes the folder if need be, and locks it. The system frees the lock
// when the process ends, however it ends.
func (f sweepFolder) claim() (*flock.Flock, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	if err := os.MkdirAll(string(f), 0o777); err != nil {
		return nil, err
	}
	lock := flock.New(f.path(lockFile), flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(0o666))
	if locked, err := lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", string(f), err)
	} else if !locked {
		return nil, fmt.Errorf("another sweep is running in %s", string(f))
	}
	if err := os.MkdirAll(f.path(cellsFolder), 0o777); err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	atomicfile.RemoveDrafts(string(f))
	atomicfile.RemoveDrafts(f.path(cellsFolder))
	return lock, nil
}

// fill gives the cells that have no outcome what the folder holds for them.
func (f sweepFolder) fill(ctx context.Context, cells []Cell) error {
	return parallel.For(ctx, len(cells), func(i int) error {
		c := &cells[i]
		if c.Outcome != nil || !isKey(c.Key) {
			return nil
		}
		content, err := os.ReadFile(f.path(cellsFolder, c.Key+doneSuffix))
		if err == nil {
			// A damaged cell counts as pending.
			if o := new(Outcome); fastjson.Unmarshal(content, o) == nil && o.whole() {
				c.Outcome = o
			}
		} else if errors.Is(err, fs.ErrNotExist) {
			content, err = os.ReadFile(f.path(cellsFolder, c.Key+failedSuffix))
			c.Failure = string(content)
		}
		if errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		return err
	})
}

// isKey keeps a key from a file from naming a path outside the folder.
func isKey(key string) bool {
	sum, err := hex.DecodeString(key)
	return err == nil && len(sum) == digestBytes
}

// whole reports whether the parts of a stored outcome fit together.
func (o *Outcome) whole() bool {
	s, classes := &o.Scores, len(o.Task.Classes)
	fits := len(s.Folds) > 0 && s.Repeats > 0 && len(s.Folds)%s.Repeats == 0 && len(s.Chosen) == len(s.Folds) &&
		classes > 1 && len(s.Confusion) == classes && len(o.Curves.Traces) <= classes
	for _, row := range s.Confusion {
		fits = fits && len(row) == classes
	}
	for _, trace := range o.Curves.Traces {
		fits = fits && len(trace) == len(o.Curves.Times)
	}
	return fits
}

// settled reports whether a cell has finished or failed.
func (f sweepFolder) settled(key string) bool {
	return exists(f.path(cellsFolder, key+doneSuffix)) || exists(f.path(cellsFolder, key+failedSuffix))
}

// settle stores a cell's outcome, or why it has none.
func (f sweepFolder) settle(c cellWork, o *Outcome, failure error) error {
	if failure == nil {
		var content []byte
		if content, failure = json.Marshal(o); failure == nil {
			return atomicfile.WriteBytes(f.path(cellsFolder, c.Key+doneSuffix), content)
		}
	}
	return atomicfile.WriteBytes(f.path(cellsFolder, c.Key+failedSuffix), []byte(c.cause(failure)))
}

// forget removes a cell's failure, and an outcome that is of no use.
func (f sweepFolder) forget(key string) error {
	for _, suffix := range []string{doneSuffix, failedSuffix} {
		if err := os.Remove(f.path(cellsFolder, key+suffix)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// writeManifest lists the cells, leaving what they found to their own files.
func (f sweepFolder) writeManifest(r *Results) error {
	m := manifest{sweepFormat, Results{Keys: r.Keys}}
	for _, c := range r.Cells {
		c.Outcome = nil
		m.Cells = append(m.Cells, c)
	}
	content, err := json.Marshal(m)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(f.path(manifestFile), content)
}
