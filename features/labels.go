package features

import (
	"context"
	"errors"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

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
func (l Labels) Describe(ctx context.Context, row []float64, g *graph.Graph, s *spectrum.Spectrum) error {
	return l.prepare().Describe(ctx, row, g, s)
}

// indexedLabels finds a label's column without a pass over all names.
type indexedLabels struct {
	Labels
	columns map[string]int
}

func (l Labels) prepare() Descriptor {
	columns := make(map[string]int, len(l.Names))
	for i, name := range l.Names {
		columns[name] = i
	}
	return indexedLabels{l, columns}
}

func (l indexedLabels) column(label string) (column int, found bool) {
	if l.Buckets == 0 {
		column, found = l.columns[label]
		return column, found
	}
	if n, ok := text.Natural(label); ok && n < l.Buckets {
		return n, true
	}
	return int(hashText(label) % uint64(l.Buckets)), true
}

func (l indexedLabels) Describe(_ context.Context, row []float64, g *graph.Graph, _ *spectrum.Spectrum) error {
	for v := range g.NumNodes() {
		for _, label := range g.Labels(v) {
			if column, found := l.column(label.Label); found {
				row[column] += float64(label.Count)
			}
		}
	}
	nodes := float64(g.OriginalNodes())
	for i, count := range row {
		if count != 0 {
			row[i] = count / nodes
		}
	}
	return nil
}

// hashText is part of the format of model files, so it must never change.
func hashText(s string) uint64 {
	h := fnv.New64a()
	h.Write([]byte(s))
	return seed.Mix(h.Sum64())
}
