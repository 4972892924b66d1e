package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// Limits on one graph. They keep every position within 32 bits.
const (
	MaxNodes = 100_000_000
	MaxEdges = 1_000_000_000 // as listed, repeats included
)

// A Builder collects nodes and edges for a [Graph]. The zero value is ready to
// use. Naming a node creates it and all nodes of lower number.
//
// An edge may be listed in one direction or both, and more than once; it is one
// edge all the same. The first mistake in a call is kept and returned by Build.
type Builder struct {
	nodes    int
	from, to []int32
	weights  []float64 // empty until a weight other than 1 is seen
	repeats  int

	names      []string
	sizes      []int32
	labels     []nodeLabel
	attributes []float64
	dimensions int

	err     error
	scratch []int32
}

type nodeLabel struct {
	node int32
	LabelCount
}

// An EdgeError reports an edge that cannot be part of a graph.
type EdgeError struct {
	Index int // the number of edges that were added before this one
	Cause string
}

// Error returns the cause.
func (e *EdgeError) Error() string { return e.Cause }

// FromEdges returns the unweighted graph with these edges and at least the
// given number of nodes.
func FromEdges(nodes int, edges [][2]int) (*Graph, error) {
	var b Builder
	b.Grow(nodes)
	for _, e := range edges {
		b.AddEdge(e[0], e[1])
	}
	return b.Build()
}

// Reset empties the builder and keeps its memory for the next graph.
func (b *Builder) Reset() {
	*b = Builder{
		from: b.from[:0], to: b.to[:0], weights: b.weights[:0],
		names: b.names[:0], sizes: b.sizes[:0], labels: b.labels[:0], attributes: b.attributes[:0],
		scratch: b.scratch,
	}
}

// Grow makes sure that the graph has at least the given number of nodes.
func (b *Builder) Grow(nodes int) {
	if nodes > 0 {
		b.touch(nodes - 1)
	}
}

// AddEdge joins u and v with weight 1.
func (b *Builder) AddEdge(u, v int) { b.AddWeightedEdge(u, v, 1) }

// AddWeightedEdge joins u and v. The weight must be positive and finite.
func (b *Builder) AddWeightedEdge(u, v int, weight float64) {
	if !b.touch(u) || !b.touch(v) {
		return
	}
	if weight != 1 || len(b.weights) > 0 {
		if !(weight > 0 && weight <= math.MaxFloat64) {
			b.fail(&EdgeError{len(b.from), fmt.Sprintf("weight %v is not a positive, finite number", weight)})
			return
		}
		b.weights = append(padded(b.weights, len(b.from), 1), weight)
	}
	b.from = append(b.from, int32(u))
	b.to = append(b.to, int32(v))
}

// AddEdges joins ends[0] and ends[1], ends[2] and ends[3], and so on, with weight 1.
// It is the quickest way to add many.
func (b *Builder) AddEdges(ends []int32) {
	if len(ends)%2 != 0 {
		b.fail(fmt.Errorf("%d ends cannot be paired into edges", len(ends)))
		return
	}
	first, count := len(b.from), len(ends)/2
	b.Reserve(count)
	from, to, highest := b.from[first:first+count], b.to[first:first+count], uint32(0)
	for i := range from {
		from[i], to[i] = ends[2*i], ends[2*i+1]
		highest = max(highest, uint32(from[i]), uint32(to[i]))
	}
	if count > 0 && b.touch(int(int32(highest))) {
		b.from, b.to = b.from[:first+count], b.to[:first+count]
		if len(b.weights) > 0 {
			b.weights = padded(b.weights, len(b.from), 1)
		}
	}
}

// Reserve makes room for so many more edges.
func (b *Builder) Reserve(edges int) {
	b.from, b.to = slices.Grow(b.from, edges), slices.Grow(b.to, edges)
}

// SetName names node v.
func (b *Builder) SetName(v int, name string) {
	if b.touch(v) {
		b.names = padded(b.names, v+1, "")
		b.names[v] = name
	}
}

// SetSize records that v stands for size nodes of a larger graph.
func (b *Builder) SetSize(v, size int) {
	if size < 1 || size > MaxNodes {
		b.fail(fmt.Errorf("node size %d is not between 1 and %d", size, MaxNodes))
	} else if b.touch(v) {
		b.sizes = padded(b.sizes, v+1, 1)
		b.sizes[v] = int32(size)
	}
}

