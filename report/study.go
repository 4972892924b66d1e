package report

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/stat"

	"github.com/heatprint/heatprint/cv"
	"github.com/heatprint/heatprint/experiment"
	"github.com/heatprint/heatprint/internal/group"
)

// A study is the finished cells of some results, arranged for showing.
type study struct {
	sets   []*dataSet
	series []string // in the order that gives each its colour
}

// A dataSet has a variant for each way to describe and classify its graphs.
type dataSet struct {
	name     string
	task     experiment.Task
	variants []*variant
}

// A variant has a row for the originals, and one for each summarizer.
type variant struct {
	name string // the settings that tell it from the others, if any
	rows []*row
}

// A row pools the cells that differ only in their seeds.
type row struct {
	series string  // the method and its options, or "" for the originals
	ratio  float64 // 0 for the originals
	colour int

	seeds    []string
	outcomes []*experiment.Outcome
	scores   cv.Result // with the folds of all seeds, as if they were repeats
}

func arrange(r *experiment.Results) *study {
	s := new(study)
	// These go by all data sets, so that a name means one pipeline throughout.
	variantKeys, optionKeys := varyingKeys(r.Keys, r.Cells)
	for _, named := range dataSets(r) {
		cells := slices.DeleteFunc(named.cells, func(c experiment.Cell) bool { return c.Outcome == nil })
		if len(cells) == 0 {
			continue
		}
		set := &dataSet{name: named.name, task: cells[0].Outcome.Task}
		for _, cells := range group.By(cells, func(c experiment.Cell) string { return describe(c, variantKeys) }) {
			v := &variant{name: describe(cells[0], variantKeys)}
			for _, cells := range group.By(cells, func(c experiment.Cell) place { return placeOf(c, optionKeys) }) {
				v.rows = append(v.rows, s.pool(placeOf(cells[0], optionKeys), cells))
			}
			slices.SortStableFunc(v.rows, func(a, b *row) int { return cmp.Or(a.colour-b.colour, cmp.Compare(a.ratio, b.ratio)) })
			set.variants = append(set.variants, v)
		}
		s.sets = append(s.sets, set)
	}
	return s
}

type namedCells struct {
	name  string
	cells []experiment.Cell
}

// dataSets groups the cells by their data. A file that is read in two ways, say
// with two tables of labels, is two data sets.
func dataSets(r *experiment.Results) []namedCells {
	dataKeys := slices.DeleteFunc(slices.Clone(r.Keys), func(key string) bool { return !experiment.DescribesData(key) })
	var sets []namedCells
	for _, cells := range group.By(r.Cells, func(c experiment.Cell) string { return c.Dataset }) {
		keys := needed(dataKeys, nil, cells)
		for _, cells := range group.By(cells, func(c experiment.Cell) string { return describe(c, keys) }) {
			sets = append(sets, namedCells{joined(" ", setName(cells[0], r.Cells), describe(cells[0], keys)), cells})
		}
	}
	return sets
}

// setName is a data set's own name, or its path if another has that name too.
func setName(c experiment.Cell, all []experiment.Cell) string {
	if c.Name == "" || slices.ContainsFunc(all, func(other experiment.Cell) bool { return other.Name == c.Name && other.Dataset != c.Dataset }) {
		return printable(c.Dataset)
	}
	return printable(c.Name)
}

// varyingKeys lists the keys that tell pipelines apart: those that make
// variants, and those that are options of a method.
func varyingKeys(keys []string, cells []experiment.Cell) (variants, options []string) {
	for _, key := range keys {
		switch {
		case key == "seed" || key == "method" || key == "ratio" || experiment.DescribesData(key):
		case experiment.DescribesSummary(key):
			options = append(options, key)
		default:
			variants = append(variants, key)
		}
	}
	return needed(variants, nil, cells), needed(options, []string{"method"}, cells)
}

// needed drops each key that has one value at most, unless its absence is all
// that tells some cells from others which have the same values of given.
func needed(keys, given []string, cells []experiment.Cell) []string {
	kinds := func(keys []string) int {
		all := slices.Concat(given, keys)
		return len(group.By(cells, func(c experiment.Cell) string { return describe(c, all) }))
	}
	for _, key := range slices.Backward(keys) {
		rest := slices.DeleteFunc(slices.Clone(keys), func(other string) bool { return other == key })
		if values := valuesOf(key, cells); len(values) == 1 || len(values) == 2 && slices.Contains(values, "") && kinds(rest) == kinds(keys) {
			keys = rest
		}
	}
	return keys
}

