package features

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"math"
	"slices"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

// An adaptive descriptor takes its columns, though not their values, from the
// graphs that it is first used on.
type adaptive interface {
	adapt(graphs []*graph.Graph) (Descriptor, error)
}

// For returns the extractor with a column for each node label and attribute of
// these graphs, where a descriptor has not been given its own.
func (e Extractor) For(graphs []*graph.Graph) (Extractor, error) {
	e.Descriptors = slices.Clone(e.Descriptors)
	for i, d := range e.Descriptors {
		if d, ok := d.(adaptive); ok {
			var err error
			if e.Descriptors[i], err = d.adapt(graphs); err != nil {
				return Extractor{}, err
			}
		}
	}
	return e, nil
}

// Labels gives the share of a graph's nodes that have each label. A summary has
// the shares of its original.
type Labels struct {
	nonSpectral

	// Names are the labels that get a column. [Extractor.For] fills in nil.
	Names []string `json:"names,omitempty"`

	// Buckets, if not 0, takes the place of Names: labels are hashed to so many
	// columns. Whole numbers below Buckets get one each.
	Buckets int `json:"buckets,omitzero"`
}

func (l Labels) adapt(graphs []*graph.Graph) (Descriptor, error) {
	if l.Names != nil || l.Buckets != 0 {
		return l, nil
	}
	seen := map[string]bool{}
	for _, g := range graphs {
		for v := range g.NumNodes() {
			for _, label := range g.Labels(v) {
				seen[label.Label] = true
			}
		}
		if len(seen) > MaxColumns {
			return nil, fmt.Errorf("the nodes have over %d different labels, too many for a column each; the wl kernel takes any number", MaxColumns)
		}
	}
	if len(seen) == 0 {
		return nil, errors.New("the labels descriptor needs node labels, and these graphs have none")
	}
	l.Names, _ = dataset.NumberClasses(slices.Collect(maps.Keys(seen)))
	return l, nil
}

// Columns returns labels_NAME for each name, or labels_0 and so on for buckets.
func (l Labels) Columns() ([]string, error) {
	if l.Buckets < 0 || l.Buckets > MaxColumns {
		return nil, fmt.Errorf("the number of label buckets must be between 1 and %d, not %d", MaxColumns, l.Buckets)
	}
	if l.Buckets > 0 {
		return numbered("labels", 0, l.Buckets), nil
	}
	columns := make([]string, len(l.Names))
	for i, name := range l.Names {
		columns[i] = "labels_" + name
	}
	return columns, nil
}

// Describe implements [Descriptor].
func (l Labels) Describe(_ context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	counts := map[string]int{}
	for v := range g.NumNodes() {
		for _, label := range g.Labels(v) {
			counts[label.Label] += label.Count
		}
	}
	if l.Buckets == 0 {
		for i, name := range l.Names {
			row[i] = float64(counts[name])
		}
	} else {
		for name, count := range counts {
			bucket, ok := text.Natural(name)
			if !ok || bucket >= l.Buckets {
				bucket = int(hashText(name) % uint64(l.Buckets))
			}
			row[bucket] += float64(count)
		}
	}
	nodes := float64(g.OriginalNodes())
	for i, count := range row {
		row[i] = ratio(count, nodes)
	}
	return nil
}

// hashText is part of the format of model files, so it must never change.
func hashText(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return seed.Mix(h.Sum64())
}

// Attributes gives the mean, standard deviation, least, quartiles and greatest
// of each node attribute. A summary's node counts as often as it has members.
type Attributes struct {
	nonSpectral

	// Count is the number of attributes of a node. [Extractor.For] fills in 0.
	Count int `json:"count,omitzero"`

	// MeansOnly leaves out the other statistics.
	MeansOnly bool `json:"means_only,omitzero"`
}

// maxOutlinedNodes bounds the memory for one attribute of all original nodes.
const maxOutlinedNodes = 1 << 28

func (a Attributes) adapt(graphs []*graph.Graph) (Descriptor, error) {
	for i := 0; a.Count == 0; i++ {
		if i == len(graphs) {
			return nil, errors.New("the attributes descriptor needs node attributes, and these graphs have none")
		}
		a.Count = graphs[i].NumAttributes()
	}
	return a, nil
}

func (a Attributes) statistics() []string {
	if a.MeansOnly {
		return outlineNames[:1]
	}
	return outlineNames
}

// Columns returns attributes_0_mean and so on.
func (a Attributes) Columns() ([]string, error) {
	if a.Count < 0 || a.Count > MaxColumns {
		return nil, fmt.Errorf("the attributes descriptor takes 1 to %d attributes, not %d", MaxColumns, a.Count)
	}
	return crossed("attributes", text.Numbered(0, a.Count), a.statistics()), nil
}

// Describe implements [Descriptor].
func (a Attributes) Describe(ctx context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	if g.NumAttributes() != a.Count {
		return fmt.Errorf("its nodes have %s where %d were expected", text.Count(g.NumAttributes(), "attribute"), a.Count)
	}
	if g.OriginalNodes() > maxOutlinedNodes {
		return fmt.Errorf("it stands for %d nodes, and the limit for attributes is %d", g.OriginalNodes(), maxOutlinedNodes)
	}
	values, outline, each := make([]float64, 0, g.OriginalNodes()), make([]float64, len(outlineNames)), len(a.statistics())
	for i := 0; i < a.Count && ctx.Err() == nil; i++ {
		values = values[:0]
		for v := range g.NumNodes() {
			for range g.Size(v) {
				values = append(values, g.Attributes(v)[i])
			}
		}
		putOutlines(outline, values)
		copy(row[i*each:][:each], outline)
	}
	if slices.ContainsFunc(row, func(x float64) bool { return !(math.Abs(x) <= math.MaxFloat64) }) {
		return errors.New("its attributes are too large to square; rescale them")
	}
	return ctx.Err()
}
