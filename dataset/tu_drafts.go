package dataset

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"

	"github.com/heatprint/heatprint/internal/parallel"
	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// drafts checks the files of a set against each other, and splits them into graphs.
func (set *tuSet) drafts(ctx context.Context, edgeFile string) ([]*draft, error) {
	owners := set.indicator.values
	if len(owners) == 0 {
		return nil, text.InFile(set.indicator.file, table.ErrEmpty)
	}
	nodes := &batch{file: set.indicator.file, nodes: make([]key, len(owners)), nodeLines: set.indicator.lines}
	var stretches runs
	for _, owner := range owners {
		stretches.add(owner)
	}
	drafts := set.splitNodes(nodes, stretches)

	edges := 0
	for _, block := range set.edges {
		edges += block.count()
	}
	if set.weights.width > 1 {
		return nil, text.InFile(set.weights.file, text.OnLine(set.weights.lines.line(0), errors.New("a line should have one weight")))
	}
	err := cmp.Or(
		set.checkNoGraphIsEmpty(drafts),
		set.graphLabels.checkCount(len(drafts), "graph"),
		set.nodeLabels.checkCount(len(owners), "node"),
		set.attributes.checkCount(len(owners), "node"),
		set.weights.checkCount(edges, "edge line"))
	if err != nil {
		return nil, err
	}
	for i, label := range set.graphLabels.values {
		drafts[i].label = label
	}
	for i, weight := range set.weights.values {
		if err := checkWeight(weight); err != nil {
			return nil, text.InFile(set.weights.file, text.OnLine(set.weights.lines.line(i), err))
		}
	}
	nodes.labels, nodes.attributes = set.nodeLabels.values, set.attributes.values
	if set.attributes.width > 0 {
		nodes.attributeNames = text.Numbered(1, set.attributes.width)
	}
	return drafts, set.splitEdges(ctx, edgeFile, drafts, nodes.nodes)
}

// splitNodes makes a draft for each number in the indicator, in rising order. It
// gives each node its position in its graph, and the indicator the drafts' positions.
func (set *tuSet) splitNodes(nodes *batch, stretches runs) []*draft {
	numbers := make([]key, len(stretches))
	for i, run := range stretches {
		numbers[i] = run.graph
	}
	slices.Sort(numbers)
	numbers = slices.Compact(numbers)
	drafts := make([]*draft, len(numbers))
	for number, s := range stretches.spans(nodes) {
		position, _ := slices.BinarySearch(numbers, number)
		if drafts[position] == nil {
			drafts[position] = &draft{id: strconv.Itoa(int(number)), file: nodes.file, line: nodes.nodeLines.line(int(s.from)), lists: make([]nodeList, 1)}
		}
		d := drafts[position]
		d.lists[0].spans = append(d.lists[0].spans, s)
		for i := s.from; i < s.to; i++ {
			set.indicator.values[i], nodes.nodes[i] = int32(position), key(d.count)
			d.count++
		}
	}
	return drafts
}

// checkNoGraphIsEmpty explains labels that outnumber the graphs by a gap in the indicator.
func (set *tuSet) checkNoGraphIsEmpty(drafts []*draft) error {
	if labels := set.graphLabels.count(); labels > len(drafts) && drafts[len(drafts)-1].id == strconv.Itoa(labels) {
		for i, d := range drafts {
			if d.id != strconv.Itoa(i+1) {
				return d.errorf("graph %d has a label and no nodes", i+1)
			}
		}
	}
	return nil
}

// splitEdges turns the set's node numbers into positions, and gives each draft its edges.
func (set *tuSet) splitEdges(ctx context.Context, file string, drafts []*draft, positions []key) error {
	owners := set.indicator.values
	batches, stretches, weights := make([]*batch, len(set.edges)), make([]runs, len(set.edges)), set.weights.values
	for i, block := range set.edges {
		batches[i] = &batch{file: file, ends: block.values, edgeLines: block.lines}
		if weights != nil {
			batches[i].weights, weights = weights[:block.count()], weights[block.count():]
		}
	}
	err := parallel.For(ctx, len(batches), func(i int) error {
		ends := batches[i].ends
		for e := 0; e+1 < len(ends); e += 2 {
			u, v := uint(ends[e]-1), uint(ends[e+1]-1)
			if u >= uint(len(owners)) || v >= uint(len(owners)) {
				return batches[i].edgeErrorf(e/2, "the edge %d, %d is out of range: the set has the nodes 1 to %d", ends[e], ends[e+1], len(owners))
			}
			if owners[u] != owners[v] {
				return batches[i].edgeErrorf(e/2, "the edge joins node %d of graph %s to node %d of graph %s", u+1, drafts[owners[u]].id, v+1, drafts[owners[v]].id)
			}
			ends[e], ends[e+1] = positions[u], positions[v]
			stretches[i].add(owners[u])
		}
		return nil
	})
	for i, b := range batches {
		for position, s := range stretches[i].spans(b) {
			drafts[position].edges = append(drafts[position].edges, s)
		}
	}
	return err
}
