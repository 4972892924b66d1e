package dataset

import (
	"fmt"
	"slices"
	"sort"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// A batch holds edges and nodes as a file, or one block of it, lists them. They
// may belong to many graphs. Every format is read into batches.
type batch struct {
	file string
	nameList

	ends        []key     // two for each edge
	weights     []float64 // nil while all are 1
	edgeLines   lineIndex
	edgeOrigins []int32 // if the edges were sorted, the item that each is in edgeLines

	nodes     []key
	nodeLines lineIndex
	nodeData
}

// nodeData holds columns that are either nil or have an entry for each node.
type nodeData struct {
	aliases        []string // names for nodes that the file refers to by number
	labels         []string // "" for none
	tallies        [][]graph.LabelCount
	sizes          []int32
	attributes     []float64
	attributeNames []string
}

func (b *batch) edgeCount() int { return len(b.ends) / 2 }

func (b *batch) addEdge(u, v key, weight float64, line int) error {
	if weight != 1 || b.weights != nil {
		if err := checkWeight(weight); err != nil {
			return err
		}
		if b.weights == nil {
			b.weights = slices.Repeat([]float64{1}, b.edgeCount())
		}
		b.weights = append(b.weights, weight)
	}
	b.edgeLines.add(b.edgeCount(), line)
	b.ends = append(b.ends, u, v)
	return nil
}

func checkWeight(weight float64) error {
	if weight > 0 {
		return nil
	}
	return fmt.Errorf("the weight %v is not positive; to ignore the weights, give --weight-column none", weight)
}

func (b *batch) addNode(k key, line int) {
	b.nodeLines.add(len(b.nodes), line)
	b.nodes = append(b.nodes, k)
}

// addLabel labels the latest node, sharing the memory of a recent equal label.
func (b *batch) addLabel(label string) {
	recent := b.labels[max(len(b.labels)-8, 0):]
	if i := slices.Index(recent, label); i >= 0 {
		label = recent[i]
	}
	b.labels = append(b.labels, label)
}

// A lineIndex gives the line of each item in a list. It stores only the items
// that break the pattern of one item a line, or of many on the same line.
type lineIndex []lineRun

type lineRun struct{ item, line, step int }

func (x *lineIndex) add(item, line int) {
	if len(*x) > 0 {
		last := &(*x)[len(*x)-1]
		if item == last.item+1 && line == last.line {
			last.step = 0
		}
		if last.line+last.step*(item-last.item) == line {
			return
		}
	}
	*x = append(*x, lineRun{item, line, 1})
}

// extend appends the index of a list whose items follow from first on.
func (x *lineIndex) extend(first int, other lineIndex) {
	for _, run := range other {
		*x = append(*x, lineRun{first + run.item, run.line, run.step})
	}
}

func (x lineIndex) line(item int) int {
	i := sort.Search(len(x), func(i int) bool { return x[i].item > item }) - 1
	if i < 0 {
		return 0
	}
	return x[i].line + x[i].step*(item-x[i].item)
}

// A span is the edges, or the nodes, from one position in a batch up to another.
type span struct {
	*batch
	from, to int32
}

func (s span) edgeKeys() []key { return s.ends[2*int(s.from) : 2*int(s.to)] }
func (s span) nodeKeys() []key { return s.nodes[s.from:s.to] }

func (b *batch) edgeErrorf(edge int, format string, args ...any) error {
	if b.edgeOrigins != nil {
		edge = int(b.edgeOrigins[edge])
	}
	return text.InFile(b.file, text.Errorf(b.edgeLines.line(edge), format, args...))
}

func (b *batch) nodeErrorf(node int, format string, args ...any) error {
	return text.InFile(b.file, text.Errorf(b.nodeLines.line(node), format, args...))
}

// runs says which graph each item of a batch belongs to, a stretch at a time.
type runs []run

type run struct {
	graph key
	end   int32
}

// add appends an item of this graph.
func (r *runs) add(graph key) {
	end := int32(0)
	if n := len(*r); n > 0 {
		last := &(*r)[n-1]
		if last.graph == graph {
			last.end++
			return
		}
		end = last.end
	}
	*r = append(*r, run{graph, end + 1})
}

// spans yields each stretch of b with its graph.
func (r runs) spans(b *batch) func(yield func(key, span) bool) {
	return func(yield func(key, span) bool) {
		from := int32(0)
		for _, run := range r {
			if !yield(run.graph, span{b, from, run.end}) {
				return
			}
			from = run.end
		}
	}
}
