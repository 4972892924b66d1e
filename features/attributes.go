package features

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
	"github.com/heatprint/heatprint/spectrum"
)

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
