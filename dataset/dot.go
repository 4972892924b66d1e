package dataset

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/gonum/graph/formats/dot"
	"gonum.org/v1/gonum/graph/formats/dot/ast"

	"github.com/heatprint/heatprint/internal/text"
)

// A dotReader walks the syntax tree that gonum parses. The tree has no
// positions, so the reader finds each name in the text as it passes.
type dotReader struct {
	*document
	rest      string
	lineAt    int
	positions map[string]int // of the nodes, by name
	met       []string       // a stack of the nodes in the open statements
	spare     propertyStack
}

// dotDefaults are the attributes that a graph or subgraph gives its nodes and edges.
type dotDefaults struct{ node, edge *properties }

func (in *input) readDOT(blocks *text.Splitter) error {
	all, err := blocks.All()
	if err != nil || len(bytes.TrimSpace(all)) == 0 {
		return err
	}
	if err := checkBraces(all); err != nil {
		return err
	}
	file, err := dot.ParseBytes(all)
	if err != nil {
		return dotError(err)
	}
	r := &dotReader{rest: string(all), lineAt: 1}
	for _, g := range file.Graphs {
		r.pass("{")
		r.document, r.positions = in.newDocument(r.lineAt), map[string]int{}
		r.id, r.directed = unquoteDOT(g.ID), g.Directed
		if err := r.statements(g.Stmts, dotDefaults{&properties{}, &properties{}}, &r.data); err != nil {
			return err
		}
		if in.Columns.Label == "" {
			r.data.take("label") // the title of the drawing
		}
		for _, drawing := range []string{"width", "height", "fontsize", "penwidth", "peripheries"} {
			delete(r.columns, drawing)
		}
		if err := r.finish(in); err != nil {
			return err
		}
	}
	in.nameByFile(r.document)
	return nil
}

// checkBraces bounds the nesting before a parser that recurses sees it.
func checkBraces(all []byte) error {
	depth := 0
	for i, c := range all {
		if c == '}' {
			depth = max(depth-1, 0)
		} else if c == '{' {
			if depth++; depth > maxNesting {
				return text.OnLine(1+bytes.Count(all[:i], []byte("\n")), errNesting)
			}
		}
	}
	return nil
}

// dotError takes the line and the token from the message of gonum's parser.
func dotError(err error) error {
	found := regexp.MustCompile(`(?s)^(\d+):\d+: error: (.*)`).FindStringSubmatch(err.Error())
	if found == nil {
		return fmt.Errorf("malformed DOT: %w", err)
	}
	line, _ := strconv.Atoi(found[1])
	return text.Errorf(line, "malformed DOT: %.200s", found[2])
}

// pass moves past the next occurrence of a token, and returns its value.
func (r *dotReader) pass(token string) string {
	const window = 4096 // keeps a token that the parser respelt from costing a search to the end
	if i := strings.Index(r.rest[:min(len(r.rest), window+len(token))], token); i >= 0 {
		r.lineAt += strings.Count(r.rest[:i+len(token)], "\n")
		r.rest = r.rest[i+len(token):]
	}
	return unquoteDOT(token)
}

func unquoteDOT(id string) string {
	if len(id) >= 2 && id[0] == '"' {
		return strings.ReplaceAll(id[1:len(id)-1], `\"`, `"`)
	}
	return id
}

func (r *dotReader) attributes(data *properties, attributes ...*ast.Attr) *properties {
	for _, a := range attributes {
		data.add(r.pass(a.Key), r.pass(a.Val))
	}
	return data
}

// statements reads a graph or subgraph. A subgraph leaves its nodes in met,
// since it can be the end of an edge.
func (r *dotReader) statements(statements []ast.Stmt, outer dotDefaults, data *properties) (err error) {
	defaults := dotDefaults{outer.node.clone(), outer.edge.clone()}
	for _, statement := range statements {
		if data == &r.data {
			r.met = r.met[:0]
		}
		switch s := statement.(type) {
		case *ast.Attr:
			r.attributes(data, s)
		case *ast.AttrStmt:
			r.attributes([]*properties{ast.GraphKind: data, ast.NodeKind: defaults.node, ast.EdgeKind: defaults.edge}[s.Kind], s.Attrs...)
			if defaults.node.get("label") == `\N` { // Graphviz's own default: the node's name
				defaults.node.take("label")
			}
		case *ast.NodeStmt:
			err = r.node(s, defaults)
		case *ast.Subgraph:
			_, err = r.vertex(s, defaults)
		case *ast.EdgeStmt:
			err = r.edges(s, defaults)
		}
		if err != nil {
			return err
		}
	}
	return r.ctx.Err()
}

// vertex reads the end of an edge, which is a node or all nodes of a subgraph.
func (r *dotReader) vertex(v ast.Vertex, defaults dotDefaults) (names []string, err error) {
	first := len(r.met)
	if subgraph, ok := v.(*ast.Subgraph); ok {
		err = r.statements(subgraph.Stmts, defaults, &properties{})
		slices.Sort(r.met[first:])
		r.met = r.met[:first+len(slices.Compact(r.met[first:]))]
		return r.met[first:], err
	}
	name := r.pass(v.(*ast.Node).ID)
	if _, met := r.positions[name]; !met {
		r.positions[name] = len(r.positions)
		err = r.addNode(name, r.lineAt, defaults.node)
	}
	r.met = append(r.met, name)
	return r.met[first:], err
}

func (r *dotReader) node(s *ast.NodeStmt, defaults dotDefaults) error {
	names, err := r.vertex(s.Node, defaults)
	defer r.spare.release()
	r.setNode(r.positions[names[0]], r.attributes(r.spare.borrow(nil), s.Attrs...))
	return err
}

func (r *dotReader) edges(s *ast.EdgeStmt, defaults dotDefaults) error {
	chain := make([][]string, 0, 2)
	for link := (&ast.Edge{Vertex: s.From, To: s.To}); link != nil; link = link.To {
		names, err := r.vertex(link.Vertex, defaults)
		if err != nil {
			return err
		}
		chain = append(chain, names)
	}
	line := r.lineAt
	data := r.attributes(r.spare.borrow(defaults.edge), s.Attrs...)
	defer r.spare.release()
	for i, targets := range chain[1:] {
		if implied := len(chain[i]) * len(targets); implied > 1 && r.implied.Add(int64(implied)) > maxImplied {
			return text.Errorf(line, "the edges between subgraphs pass the limit of %d", maxImplied)
		}
		for _, source := range chain[i] {
			for _, target := range targets {
				if err := r.addEdge(source, target, line, data); err != nil {
					return err
				}
			}
		}
	}
	return nil
}
