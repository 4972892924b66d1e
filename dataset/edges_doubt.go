package dataset

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A doubt is about a first row that was read as an edge, and could be a header.
// What gives a header away is that no other edge touches its two nodes.
type doubt struct {
	row    string
	likely bool // nothing in the names speaks for an edge
	err    error
}

// doubtFirstRow returns the doubt that holds if the file starts apart, or nil.
func (r *edgeReader) doubtFirstRow(format Format) *doubt {
	first, rest := r.Sample[0], r.Sample[1:]
	if r.Header != nil || r.Format == EdgeList || r.dictionary || len(rest) == 0 || len(first.Cell(r.target)) == 0 {
		return nil
	}
	cells, source, target := first.Strings(), string(first.Cell(r.source)), string(first.Cell(r.target))
	if text.IsNumber(source) && text.IsNumber(target) {
		return nil
	}
	overNumbers := allNumbers(rest, r.source) && allNumbers(rest, r.target)
	if slices.ContainsFunc(cells, text.IsNumber) && !overNumbers {
		return nil
	}
	letterHeader := slices.Contains([]string{"ij", "st", "xy"}, strings.ToLower(source+target))
	return &doubt{
		row:    table.Fold(source) + " " + table.Fold(target),
		likely: format == EdgeTable && r.alone || overNumbers || letterHeader || !r.namedLikeNode(source) && !r.namedLikeNode(target),
		err:    text.InFile(r.file.name, noHeader(r.Reader, table.List(cells)+" could be a header or an edge")),
	}
}

// startsApart reports whether the first edge shares no node with another row,
// nor its graph, if there is a column for that.
func (r *edgeReader) startsApart() bool {
	if len(r.drafts) == 0 || len(r.drafts[0].edges) == 0 || r.graph >= 0 && r.drafts[0].edgeCount() > 1 {
		return false
	}
	first := r.drafts[0].edges[0]
	ends := first.edgeKeys()[:2]
	source, target, mentions := first.name(ends[0]), first.name(ends[1]), 0
	for b, keys := range r.drafts[0].mentions {
		for _, k := range keys {
			if name := b.name(k); name == source || name == target {
				if mentions++; mentions > 2 {
					return false
				}
			}
		}
	}
	return true
}

// namedLikeNode reports whether name has two digits in a row, as no column's
// name does, or follows the pattern of a node below: n1 above n3, or a above c.
func (r *edgeReader) namedLikeNode(name string) bool {
	own := namePattern(name)
	return strings.Contains(own, "00") || slices.ContainsFunc(r.Sample[1:], func(row table.Row) bool {
		return slices.ContainsFunc([]int{r.source, r.target}, func(column int) bool {
			return strings.TrimRight(namePattern(string(row.Cell(column))), "0") == strings.TrimRight(own, "0")
		})
	})
}

// namePattern spells all digits of a name alike, and all names of one letter in one case.
func namePattern(name string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.IsDigit(r):
			return '0'
		case len(name) == 1 && unicode.IsUpper(r):
			return '^'
		case len(name) == 1:
			return '_'
		}
		return r
	}, name)
}

// settleDoubts refuses files that may well have headers: if half of them are
// likely to, if two likely ones start alike, or if all start alike. One odd
// start among many files of plain edges is an edge.
func settleDoubts(inputs []*input) error {
	var likely []*input
	alike := map[string]int{}
	for _, in := range inputs {
		if in.doubt == nil {
			continue
		}
		if alike[in.doubt.row]++; in.doubt.likely {
			likely = append(likely, in)
		}
	}
	for _, in := range likely {
		if 2*len(likely) >= len(inputs) || alike[in.doubt.row] > 1 {
			return in.doubt.err
		}
		in.notice(fmt.Sprintf("%s: took the first line as an edge, as in the other files, though no other edge touches it", in.file.name))
	}
	if first := inputs[0].doubt; first != nil && len(inputs) > 1 && alike[first.row] == len(inputs) {
		return first.err
	}
	return nil
}

// checkNoCounts refuses a list whose first line gives the numbers of nodes and
// edges. As an edge, it would join two nodes above all the others.
func checkNoCounts(d *draft) error {
	const fewest = 3
	edges := d.edgeCount() - 1
	if edges < fewest || int(d.edges[0].ends[1]) != edges {
		return nil
	}
	first, highest := d.edges[0], key(0)
	for i, s := range d.edges {
		if keys := s.edgeKeys()[2*max(1-i, 0):]; len(keys) > 0 {
			highest = max(highest, slices.Max(keys))
		}
	}
	if nodes := first.ends[0]; nodes-highest > 1 || nodes < highest || edges <= int(highest) {
		return nil
	}
	return first.edgeErrorf(0, "the line looks like the counts of nodes and edges: remove it, or give --format edgelist if it is an edge")
}
