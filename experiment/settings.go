package experiment

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/features"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
	"github.com/heatprint/heatprint/summarize"
)

// Settings turn named, textual values into a [Pipeline] and a [cv.Plan]. The
// flags of the command line and the keys of a sweep are these names. Use
// [NewSettings] to make them.
type Settings struct {
	summarizer Summarizer

	features  featureSettings
	extractor features.Extractor

	classifier classifierSettings

	plan   cv.Plan
	splits string
	groups string

	seed  uint64
	flags *flag.FlagSet
	topic map[string]Topic
}

// A Topic is a set of related settings. Topics combine with |.
type Topic uint8

// The topics.
const (
	Summarizing Topic = 1 << iota // how to shrink graphs
	Estimating                    // the seed, and the traces of huge graphs
	Describing                    // which features to take
	Classifying                   // which models to search
	Searching                     // how to choose among them
	Scoring                       // how to score the choice

	AllTopics Topic = 1<<iota - 1
)

// NewSettings returns the default settings.
func NewSettings() *Settings {
	s := &Settings{flags: flag.NewFlagSet("", flag.ContinueOnError), topic: map[string]Topic{}}
	for topic, declare := range map[Topic]func(*flag.FlagSet){
		Summarizing: s.declareSummarizing,
		Estimating:  s.declareEstimating,
		Describing:  s.features.declare,
		Classifying: s.classifier.declare,
		Searching:   s.declareSearching,
		Scoring:     s.declareScoring,
	} {
		declare(s.flags)
		s.flags.VisitAll(func(f *flag.Flag) { s.topic[f.Name] = cmp.Or(s.topic[f.Name], topic) })
	}
	return s
}

func (s *Settings) declareSummarizing(f *flag.FlagSet) {
	f.StringVar(&s.summarizer.Method, "method", NoMethod, "shrink graphs by `METHOD`: "+strings.Join(summarize.Names(), ", "))
	f.Float64Var(&s.summarizer.Ratio, "ratio", summarize.DefaultRatio, "keep this `SHARE` of each graph's nodes")
	f.IntVar(&s.summarizer.MinSize, "min-size", summarize.DefaultMinSize, "keep at least `N` nodes of each graph")
	f.TextVar(&s.summarizer.Objective, "objective", summarize.Balanced, "aim refine at one `LOSS`: eigenvalue, moment or heat")
	f.Float64Var(&s.summarizer.LabelWeight, "label-weight", 0, "make refine pay this `PRICE` for merging nodes of different labels or attributes")
}

func (s *Settings) declareEstimating(f *flag.FlagSet) {
	f.Float64Var(&s.extractor.Tolerance, "tolerance", spectrum.DefaultTolerance, "estimate a huge graph's traces to within this `ERROR` a node")
	f.BoolVar(&s.extractor.Exact, "exact", false, "never estimate traces, and refuse a graph that would then take hours")
	f.Uint64Var(&s.seed, "seed", 0, "fix all random choices by this `NUMBER`")
}

func (s *Settings) declareSearching(f *flag.FlagSet) {
	f.IntVar(&s.plan.Folds, "folds", cv.DefaultFolds, "split into `N` folds")
	f.StringVar(&s.groups, "groups", "", "keep related graphs in one fold, by `FILE`, a table of graph ids and groups")
	f.StringVar((*string)(&s.plan.Metric), "metric", string(cv.Accuracy), "choose settings by `SCORE`: accuracy, balanced-accuracy or macro-f1")
}

func (s *Settings) declareScoring(f *flag.FlagSet) {
	f.StringVar((*string)(&s.plan.Protocol), "protocol", string(cv.Nested), "cross-validate by `PROTOCOL`: nested, or the optimistic flat or paper")
	f.IntVar(&s.plan.Repeats, "repeats", 0, "shuffle and run `N` times (default 1; 10 for the paper protocol)")
	f.StringVar(&s.splits, "splits", "", "score on the folds in `FILE`, a JSON list such as [{\"test\": [0, 3]}, ...]")
}

// Flags lists the settings of some topics by name. Setting their values changes s.
func (s *Settings) Flags(topics Topic) []*flag.Flag {
	var flags []*flag.Flag
	s.flags.VisitAll(func(f *flag.Flag) {
		if s.topic[f.Name]&topics != 0 {
			flags = append(flags, f)
		}
	})
	return flags
}

