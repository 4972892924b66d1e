package experiment

import (
	"github.com/heatprint/heatprint/cv"
)

// Results are the cells of a study, in its order.
type Results struct {
	// Keys names the settings that the study gives.
	Keys  []string `json:"keys"`
	Cells []Cell   `json:"cells"`

	// Ran counts the cells that were finished by the call that returned them.
	Ran int `json:"-"`
}

// A Cell is one data set under one choice of settings.
type Cell struct {
	Dataset string `json:"dataset"`        // as the study names it
	Name    string `json:"name,omitempty"` // as it names itself

	// Settings holds what the study gives this cell, less what does not apply.
	Settings map[string]string `json:"settings"`

	// Key is a hash of the data and the settings. It is empty if the data
	// could not be read.
	Key string `json:"key,omitempty"`

	// A finished cell has an Outcome, a failed one has a Failure, and one that
	// is still to do has neither.
	Outcome *Outcome `json:"outcome,omitempty"`
	Failure string   `json:"failure,omitempty"`
}

// A Status says how far a cell has come.
type Status string

// The statuses.
const (
	Pending Status = "pending"
	Done    Status = "done"
	Failed  Status = "failed"
)

// Status says whether the cell is pending, done or failed.
func (c Cell) Status() Status {
	switch {
	case c.Outcome != nil:
		return Done
	case c.Failure != "":
		return Failed
	}
	return Pending
}

// With lists the cells that have a status.
func (r *Results) With(status Status) []Cell {
	var cells []Cell
	for _, c := range r.Cells {
		if c.Status() == status {
			cells = append(cells, c)
		}
	}
	return cells
}

// An Outcome is what a finished cell found.
type Outcome struct {
	Task       Task       `json:"task"`
	Summarizer Summarizer `json:"summarizer"`
	Scores     cv.Result  `json:"scores"`
	Shrinkage  Shrinkage  `json:"shrinkage"`
	Curves     Curves     `json:"curves"`
	Estimated  []Estimate `json:"estimated,omitempty"`

	// Settings holds every setting, defaults included, but for those that name
	// files or say how to read the data.
	Settings map[string]string `json:"settings,omitempty"`

	// Seconds counts a stage in full, even if other cells shared it.
	Seconds Seconds `json:"seconds"`
	Version string  `json:"version"`
}
