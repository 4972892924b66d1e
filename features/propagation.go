package features

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// Each level of the propagation kernel lays so many grids, each over at most so many attributes.
const (
	gridsPerLevel     = 32
	attributesPerGrid = 4
)

// An axis cuts one attribute into cells of equal ratio, so that its unit does
// not matter and nothing has to be fitted.
type axis struct {
	attribute     int
	cells, offset float64 // cells for each doubling, and a shift of less than one
}

// gridAxes returns the axes of a grid. Successive grids have 1, 2, 4 and 8
// cells for each doubling. They follow from the number of attributes alone.
func gridAxes(attributes, level, grid int) []axis {
	var axes []axis
	state := combine(uint64(level), uint64(grid))
	for len(axes) < min(attributes, attributesPerGrid) {
		state = seed.Mix(state)
		a := axis{int(state % uint64(attributes)), float64(int(1) << (grid % 4)), float64(state>>11) / (1 << 53)}
		if !slices.ContainsFunc(axes, func(b axis) bool { return b.attribute == a.attribute }) {
			axes = append(axes, a)
		}
	}
	return axes
}

// propagated counts the nodes in each cell of each grid, by label. Between
// levels, a node's attributes move halfway to the weighted mean of its neighbours'.
func (k Kernel) propagated(ctx context.Context, g *graph.Graph) (Patterns, error) {
	width := g.NumAttributes()
	if width == 0 {
		return nil, errors.New("the prop kernel needs node attributes, and it has none")
	}
	values := make([]float64, 0, width*g.NumNodes())
	for v := range g.NumNodes() {
		values = append(values, g.Attributes(v)...)
	}
	colours, logs := k.firstColours(g), make([]float64, len(values))
	patterns, cells := make(Patterns, k.Depth+1), make(Bag, g.NumNodes())
	for level := range patterns {
		if level > 0 {
			values = k.spread(g, values)
		}
		for i, x := range values {
			logs[i] = max(math.Log2(math.Abs(x)), -2000) // 0 has a cell of its own
		}
		var bag Bag
		for grid := range gridsPerLevel {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			axes := gridAxes(width, level, grid)
			for v, hash := range colours {
				for _, a := range axes {
					at := v*width + a.attribute
					cell := 2 * int64(math.Floor(logs[at]*a.cells+a.offset))
					if values[at] < 0 {
						cell++
					}
					hash = combine(hash, uint64(cell))
				}
				// The grid's number leads, so that the bag is sorted grid by grid.
				cells[v] = Pattern{uint64(grid)<<58 | hash>>6, float64(g.Size(v))}
			}
			bag = append(bag, cells.tally()...)
		}
		patterns[level] = slices.Clone(bag)
	}
	return patterns, nil
}

// spread returns the values after one step. A sum that cancels, but for
// rounding, becomes 0, or its cell would depend on the order of the nodes.
func (k Kernel) spread(g *graph.Graph, values []float64) []float64 {
	width := g.NumAttributes()
	next, sizes, bound := make([]float64, len(values)), make([]float64, len(values)), make([]float64, width)
	for i, x := range values {
		sizes[i] = math.Abs(x)
	}
	for v := range g.NumNodes() {
		mean := next[v*width:][:width]
		clear(bound)
		add := func(share float64, u int) {
			vec.Axpy(share, values[u*width:][:width], mean)
			vec.Axpy(share, sizes[u*width:][:width], bound)
		}
		weights, degree := k.weights(g, v), float64(len(g.Neighbors(v)))
		if weights != nil {
			degree = g.Degree(v)
		}
		if add(0.5, v); degree == 0 {
			add(0.5, v)
		}
		for i, u := range g.Neighbors(v) {
			add(weights.At(i)/degree/2, int(u))
		}
		for i, x := range mean {
			if math.Abs(x) < 1e-9*bound[i] {
				mean[i] = 0
			}
		}
	}
	return next
}
