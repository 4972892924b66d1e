package dataset

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/text"
)

// A key stands for the name of a node or graph. A name that is a small natural
// number is its own key; the others count down from -1 in their batch.
type key = int32

// A batch holds edges and nodes as a file, or one block of it, lists them. They
// may belong to many graphs. Every format is read into batches.
type batch struct {
	file  string
	names []string
	keys  map[string]key // of the names, while the batch is being read

	ends      []key     // two for each edge
	weights   []float64 // nil while all are 1
	edgeLines lineIndex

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

// key returns the key of a name, which decode turns into text if it is new.
func (b *batch) key(raw []byte, decode func([]byte) (string, error)) (key, error) {
	if n, ok := text.Natural(raw); ok {
		return key(n), nil
	}
	if k, ok := b.keys[string(raw)]; ok {
		return k, nil
	}
	name, err := decode(raw)
	if err != nil {
		return 0, err
	}
	k := ^key(len(b.names))
	if n, ok := text.Natural(name); ok {
		k = key(n)
	} else {
		b.names = append(b.names, name)
	}
	if b.keys == nil {
		b.keys = map[string]key{}
	}
	if name != string(raw) {
		name = string(raw)
	}
	b.keys[name] = k
	return k, nil
}

func (b *batch) name(k key) string {
	if k < 0 {
		return b.names[^k]
	}
	return strconv.Itoa(int(k))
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
