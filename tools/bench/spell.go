package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"gonum.org/v1/gonum/graph/encoding/graph6"

	"github.com/heatprint/heatprint/dataset"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/atomicfile"
)

// A spelling is a format that heatprint reads but does not write, with # for a node.
type spelling struct{ start, node, middle, edge, end string }

var spellings = map[string]spelling{
	".gml":  {"graph [\n", "node [ id # ]\n", "", "edge [ source # target # ]\n", "]\n"},
	".gexf": {"<gexf><graph><nodes>\n", "<node id=\"#\"/>\n", "</nodes><edges>\n", "<edge source=\"#\" target=\"#\"/>\n", "</edges></graph></gexf>\n"},
	".dot":  {"graph {\n", "#;\n", "", "# -- #;\n", "}\n"},
	".json": {`{"nodes": [{"id": 0}`, `, {"id": #}`, `], "links": [{"source": 0, "target": 1}`, `, {"source": #, "target": #}`, "]}\n"},
	".mtx":  {start: "%%MatrixMarket matrix coordinate pattern general\nSIZES\n", edge: "# #\n"},
}

// spellInput rewrites the set args[0] as the file args[1]: all its graphs in the
// formats graph6 and DGCNN, and its first in the others.
func spellInput(args []string) error {
	data, err := dataset.Load(context.Background(), args[0], dataset.Options{})
	if err != nil {
		return err
	}
	return atomicfile.Write(args[1], func(file io.Writer) error {
		w := bufio.NewWriter(file)
		switch extension := filepath.Ext(args[1]); extension {
		case ".g6":
			for _, g := range data.Graphs {
				fmt.Fprintln(w, graph6.Encode(g.Gonum()))
			}
		case ".txt":
			fmt.Fprintln(w, len(data.Graphs))
			for _, g := range data.Graphs {
				fmt.Fprintln(w, g.NumNodes(), 0)
				for v := range g.NumNodes() {
					fmt.Fprintln(w, 0, len(g.Neighbors(v)), strings.Trim(fmt.Sprint(g.Neighbors(v)), "[]"))
				}
			}
		default:
			spellings[extension].write(w, data.Graphs[0])
		}
		return w.Flush()
	})
}

func (s spelling) write(w io.Writer, g *graph.Graph) {
	fmt.Fprint(w, strings.Replace(s.start, "SIZES", fmt.Sprint(g.NumNodes(), g.NumNodes(), g.NumEdges()), 1))
	for v := range g.NumNodes() {
		fmt.Fprint(w, strings.Replace(s.node, "#", fmt.Sprint(v+1), 1))
	}
	fmt.Fprint(w, s.middle)
	edge := strings.ReplaceAll(s.edge, "#", "%d")
	for e := range g.Edges() {
		fmt.Fprintf(w, edge, e.U+1, e.V+1)
	}
	fmt.Fprint(w, s.end)
}
