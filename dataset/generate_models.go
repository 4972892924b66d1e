package dataset

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

func checkDegree(degree float64, nodes int) error {
	if !(degree >= 0 && degree <= float64(nodes-1)) {
		return fmt.Errorf("a graph of %s cannot have a mean degree of %v", text.Count(nodes, "node"), degree)
	}
	if degree*float64(nodes)/2 > graph.MaxEdges {
		return fmt.Errorf("the edges pass the limit of %d", graph.MaxEdges)
	}
	return nil
}

func checkEvenDegree(degree float64, nodes int) error {
	if degree < 2 || math.Mod(degree, 2) != 0 {
		return fmt.Errorf("the degree must be even and at least 2, not %v", degree)
	}
	return checkDegree(degree, nodes)
}

func checkShare(what string, share float64) error {
	if share >= 0 && share <= 1 {
		return nil
	}
	return fmt.Errorf("%s must be from 0 to 1, not %v", what, share)
}

// eachByChance visits each of the numbers from to end-1 with probability p, by skipping between them.
func eachByChance(rng *rand.Rand, p float64, from, end int, visit func(int)) {
	rate := -math.Log1p(-min(p, 1))
	for at := float64(from) - 1; p > 0; {
		if at += 1 + math.Floor(rng.ExpFloat64()/rate); at >= float64(end) {
			return
		}
		visit(int(at))
	}
}

// ErdosRenyi joins each pair of nodes by the same chance.
type ErdosRenyi struct {
	Degree float64 // the expected mean
}

// Name returns "erdos-renyi".
func (ErdosRenyi) Name() string { return "erdos-renyi" }

// Check implements [Model].
func (m ErdosRenyi) Check(nodes int) error { return checkDegree(m.Degree, nodes) }

// Draw implements [Model].
func (m ErdosRenyi) Draw(rng *rand.Rand, nodes int, join func(u, v int)) {
	BlockModel{Degree: m.Degree, Blocks: 1}.Draw(rng, nodes, join)
}

// BlockModel splits the nodes into equal blocks, and joins a pair by one chance
// within a block and by another between blocks.
type BlockModel struct {
	Degree float64 // the expected mean, as far as the blocks have room
	Blocks int
	Mixing float64 // the share of a node's edges that leave its block
}

// Name returns "block-model".
func (BlockModel) Name() string { return "block-model" }

// Check implements [Model].
func (m BlockModel) Check(nodes int) error {
	if m.Blocks < 1 || m.Blocks > nodes {
		return fmt.Errorf("%s cannot form %d blocks", text.Count(nodes, "node"), m.Blocks)
	}
	return cmp.Or(checkDegree(m.Degree, nodes), checkShare("the mixing", m.Mixing))
}

// Draw implements [Model].
func (m BlockModel) Draw(rng *rand.Rand, nodes int, join func(u, v int)) {
	size := float64(nodes) / float64(m.Blocks)
	within, between := (1-m.Mixing)*m.Degree/(size-1), m.Mixing*m.Degree/(float64(nodes)-size)
	for block := range m.Blocks {
		start := block * nodes / m.Blocks
		for u := start; u < (block+1)*nodes/m.Blocks; u++ {
			eachByChance(rng, between, 0, start, func(v int) { join(u, v) })
			eachByChance(rng, within, start, u, func(v int) { join(u, v) })
		}
	}
}

// BarabasiAlbert grows a graph from a star. Each new node joins Degree/2 others,
// chosen in proportion to their degrees.
type BarabasiAlbert struct {
	Degree float64 // even
}

// Name returns "barabasi-albert".
func (BarabasiAlbert) Name() string { return "barabasi-albert" }

// Check implements [Model].
func (m BarabasiAlbert) Check(nodes int) error { return checkEvenDegree(m.Degree, nodes) }

// Draw implements [Model].
func (m BarabasiAlbert) Draw(rng *rand.Rand, nodes int, join func(u, v int)) {
	links := int(m.Degree) / 2
	ends := make([]int32, 0, 2*links*nodes) // a node is in it once for each of its edges
	chosenBy := make([]int32, nodes)
	for v := range links {
		join(links, v)
		ends = append(ends, int32(links), int32(v))
	}
	for u := int32(links + 1); int(u) < nodes; u++ {
		for before := len(ends); len(ends) < before+2*links; {
			if v := ends[rng.IntN(before)]; chosenBy[v] != u {
				join(int(u), int(v))
				chosenBy[v], ends = u, append(ends, u, v)
			}
		}
	}
}

// SmallWorld is the model of Watts and Strogatz: a ring in which each node joins
// its nearest, and some edges then have one end moved to a random node.
type SmallWorld struct {
	Degree float64 // even
	Rewire float64 // the chance that an edge moves
}

// Name returns "small-world".
func (SmallWorld) Name() string { return "small-world" }

// Check implements [Model].
func (m SmallWorld) Check(nodes int) error {
	return cmp.Or(checkEvenDegree(m.Degree, nodes), checkShare("the chance of rewiring", m.Rewire))
}

// Draw implements [Model].
func (m SmallWorld) Draw(rng *rand.Rand, nodes int, join func(u, v int)) {
	const attempts = 32 // a node that is joined to nearly all keeps its edge
	links := int(m.Degree) / 2
	partners := make([]int32, nodes*links)
	of := func(u int) []int32 { return partners[u*links : (u+1)*links] }
	for i := range partners {
		partners[i] = int32((i/links + 1 + i%links) % nodes)
	}
	for i := range partners {
		u := i / links
		for left, moves := attempts, rng.Float64() < m.Rewire; moves && left > 0; left-- {
			if v := rng.IntN(nodes); v != u && !slices.Contains(of(u), int32(v)) && !slices.Contains(of(v), int32(u)) {
				partners[i], moves = int32(v), false
			}
		}
		join(u, int(partners[i]))
	}
}

// Grid lays the nodes out in rows of ceil(sqrt(nodes)), the last of which may be short.
type Grid struct {
	Torus bool // join the ends of each row and column
}

// Name returns "grid" or "torus".
func (m Grid) Name() string {
	if m.Torus {
		return "torus"
	}
	return "grid"
}

// Check implements [Model].
func (Grid) Check(int) error { return nil }

// Draw implements [Model].
func (m Grid) Draw(_ *rand.Rand, nodes int, join func(u, v int)) {
	width := int(math.Ceil(math.Sqrt(float64(nodes))))
	for u := range nodes {
		column := u % width
		if column+1 < width && u+1 < nodes {
			join(u, u+1)
		} else if m.Torus && column > 1 {
			join(u, u-column)
		}
		if u+width < nodes {
			join(u, u+width)
		} else if m.Torus && u/width > 1 {
			join(u, column)
		}
	}
}
