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

// gridsUpTo returns the axes of each grid of each level, and the attributes that
// they use. An axis refers to its attribute by the position in that list.
func gridsUpTo(depth, attributes int) (levels [][gridsPerLevel][]axis, used []int) {
	levels = make([][gridsPerLevel][]axis, depth+1)
	positions := make([]int, attributes) // plus 1
	for level := range levels {
		for grid := range gridsPerLevel {
			axes := gridAxes(attributes, level, grid)
			for i, a := range axes {
				if positions[a.attribute] == 0 {
					used = append(used, a.attribute)
					positions[a.attribute] = len(used)
				}
				axes[i].attribute = positions[a.attribute] - 1
			}
			levels[level][grid] = axes
		}
	}
	return levels, used
}

// propagated counts the nodes in each cell of each grid, by label. Between
// levels, a node's attributes move halfway to the weighted mean of its neighbours'.
func (k Kernel) propagated(ctx context.Context, g *graph.Graph) (Patterns, error) {
	if g.NumAttributes() == 0 {
		return nil, errors.New("the prop kernel needs node attributes, and it has none")
	}
	levels, used := gridsUpTo(k.Depth, g.NumAttributes())
	nodes, width := g.NumNodes(), len(used)
	values := make([]float64, 0, nodes*width)
	for v := range nodes {
		for _, attribute := range used {
			values = append(values, g.Attributes(v)[attribute])
		}
	}
	colours, logs, logged := k.firstColours(g), make([]float64, len(values)), make([]bool, width)
	patterns, cells := make(Patterns, len(levels)), make(Bag, nodes)
	var bag Bag
	for level := range levels {
		if level > 0 {
			k.spread(g, values, width)
		}
		clear(logged)
		bag = bag[:0]
		for grid, axes := range levels[level] {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			for _, a := range axes {
				for at := a.attribute; at < len(values) && !logged[a.attribute]; at += width {
					logs[at] = logSize(values[at])
				}
				logged[a.attribute] = true
			}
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

// logSize is log2 |x|, with a value of its own for 0.
func logSize(x float64) float64 {
	if x == 0 {
		return -2000
	}
	return math.Log2(math.Abs(x))
}

// spread moves the values by one step. A sum that cancels, but for
// rounding, becomes 0, or its cell would depend on the order of the nodes.
func (k Kernel) spread(g *graph.Graph, values []float64, width int) {
	// Each node's values are followed by their sizes, whose sums bound the rounding.
	rows := make([]float64, 0, 2*len(values))
	for own := range slices.Chunk(values, width) {
		rows = append(rows, own...)
		for _, x := range own {
			rows = append(rows, math.Abs(x))
		}
	}
	sums := make([]float64, 2*width)
	add := func(share float64, u int) { vec.Axpy(share, rows[2*u*width:][:2*width], sums) }
	for v := range g.NumNodes() {
		clear(sums)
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
		for i, x := range sums[:width] {
			if math.Abs(x) < 1e-9*sums[width+i] {
				x = 0
			}
			values[v*width+i] = x
		}
	}
}
