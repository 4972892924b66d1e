package dataset

import (
	"context"
	"slices"

	"github.com/heatprint/heatprint/internal/parallel"
)

// sortByGraph returns the edges of blocks graph by graph, and otherwise in order.
// Each new block has only a few graphs, so that it is freed when they are built.
func sortByGraph(ctx context.Context, blocks []*tableBlock, graphs int) ([]*tableBlock, error) {
	counts, weighted := make([]int32, graphs), false
	firsts := make([]int32, len(blocks)+1) // each block's first edge among all
	var lines lineIndex
	for i, p := range blocks {
		for graph, s := range p.edgeRuns.spans(p.batch) {
			counts[graph] += s.to - s.from
		}
		lines.extend(int(firsts[i]), p.edgeLines)
		weighted, firsts[i+1] = weighted || p.weights != nil, firsts[i]+int32(p.edgeCount())
	}

	sorted, places := emptyBlocks(counts, weighted)
	for i, p := range blocks {
		for graph, s := range p.edgeRuns.spans(p.batch) {
			place := &places[graph]
			copy(place.edgeKeys(), s.edgeKeys())
			if p.weights != nil {
				copy(place.weights[place.from:], p.weights[s.from:s.to])
			}
			for e := s.from; e < s.to; e++ {
				place.edgeOrigins[place.from] = firsts[i] + e
				place.from++
			}
		}
		p.ends, p.weights, p.edgeRuns = nil, nil, nil // the block lives on if it has nodes
	}

	return sorted, parallel.For(ctx, len(sorted), func(i int) error {
		p := sorted[i]
		p.file, p.edgeLines = blocks[0].file, lines
		for end, k := range p.ends {
			if k < 0 { // still the key that its old block gave it
				after, _ := slices.BinarySearch(firsts, p.edgeOrigins[end/2]+1)
				p.ends[end], _ = p.keyOf(blocks[after-1].name(k), func(name []byte) (string, error) { return string(name), nil })
			}
		}
		return p.pack()
	})
}

// emptyBlocks returns blocks with room for each graph's count of edges, and each graph's place in them.
func emptyBlocks(counts []int32, weighted bool) (blocks []*tableBlock, places []span) {
	const edgesPerBlock = 32 << 10
	places = make([]span, len(counts))
	p, end := &tableBlock{batch: &batch{}}, int32(0)
	for graph, count := range counts {
		if count > 0 {
			places[graph] = span{p.batch, end, end + count}
			end += count
			p.edgeRuns = append(p.edgeRuns, run{key(graph), end})
		}
		if end >= edgesPerBlock || graph == len(counts)-1 {
			p.ends, p.edgeOrigins = make([]key, 2*end), make([]int32, end)
			if weighted {
				p.weights = slices.Repeat([]float64{1}, int(end))
			}
			blocks, p, end = append(blocks, p), &tableBlock{batch: &batch{}}, 0
		}
	}
	return blocks, places
}
