package experiment

import (
	"flag"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize"
)

// The settings that a sweep treats apart.
const (
	methodKey = "method"
	ratioKey  = "ratio"
	liftKey   = "lift"
	seedKey   = "seed"
	noLossKey = "no-loss"
)

// cellSettings are all that a study can say of one cell.
type cellSettings struct {
	*Settings
	input  dataset.Options
	noLoss bool
}

func newCellSettings() *cellSettings {
	s := &cellSettings{Settings: NewSettings()}
	DeclareInput(s.flags, &s.input)
	s.flags.BoolVar(&s.noLoss, noLossKey, false, "leave the losses unmeasured")
	return s
}

// A keyInfo describes a key of a study.
type keyInfo struct {
	*flag.Flag
	topic Topic
	input bool // it says how to read the data
	file  bool // its value is a path
}

var studyKeys = sync.OnceValue(func() map[string]keyInfo {
	s, keys := newCellSettings(), map[string]keyInfo{}
	s.flags.VisitAll(func(f *flag.Flag) {
		placeholder, _ := flag.UnquoteUsage(f)
		keys[f.Name] = keyInfo{f, s.topic[f.Name], s.topic[f.Name] == 0 && f.Name != noLossKey, placeholder == "FILE"}
	})
	return keys
})

// DescribesSummary reports whether the setting of that name has a bearing on
// summaries alone, and none on the original graphs.
func DescribesSummary(name string) bool {
	return studyKeys()[name].topic == Summarizing || name == liftKey || name == noLossKey
}

// DescribesData reports whether the setting of that name says how to read a data
// set or names one of its files, and so is no part of a pipeline.
func DescribesData(name string) bool { return studyKeys()[name].input || studyKeys()[name].file }

// choices give some settings a value each.
type choices map[string]string

func (c choices) names() []string { return slices.Sorted(maps.Keys(c)) }

// String is equal for equal choices alone.
func (c choices) String() string {
	var b strings.Builder
	for _, name := range c.names() {
		fmt.Fprintf(&b, "%s=%q\n", name, c[name])
	}
	return b.String()
}

func (c choices) without(name string) choices {
	rest := maps.Clone(c)
	delete(rest, name)
	return rest
}

func (c choices) settings() (*cellSettings, error) {
	s := newCellSettings()
	for _, name := range c.names() {
		if err := s.Set(name, c[name]); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func (c choices) pipeline() (Pipeline, error) {
	s, err := c.settings()
	if err != nil {
		return Pipeline{}, err
	}
	return s.Pipeline()
}

// takes reports whether a setting can apply under a method.
func takes(method, name string) bool {
	if method == NoMethod {
		return name == methodKey || !DescribesSummary(name)
	}
	return name != "objective" && name != "label-weight" || summarize.TakesOptions(method)
}

// applies reports whether a setting has an effect on p, the pipeline of s. Beside
// what a command refuses as unused, there are two that it lets pass.
func (s *cellSettings) applies(name string, p Pipeline) bool {
	idle := name == liftKey && p.request().Needs == spectrum.Needs{} || name == "scale" && p.Classifier.Forest != nil
	return !idle && s.Unused(name) == nil
}
