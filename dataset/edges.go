package dataset

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// An edgeReader reads a table or list of edges.
type edgeReader struct {
	*input
	*table.Reader
	edgeLayout
	gathering
}

func (in *input) readEdges(blocks *text.Splitter, format Format) error {
	if first, err := blocks.Peek(); err != nil {
		return err
	} else if bytes.HasPrefix(first.Text, []byte("% bip ")) && in.Format != EdgeList {
		return text.Errorf(1, "in KONECT's bipartite format the two columns number different nodes: give them different names and remove this line")
	}
	t, layout, err := in.openEdges(blocks, format)
	if err != nil {
		return err
	}
	r := &edgeReader{input: in, Reader: t, edgeLayout: layout}
	doubt := r.doubtFirstRow(format) // reading overwrites the sample
	var shared *sharedNames
	if r.graph < 0 && !blocks.Exhausted() { // one large graph, whose names recur in all blocks
		shared = new(sharedNames)
	}
	err = text.StreamBlocks(in.ctx, blocks, func(block text.Block) (*tableBlock, error) {
		p := &tableBlock{batch: &batch{file: in.file.name}}
		if r.readNumbers(p, block) {
			return p, nil
		}
		p.shared = shared
		p.ends = make([]key, 0, 2*block.Count)
		return p, p.read(t, block, r.readRow)
	}, r.gather)
	if err != nil {
		return err
	}
	if err := r.deal(); err != nil {
		return err
	}
	if shared != nil {
		r.noteMissing(firstMissing(shared.names))
	}
	if r.lone > 0 {
		r.notice(fmt.Sprintf("%s: took %s with no target as naming a node, not an edge", r.file.name, text.Count(r.lone, "row")))
	}
	if doubt != nil && r.startsApart() {
		in.doubt = doubt
	}
	if r.Header == nil && r.graph < 0 && r.Format != EdgeList && len(r.drafts) == 1 {
		return checkNoCounts(r.drafts[0])
	}
	return nil
}

// readNumbers takes a block in one go if it holds nothing but plain numbers.
func (r *edgeReader) readNumbers(p *tableBlock, block text.Block) bool {
	width := r.Width()
	if r.class >= 0 || r.dictionary || block.First <= r.HeaderLine {
		return false
	}
	cells := block.Naturals(width, r.Separator)
	if cells == nil {
		return false
	}
	if r.weight >= 0 {
		weights := make([]float64, block.Count)
		for i := range weights {
			weights[i] = float64(cells[i*width+r.weight])
		}
		if slices.Contains(weights, 0) {
			return false
		}
		if slices.Max(weights) > 1 {
			p.weights = weights
		}
	}
	p.ends, p.edgeLines = cells, lineIndex{{0, block.First, 1}}
	if width > 2 || r.source != 0 {
		p.ends = make([]key, 2*block.Count)
		for i := range block.Count {
			p.ends[2*i], p.ends[2*i+1] = cells[i*width+r.source], cells[i*width+r.target]
		}
	}
	if r.graph < 0 {
		p.edgeRuns = runs{{0, int32(block.Count)}}
	} else {
		for i := r.graph; i < len(cells); i += width {
			p.edgeRuns.add(cells[i])
		}
	}
	return true
}

func (r *edgeReader) readRow(p *tableBlock, row *table.Row) error {
	if r.Header == nil && !r.dictionary {
		if err := r.CheckWidth(row); err != nil {
			return err
		}
	}
	graph, err := p.graphOf(r.Reader, row, r.graph)
	if err != nil {
		return err
	}
	if cell := row.Cell(r.class); len(cell) > 0 && !bytes.Equal(cell, p.lastClass) {
		class, err := table.Text(cell)
		if err != nil {
			return err
		}
		p.classes, p.lastClass = append(p.classes, classCell{graph, class, row.Line}), cell
	}
	u, err := p.nodeOf(r.Reader, row, r.source)
	if err != nil {
		return err
	}
	if r.target < len(row.Cells) && r.isBlank(row.Cells[r.target]) && r.isBlank(row.Cell(r.weight)) {
		p.addNode(u, row.Line)
		p.nodeRuns.add(graph)
		return nil
	}
	v, err := p.nodeOf(r.Reader, row, r.target)
	if err != nil {
		return err
	}
	weight := 1.0
	if r.weight >= 0 {
		weight, err = r.Number(row, r.weight)
	} else if r.dictionary {
		weight, err = r.weightInDictionary(p, row)
	}
	if err != nil {
		return err
	}
	p.edgeRuns.add(graph)
	return p.addEdge(u, v, weight, row.Line)
}

func (r *edgeReader) isBlank(cell []byte) bool {
	return len(cell) == 0 || r.numbered && table.IsMissing(string(cell))
}

// noteMissing tells the user of a node whose name is a mark for a missing value.
func (r *edgeReader) noteMissing(name string) {
	if name != "" {
		r.notice(text.Quote(name) + " is taken as the name of a node; a row without a target has an empty cell")
	}
}

// pythonItem matches 'key': value, where NumPy 2 may have wrapped the value as np.float64(2.0).
var pythonItem = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`['"]([^'"]*)['"]\s*:\s*(?:np\.\w+\()?['"]?([^\s,'")}]*)`)
})

func (r *edgeReader) weightInDictionary(p *tableBlock, row *table.Row) (float64, error) {
	dictionary := bytes.Join(row.Cells[2:], []byte(" "))
	if !bytes.HasPrefix(dictionary, []byte("{")) || !bytes.HasSuffix(dictionary, []byte("}")) {
		return 0, fmt.Errorf("the line should end in a dictionary, as the first does, and not in %s", text.Quote(dictionary))
	}
	var data properties
	for _, item := range pythonItem().FindAllSubmatch(dictionary, -1) {
		data.add(string(item[1]), string(item[2]))
	}
	return p.finder.weight(r.loader, &data)
}
