package experiment

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/version"
)

// A sighting is what reading a data set showed.
type sighting struct {
	name, fingerprint string
	nodes             int
	err               error
}

// plan gives each cell its key and any stored outcome, and lists the work that is left.
func (s *Study) plan(ctx context.Context, folder sweepFolder, worker *Worker, notice func(...string)) (*Results, []cellWork, error) {
	r, notices := &Results{Keys: s.keys}, slices.Clone(s.notices)
	seen, files := map[string]sighting{}, fileDigests{}
	all := make([]cellWork, len(s.cells))
	for i, cell := range s.cells {
		id := cell.source.String()
		found, known := seen[id]
		if !known {
			if found.err = worker.load(ctx, cell.source); found.err == nil {
				found = sighting{worker.data.Name, worker.fingerprint, worker.nodes, nil}
				for _, n := range worker.data.Notices {
					notices = append(notices, cell.dataset.text+": "+n)
				}
			} else if where := cell.source.Location; where != demoName && !filepath.IsAbs(where) && ctx.Err() == nil {
				return nil, nil, s.unknown(cell.dataset, found.err)
			}
			seen[id] = found
		}
		c, err := Cell{Dataset: cell.dataset.text, Name: found.name, Settings: cell.shown}, found.err
		if err == nil {
			c.Key, err = files.key(found.fingerprint, cell.choices)
		}
		if ctx.Err() != nil {
			return nil, nil, ctx.Err()
		} else if err != nil {
			c.Failure = cellWork{Source: cell.source, Choices: cell.choices}.cause(err)
		}
		r.Cells, all[i] = append(r.Cells, c), cellWork{c.Key, cell.source, cell.choices, found.nodes}
	}
	if folder != "" {
		if err := folder.fill(ctx, r.Cells); err != nil {
			return nil, nil, err
		}
	}

	var work []cellWork
	listed, versions := map[string]bool{}, map[string]bool{}
	for i := range r.Cells {
		c := &r.Cells[i]
		if c.Key == "" {
			continue
		}
		if c.Outcome != nil && c.Outcome.hasDefaults(all[i].Choices) {
			versions[c.Outcome.Version] = true
			continue
		}
		if c.Outcome, c.Failure = nil, ""; !listed[c.Key] {
			listed[c.Key], work = true, append(work, all[i])
		}
	}
	if delete(versions, version.String()); len(versions) > 0 {
		notices = append(notices, fmt.Sprintf("some finished cells come from another version of heatprint (%s), and are kept; use a new folder to compute them again",
			strings.Join(slices.Sorted(maps.Keys(versions)), ", ")))
	}
	if notice != nil {
		notice(notices...)
	}
	return r, inSharingOrder(work), nil
}

// hasDefaults reports whether the settings that c leaves out had today's
// defaults. Keys omit those, so that a new setting leaves old cells valid.
func (o *Outcome) hasDefaults(c choices) bool {
	for name, value := range o.Settings {
		key, known := studyKeys()[name]
		if _, chosen := c[name]; known && !chosen && value != key.DefValue {
			return false
		}
	}
	return true
}