// AddLabel gives node v a label.
func (b *Builder) AddLabel(v int, label string) { b.AddLabelCount(v, LabelCount{label, 1}) }

// AddLabelCount gives the node v of a summary a label, several times over.
func (b *Builder) AddLabelCount(v int, label LabelCount) {
	if label.Count < 1 || label.Count > MaxNodes {
		b.fail(fmt.Errorf("label count %d is not between 1 and %d", label.Count, MaxNodes))
	} else if b.touch(v) {
		b.labels = append(b.labels, nodeLabel{int32(v), label})
	}
}

// SetAttributes copies values, which must be finite, as the attributes of v.
// All nodes have equally many; a node that is given none has zeros.
func (b *Builder) SetAttributes(v int, values []float64) {
	if len(b.attributes) == 0 {
		b.dimensions = len(values)
	}
	switch {
	case len(values) != b.dimensions:
		b.fail(fmt.Errorf("a node has %d attributes where others have %d", len(values), b.dimensions))
	case slices.ContainsFunc(values, func(x float64) bool { return math.IsNaN(x) || math.IsInf(x, 0) }):
		b.fail(errors.New("a node attribute is not a finite number"))
	case b.touch(v):
		b.attributes = padded(b.attributes, (v+1)*b.dimensions, 0)
		copy(b.attributes[v*b.dimensions:], values)
	}
}

// Repeats returns how many edges the last Build dropped because they had
// already been listed in the same direction.
func (b *Builder) Repeats() int { return b.repeats }

// Build returns the graph, which shares no memory with the builder. An edge
// with a bad weight, or with two different weights, gives an [*EdgeError].
func (b *Builder) Build() (*Graph, error) {
	if len(b.from) > MaxEdges {
		b.fail(fmt.Errorf("a graph has more than %d edges", MaxEdges))
	}
	if b.err != nil {
		return nil, b.err
	}
	data, err := b.nodeData()
	if err != nil {
		return nil, err
	}
	g := &Graph{nodeData: data}
	if err := b.compress(g); err != nil {
		return nil, err
	}
	return g, nil
}

func (b *Builder) nodeData() (nodeData, error) {
	names, err := text.Pack(b.names)
	data := nodeData{names: names, dimensions: b.dimensions}
	if len(b.sizes) > 0 {
		data.sizes = paddedCopy(b.sizes, b.nodes, 1)
	}
	if b.dimensions > 0 {
		data.attributes = paddedCopy(b.attributes, b.nodes*b.dimensions, 0)
	}
	if len(b.labels) > 0 {
		data.labels, data.labelStarts = b.countLabels()
	}
	return data, err
}

// countLabels lists the labels node by node, adding up the counts of equal ones.
func (b *Builder) countLabels() (labels []LabelCount, starts []int32) {
	slices.SortFunc(b.labels, func(x, y nodeLabel) int {
		if x.node != y.node {
			return cmp.Compare(x.node, y.node)
		}
		return strings.Compare(x.Label, y.Label)
	})
	labels, starts = make([]LabelCount, 0, len(b.labels)), make([]int32, b.nodes+1)
	for i, l := range b.labels {
		if i > 0 && l.node == b.labels[i-1].node && l.Label == b.labels[i-1].Label {
			labels[len(labels)-1].Count += l.Count
			continue
		}
		labels = append(labels, l.LabelCount)
		starts[l.node+1]++
	}
	accumulate(starts)
	return labels, starts
}

// touch creates node v, and reports whether that is a possible number.
func (b *Builder) touch(v int) bool {
	if uint(v) >= MaxNodes {
		b.failNode(v)
		return false
	}
	b.nodes = max(b.nodes, v+1)
	return true
}

func (b *Builder) failNode(v int) {
	b.fail(fmt.Errorf("node number %d is not between 0 and %d", v, MaxNodes-1))
}

func (b *Builder) fail(err error) {
	if b.err == nil {
		b.err = err
	}
}

func padded[T any](s []T, length int, fill T) []T {
	for s = slices.Grow(s, max(length-len(s), 0)); len(s) < length; {
		s = append(s, fill)
	}
	return s
}

func paddedCopy[T any](s []T, length int, fill T) []T {
	return padded(append(make([]T, 0, length), s...), length, fill)
}

// accumulate turns counts into running totals.
func accumulate(counts []int32) {
	for i := 1; i < len(counts); i++ {
		counts[i] += counts[i-1]
	}
}
