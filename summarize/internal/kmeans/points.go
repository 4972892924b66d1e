// Package kmeans clusters points by Lloyd's algorithm from a k-means++
// start.
//
// It works on the distances between all pairs of points. With n points, and both
// clusters and axes in proportion to n, a round then takes n² steps, not n³.
package kmeans

import (
	"context"
	"math"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/seed"
	"github.com/heatprint/heatprint/internal/vec"
)

// Points holds points in a space that grows by axes. An axis lists one
// coordinate of every point. Equal points are stored once, as one site.
type Points struct {
	siteOf    []int32
	examples  []int32   // a point at each site
	weights   []float64 // the number of points at each site
	distances []float32 // half the squared distance, for each pair of sites
	stride    int       // the length of a row of distances, and of weights, once padded for the vector kernels
}

// New returns points that have no coordinates yet, and that may be given any of
// these axes, of which there must be one or more.
func New(axes [][]float64) Points {
	hashes := make([]uint64, len(axes[0]))
	for _, axis := range axes {
		for i, x := range axis {
			hashes[i] = seed.Mix(hashes[i] + math.Float64bits(x))
		}
	}
	p := Points{siteOf: make([]int32, len(hashes))}
	sites := make(map[uint64]int32, len(hashes))
	for i, hash := range hashes {
		site, seen := sites[hash]
		if !seen {
			site = int32(len(sites))
			sites[hash] = site
			p.examples, p.weights = append(p.examples, int32(i)), append(p.weights, 0)
		}
		p.siteOf[i] = site
		p.weights[site]++
	}
	p.stride = (len(sites) + vec.Lanes - 1) / vec.Lanes * vec.Lanes
	p.weights = append(p.weights, make([]float64, p.stride-len(sites))...)[:len(sites)]
	p.distances = make([]float32, len(sites)*p.stride)
	return p
}

// Clone returns a copy that can be given other axes.
func (p Points) Clone() Points {
	p.distances = slices.Clone(p.distances)
	return p
}

func (p *Points) from(i int) []float32 { return p.distances[i*p.stride:][:len(p.weights)] }

// axesPerPass keeps a panel in the first-level cache.
const axesPerPass = 96

// A panel holds the coordinates of a few sites, axis after axis.
type panel [axesPerPass * vec.PanelWidth]float64

var panels = sync.Pool{New: func() any { return new(panel) }}

// AddAxes gives the points more coordinates.
func (p Points) AddAxes(ctx context.Context, axes [][]float64) error {
	const width = vec.PanelWidth
	n := len(p.weights)
	rows, atOrigin := make([]float64, n*min(len(axes), axesPerPass)), make([]bool, n)
	for pass := range slices.Chunk(axes, axesPerPass) {
		depth := len(pass)
		for a, axis := range pass {
			for i, point := range p.examples {
				rows[i*depth+a] = axis[point]
			}
		}
		for i := range atOrigin {
			atOrigin[i] = !slices.ContainsFunc(rows[i*depth:][:depth], func(x float64) bool { return x != 0 })
		}
		err := parallel.For(ctx, (n+width-1)/width, func(task int) error {
			p.addColumns(task*width, rows, depth, atOrigin)
			return nil
		})
		if err != nil {
			return err
		}
	}
	// Only the lower triangle is up to date.
	for first := 0; first < n; first += width {
		for i := first; i < n; i++ {
			for j := first; j < min(first+width, i); j++ {
				p.distances[j*p.stride+i] = p.distances[i*p.stride+j]
			}
		}
	}
	return nil
}

// addColumns adds to the distances between one panel of sites and those from its
// first on. Sparse axes leave most sites at the origin, and those share their work.
func (p *Points) addColumns(first int, rows []float64, depth int, atOrigin []bool) {
	const width = vec.PanelWidth
	end, columns := min(first+width, len(atOrigin)), panels.Get().(*panel)
	defer panels.Put(columns)
	clear(columns[:depth*width])
	for j := first; j < end; j++ {
		for a, x := range rows[j*depth:][:depth] {
			columns[a*width+j-first] = x
		}
	}
	var own, fromOrigin [width]float32
	for i, known := first, false; i < len(atOrigin); i++ {
		halves := &own
		if atOrigin[i] {
			halves = &fromOrigin
		}
		if !atOrigin[i] || !known {
			vec.HalfDistances(halves[:], rows[i*depth:][:depth], columns[:])
			known = known || atOrigin[i]
		}
		sums := p.from(i)[first:end]
		for j, half := range halves[:len(sums)] {
			sums[j] += half
		}
	}
}