// Set gives a setting the value that would follow its flag.
func (s *Settings) Set(name, value string) error {
	if s.flags.Lookup(name) == nil {
		return fmt.Errorf("there is no setting %q", name)
	}
	if err := s.flags.Set(name, value); err != nil {
		return fmt.Errorf("%s cannot be %q: %w", name, value, err)
	}
	return nil
}

// Unused returns an error if the other settings leave this one without effect.
func (s *Settings) Unused(name string) error {
	if s.topic[name] == Summarizing && name != methodKey && !s.summarizer.Shrinks() {
		return fmt.Errorf("%s does nothing without a --method, such as %s", name, PaperMethod)
	}
	return cmp.Or(s.features.unused(name), s.classifier.unused(name))
}

// Pipeline returns the pipeline, or says what is wrong with any setting.
func (s *Settings) Pipeline() (Pipeline, error) {
	// In a struct these zeros would stand for the defaults.
	for _, name := range []string{"ratio", "min-size", "tolerance", "folds", "trees", "moments", "eigenvalues", "bins"} {
		if s.flags.Lookup(name).Value.String() == "0" {
			return Pipeline{}, fmt.Errorf("%s must be above 0", name)
		}
	}
	s.summarizer.Method = cmp.Or(s.summarizer.Method, NoMethod)
	p := Pipeline{Summarizer: s.summarizer.withDefaults(), Features: s.extractor, Seed: s.seed}
	p.Features.Seed = s.seed
	if err := s.features.apply(&p); err != nil {
		return Pipeline{}, err
	}
	var err error
	p.Classifier, err = s.classifier.build()
	if (p.Auto || p.Kernels != nil) && p.Classifier.Forest == nil {
		// Their SVMs have kernels of their own, and other costs by default.
		p.Classifier.SVM.Kernels, p.Classifier.Scale = nil, false
		if p.Auto || !s.classifier.costs.given {
			p.Classifier.SVM.Costs = nil
		}
	}

	plan := s.plan
	if s.splits != "" {
		plan.Splits = []cv.Split{}
	}
	return p, cmp.Or(err, p.Check(), plan.Check())
}

// Summarizers returns one for each method at each ratio, for [Compare]. The
// method "all" stands for every one. The settings keep one of these methods and ratios.
func (s *Settings) Summarizers(methods, ratios []string) ([]Summarizer, error) {
	var names []string
	for _, method := range methods {
		names = append(names, methodsOf(method)...)
	}
	// The originals are always scored.
	names = slices.DeleteFunc(names, func(name string) bool { return name == NoMethod })
	if len(names) == 0 || len(ratios) == 0 {
		return nil, errors.New("compare needs a method and a ratio; evaluate scores the original graphs alone")
	}
	// Options go to the methods that take them, and are an error if none does.
	s.summarizer.Method = names[max(0, slices.IndexFunc(names, summarize.TakesOptions))]
	var summarizers []Summarizer
	for _, name := range names {
		for _, ratio := range ratios {
			if err := s.Set(ratioKey, ratio); err != nil {
				return nil, err
			}
			p, err := s.Pipeline()
			summarizer := p.Summarizer.withMethod(name)
			if err := cmp.Or(err, summarizer.check()); err != nil {
				return nil, err
			}
			if !slices.Contains(summarizers, summarizer) {
				summarizers = append(summarizers, summarizer)
			}
		}
	}
	return summarizers, nil
}

// methodsOf returns the methods that a word of a list stands for.
func methodsOf(word string) []string {
	if word = strings.ToLower(strings.TrimSpace(word)); word == "all" {
		return summarize.Names()
	}
	return []string{cmp.Or(word, NoMethod)}
}

// Plan returns the plan for the graphs with these ids, reading the files that it names.
func (s *Settings) Plan(ctx context.Context, ids []string) (cv.Plan, error) {
	plan := s.plan
	plan.Seed = s.seed
	if s.groups != "" {
		var err error
		if plan.Groups, err = readGroups(ctx, s.groups, ids); err != nil {
			return plan, err
		}
	}
	if s.splits == "" {
		return plan, nil
	}
	err := text.ReadFile(ctx, s.splits, func(r io.Reader) (err error) {
		plan.Splits, err = cv.ReadSplits(r, len(ids))
		return err
	})
	return plan, err
}