// valuesOf lists the different values of a key, with "" for cells that lack it.
func valuesOf(key string, cells []experiment.Cell) []string {
	values := map[string]bool{}
	for _, c := range cells {
		values[c.Settings[key]] = true
	}
	return slices.Collect(maps.Keys(values))
}

// describe spells out a cell's values of some keys.
func describe(c experiment.Cell, keys []string) string {
	var parts []string
	for _, key := range keys {
		if value := c.Settings[key]; value != "" {
			parts = append(parts, key+"="+printable(value))
		}
	}
	return strings.Join(parts, " ")
}

// A place tells a row from the others of its variant.
type place struct {
	series string
	ratio  float64
}

func placeOf(c experiment.Cell, optionKeys []string) place {
	if s := c.Outcome.Summarizer; s.Shrinks() {
		return place{joined(" ", printable(s.Method), describe(c, optionKeys)), s.Ratio}
	}
	return place{}
}

// joined joins the parts that are not empty.
func joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}

func (s *study) pool(at place, cells []experiment.Cell) *row {
	if at.series != "" && !slices.Contains(s.series, at.series) {
		s.series = append(s.series, at.series)
	}
	r := &row{series: at.series, ratio: at.ratio, colour: slices.Index(s.series, at.series), scores: cells[0].Outcome.Scores}
	r.scores.Folds, r.scores.Repeats = nil, 0
	for _, c := range cells {
		r.seeds, r.outcomes = append(r.seeds, c.Settings["seed"]), append(r.outcomes, c.Outcome)
		r.scores.Folds = append(r.scores.Folds, c.Outcome.Scores.Folds...)
		r.scores.Repeats += c.Outcome.Scores.Repeats
	}
	r.scores.Accuracy, r.scores.Std = stat.MeanStdDev(r.scores.Folds, nil)
	r.scores.TestToTrain = r.mean(func(o *experiment.Outcome) *float64 { return &o.Scores.TestToTrain })
	return r
}

func (r *row) name() string {
	if r.series == "" {
		return "original"
	}
	method, options, _ := strings.Cut(r.series, " ")
	return joined(" ", method, number(r.ratio), options)
}

// mean averages a figure over the seeds. It is NaN if any lacks the figure.
func (r *row) mean(figure func(*experiment.Outcome) *float64) float64 {
	sum := 0.0
	for _, o := range r.outcomes {
		value := figure(o)
		if value == nil {
			return math.NaN()
		}
		sum += *value
	}
	return sum / float64(len(r.outcomes))
}

// original returns the row of the original graphs, or nil.
func (v *variant) original() *row {
	if v.rows[0].series == "" {
		return v.rows[0]
	}
	return nil
}

func (v *variant) summaries() []*row {
	if v.original() != nil {
		return v.rows[1:]
	}
	return v.rows
}

// change returns a row's accuracy less the originals', if they had the same folds.
func (v *variant) change(r *row) (cv.Interval, bool) {
	original := v.original()
	if original == nil || original == r || !slices.Equal(original.seeds, r.seeds) {
		return cv.Interval{}, false
	}
	interval, err := r.scores.Minus(&original.scores)
	return interval, err == nil
}

// summaries has one row for each summarizer, since all variants share its losses.
func (d *dataSet) summaries() []*row {
	var rows []*row
	for _, v := range d.variants {
		rows = append(rows, v.summaries()...)
	}
	var first []*row
	for _, same := range group.By(rows, (*row).name) {
		first = append(first, same[0])
	}
	return first
}

// ratios lists the ratios of some rows in rising order.
func ratios(rows []*row) []float64 {
	seen := map[float64]bool{}
	for _, r := range rows {
		seen[r.ratio] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// atMiddleRatio picks the rows of the ratio that is nearest to a half.
func atMiddleRatio(rows []*row) []*row {
	if len(rows) == 0 {
		return nil
	}
	middle := slices.MinFunc(ratios(rows), func(a, b float64) int { return cmp.Compare(math.Abs(a-0.5), math.Abs(b-0.5)) })
	return slices.DeleteFunc(slices.Clone(rows), func(r *row) bool { return r.ratio != middle })
}
