package dataset

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A tableBlock holds the rows of one block of a table of edges or nodes.
type tableBlock struct {
	*batch
	graphs   nameList
	order    []key // the graph of each stretch of rows
	edgeRuns runs
	nodeRuns runs
	classes  []classCell // where the graph or its class changes
	missing  string      // a node's name that is a mark for a missing value

	lastGraph, lastClass []byte
	finder               weightFinder
}

type classCell struct {
	graph key
	class string
	line  int
}

// graphOf returns the key of a row's graph, which is 0 without such a column.
func (p *tableBlock) graphOf(t *table.Reader, row *table.Row, column int) (key, error) {
	if len(p.order) > 0 && bytes.Equal(row.Cell(column), p.lastGraph) {
		return p.order[len(p.order)-1], nil
	}
	graph := key(0)
	if column >= 0 {
		cell, err := t.Required(row, column)
		if err != nil {
			return 0, err
		}
		if graph, err = p.graphs.key(cell, table.Text); err != nil {
			return 0, err
		}
	}
	p.order, p.lastGraph, p.lastClass = append(p.order, graph), row.Cell(column), nil
	return graph, nil
}

// nodeOf returns the key of the node in a cell.
func (p *tableBlock) nodeOf(t *table.Reader, row *table.Row, column int) (key, error) {
	cell, err := t.Required(row, column)
	if err != nil {
		return 0, err
	}
	return p.key(cell, nodeName)
}

func nodeName(cell []byte) (string, error) {
	name, err := table.Text(cell)
	return text.Unfloat(name), err
}

// read has readRow add each row of a block, and then drops what only reading needed.
func (p *tableBlock) read(t *table.Reader, block text.Block, readRow func(*tableBlock, *table.Row) error) error {
	if err := t.Rows(block, func(row *table.Row) error { return readRow(p, row) }); err != nil {
		return err
	}
	p.missing, p.lastGraph, p.lastClass = firstMissing(p.names), nil, nil
	return cmp.Or(p.pack(), p.graphs.pack())
}

// firstMissing returns the first name that is a mark for a missing value, or "".
func firstMissing(names []string) string {
	if i := slices.IndexFunc(names, table.IsMissing); i >= 0 {
		return names[i]
	}
	return ""
}
