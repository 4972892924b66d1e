package experiment

import (
	"fmt"
	"strings"
	"time"
)

// A Stage is one step of an experiment.
type Stage string

// The stages, in the order that they run.
const (
	StageLoad            Stage = "load"
	StageSpectra         Stage = "spectra"
	StageSummarize       Stage = "summarize"
	StageSummarySpectra  Stage = "summary_spectra"
	StageLosses          Stage = "losses"
	StageFeatures        Stage = "features"
	StageClassify        Stage = "classify"
	StageClassifySummary Stage = "classify_summary"
	StageWrite           Stage = "write"
	StageTotal           Stage = "total"
)

// stages are in order, with StageTotal last.
var stages = []Stage{StageLoad, StageSpectra, StageSummarize, StageSummarySpectra, StageLosses,
	StageFeatures, StageClassify, StageClassifySummary, StageWrite, StageTotal}

// Seconds holds the wall time of each stage that ran.
type Seconds map[Stage]float64

// Add charges a stage, and the total, with some time.
func (s Seconds) Add(stage Stage, spent time.Duration) {
	s[stage] += spent.Seconds()
	s[StageTotal] += spent.Seconds()
}

// String lists the stages in order, as in "load 0.01, classify 0.52, total 0.53".
func (s Seconds) String() string {
	var parts []string
	for _, stage := range stages {
		if spent, ran := s[stage]; ran {
			parts = append(parts, fmt.Sprintf("%s %.2f", strings.ReplaceAll(string(stage), "_", " "), spent))
		}
	}
	return strings.Join(parts, ", ")
}

// Progress is told how far a stage has come, one call at a time. It may be nil.
// It takes the place of the callbacks of a plan and an extractor.
type Progress func(stage Stage, done, total int)

// A monitor times stages and passes on their progress.
type monitor struct {
	seconds  Seconds
	progress Progress
}

func newMonitor(progress Progress) monitor { return monitor{Seconds{}, progress} }

// during runs work as part of a stage. work's argument is nil if nobody listens.
func (m monitor) during(stage Stage, work func(progress func(done, total int)) error) error {
	start := time.Now()
	defer func() { m.seconds.Add(stage, time.Since(start)) }()
	if m.progress == nil {
		return work(nil)
	}
	return work(func(done, total int) { m.progress(stage, done, total) })
}
