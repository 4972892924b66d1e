package dataset_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/heatprint/heatprint/dataset"
)

type (
	options = dataset.Options
	columns = dataset.Columns
)

// tu is a path, then an edge beside a lone node, then a graph with no edge.
var tu = files{
	"S_A.txt":               "1, 2\n2, 1\n2, 3\n3, 2\n5, 6\n",
	"S_graph_indicator.txt": "1\n1\n1\n2\n2\n2\n3\n",
	"S_graph_labels.txt":    "-1\n1\n-1\n",
}

const tuSpelt = "1=-1: 0-1 1-2 | 2=1: 1-2 0 | 3=-1: 0"

// samples hold one weighted graph in each format of one graph a file.
var samples = files{
	"g.edges": "# comment\n% another\na b 2 # trailing\nb\tc\t1\n",
	"g.txt":   "a b {'color': 'red, dark', 'weight': np.float64(2.0)}\nb c {}\n",
	"g.csv":   "Source,Target,Type,Id,Weight\na,b,Undirected,0,2\nb,c,Undirected,1,1\n",
	"g.graphml": `<?xml version="1.0" encoding="ISO-8859-1"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">
<key id="d0" for="edge" attr.name="weight"><default>1</default></key><graph id="G"><node id="a"/><node id="b"/><node id="c"/>
<edge source="a" target="b"><data key="d0">2.0</data></edge><edge source="b" target="c"/></graph></graphml>`,
	"g.gexf": `<gexf xmlns="http://gexf.net/1.3"><meta/><graph><nodes><node id="a" label="a"/><node id="b"/><node id="c"/></nodes>
<edges><edge source="a" target="b" weight="2"/><edge source="b" target="c"/></edges></graph></gexf>`,
	"g.gml": `graph [ # comment
node [ id 0 label "a" ] node [ id 1 label "&#98;" graphics [ x 1 ] ] node [ id 2 label "c" ]
edge [ source 0 target 1 weight 2.0 ] edge [ source 1 target 2 ] ]`,
	"g.dot":  "strict graph G {\n label=\"title\"; node [shape=box]; a -- \"b\" [weight=\"2\"];\n b -- {c}\n}\n",
	"g.json": `{"graph":{},"nodes":[{"id":"a"},{"id":"b"},{"id":"c"}],"links":[{"source":"a","target":"b","weight":2},{"source":"b","target":"c"}]}`,
}

func utf16(s string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(s)
	return encoded
}

// disguises change a text file without changing what it holds.
var disguises = map[string]func(string) string{
	"as it is":         func(s string) string { return s },
	"no final newline": func(s string) string { return strings.TrimSuffix(s, "\n") },
	"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
	"byte order mark":  func(s string) string { return "\ufeff" + s },
	"UTF-16":           func(s string) string { return utf16(strings.Replace(s, "ISO-8859-1", "UTF-16", 1)) },
	"padding":          func(s string) string { return strings.ReplaceAll(s, "\n", "  \n  ") },
	"blank last lines": func(s string) string { return s + "\n\n \n" },
	"gzip":             gzipped,
}

func TestAFormatIsRecognisedAfterALongComment(t *testing.T) {
	licence := strings.Repeat("# Neither <a><gexf> nor <graphml> is warranted -- at all.\n", 300)
	_, graphML, _ := strings.Cut(samples["g.graphml"], "?>")
	for _, content := range []string{"<!--" + licence + "-->" + graphML, "<!--" + licence + "-->" + samples["g.gexf"],
		licence + samples["g.gml"], licence + samples["g.dot"], "/*" + licence + "*/" + samples["g.dot"], licence + samples["g.edges"]} {
		if d, err := (files{"g.txt": content}).load(t, "g.txt", options{}); err != nil || spell(d) != "g: a-b*2 b-c" {
			t.Errorf("%s was misread: %v", content[len(licence):], err)
		}
	}
}

func TestEveryFormatGivesTheSameGraph(t *testing.T) {
	for name, content := range samples {
		for disguise, change := range disguises {
			d, err := files{name: change(content)}.load(t, name, options{})
			if err != nil {
				t.Errorf("%s, %s: %v", name, disguise, err)
			} else if got := spell(d); got != "g: a-b*2 b-c" {
				t.Errorf("%s, %s: got %s", name, disguise, got)
			}
		}
		if d, err := (files{"g": content}).load(t, "g", options{}); err != nil || spell(d) != "g: a-b*2 b-c" {
			t.Errorf("%s without its extension: %v", name, err)
		}
	}
}

func TestEveryFormatRefusesBadWeights(t *testing.T) {
	for name, content := range map[string]string{
		"g.edges":   "0 1 1\n1 2 W\n",
		"g.txt":     "0 1 {}\n1 2 {'weight': W}\n",
		"g.csv":     "source,target,weight\n0,1,W\n",
		"g.graphml": "<graphml><graph>\n<edge source='0' target='1'><data key='weight'>W</data></edge></graph></graphml>",
		"g.gexf":    "<gexf><graph><edges>\n<edge source='0' target='1' weight='W'/></edges></graph></gexf>",
		"g.gml":     "graph [ node [ id 0 ]\nedge [ source 0 target 0 weight W ] ]",
		"g.dot":     "graph {\n0 -- 1 [weight=\"W\"] }",
		"g.json":    "{\"nodes\":[{\"id\":0}],\n\"links\":[{\"source\":0,\"target\":0,\"weight\":\"W\"}]}",
		"g.jsonl":   record + `{"edge_index":[[0],[1]],"edge_weight":["W"]}`,
		"g.mtx":     "%%MatrixMarket matrix array real general\n1 1\nW\n",
	} {
		line := 1 + strings.Count(content[:strings.Index(content, "W")], "\n")
		for _, weight := range []string{"2", "-1", "NaN", "Inf"} {
			_, err := files{name: strings.Replace(content, "W", weight, 1)}.load(t, name, options{})
			if (err == nil) != (weight == "2") || err != nil && !strings.Contains(err.Error(), fmt.Sprintf("%s:%d: ", name, line)) {
				t.Errorf("%s with the weight %s: got %v", name, weight, err)
			}
		}
	}
}

func TestTUInDisguise(t *testing.T) {
	for disguise, change := range disguises {
		changed := files{}
		for name, content := range tu {
			changed[name] = change(content)
		}
		if d, err := changed.load(t, ".", options{}); err != nil || spell(d) != tuSpelt {
			t.Errorf("%s: %v", disguise, err)
		}
	}
}

func TestHeatOfAwkwardGraphs(t *testing.T) {
	for content, want := range map[string]float64{
		"10 20\n20 70\n":                         1.503215,
		"a b\nb c\n":                             1.503215,
		"1 2\n1 2\n2 3\n":                        1.503215,
		"0 0\n0 1\n":                             1 + math.Exp(-1.5),
		"0 1\n0 2\n1 2\n":                        1.446260,
		"0 1\n1 2\n2 3\n":                        1.964996,
		"0 1\n1 2\n2 0\n3 4\n4 5\n5 3\n":         2.892521,
		`{"edge_index":[[1],[2]],"num_nodes":3}`: 2.135335,
		`{"edge_index":[[0],[1]],"num_nodes":3}`: 2.135335,
		`{"edge_index":[],"num_nodes":1}`:        1,
	} {
		d, err := files{"g": content}.load(t, "g", options{})
		must(t, err)
		if got := heat(d.Graphs[0]); math.Abs(got-want) > 1e-6 {
			t.Errorf("%q has heat trace %v, want %v", content, got, want)
		}
	}
}

const (
	edges  = "graph,source,target\nx,a,b\ny,1,2\nx,b,c\n"
	dgcnn  = "2\n2 -1\n7 1 1 0.5\n8 1 0 1.5\n1 1\n7 0 2\n"
	matrix = "%%MatrixMarket matrix coordinate real symmetric\n% c\n4 4 3\n2 1 2.5\n3 3 1\n3 2 0\n"
	record = `{"edge_index":[[0,1],[1,0]],"edge_attr":[[9],[9]],"node_feat":[[1,2],[3,4]],"y":[1],"num_nodes":2}` + "\n"
	karate = `{"7": [[0, 1], [1, 5]], "3": [[0, 1]]}`
)

func TestReadings(t *testing.T) {
	for name, c := range map[string]struct {
		files
		source string
		options
		want, notice string
	}{
		"TU by its edge file": {files: tu, source: "S_A.txt", want: tuSpelt},
		"TU in a cluttered zip": {source: "s.zip", want: tuSpelt, files: files{"s.zip": tu.with(
			"__MACOSX/._S_A.txt", "\x00", ".DS_Store", "\x00", "README.txt~", "x", "S_A.txt~", "x").zipped()}},
		"TU labels and one attribute": {want: "1=-1: 0-1 1-2 0/0[1] 1/2000000000[2] 2/1,2[3] | 2=1: 1-2 0/1,2[4] 1/1,2,3[5] 2/0[6] | 3=-1: 0/0[7]",
			files: tu.with("S_node_labels.txt", "0\n2000000000\n1, 2\n1,2\n1,2,3\n0\n0\n", "S_node_attributes.txt", "1\n2\n3\n4\n5\n6\n 7.0\n")},
		"TU edge attributes are no weights": {files: tu.with("S_edge_attributes.txt", "2\n2\n2\n2\n2\n"), want: tuSpelt},
		"TU below other graphs":             {files: files{"a.edges": "0 1\n", "x/S_A.txt": "1,2\n", "x/S_graph_indicator.txt": "1\n1\n"}, want: "1: 0-1", notice: `not "a.edges"`},
		"TU nodes out of order":             {files: files{"S_A.txt": "1,3\n", "S_graph_indicator.txt": "2\n1\n2\n"}, want: "1: 0 | 2: 0-1"},

		"numbers as names":     {files: files{"g.edges": "70 20\n10 20\n900000000 10\n"}, want: "g: 10-20 10-900000000 20-70"},
		"a long preamble":      {files: files{"g.edges": strings.Repeat("# licence\n", 20_000) + "0 1\n"}, want: "g: 0-1"},
		"leading zeros":        {files: files{"g.edges": "7 007\n"}, want: "g: 7-007"},
		"floats as names":      {files: files{"g.edges": "1.0 2\n2.000000e+00 3.0\n"}, want: "g: 1-2 2-3"},
		"a repeat":             {files: files{"g.edges": "1 2\n1 2\n2 1\n2 3\n"}, want: "g: 1-2 2-3", notice: "1 repeated edge"},
		"nodes called u and v": {files: files{"g.edges": "u v\nv w\n"}, want: "g: u-v v-w"},
		"words like a header":  {files: files{"g.edges": "a b\nc d\nfrom to\n"}, want: "g: a-b c-d from-to"},
		"names with spaces":    {files: files{"g.edges": "New York\tBoston\n"}, want: "g: New York-Boston"},
		"an unusual header":    {files: files{"g.csv": "atom1,atom2\n1,2\n"}, want: "g: 1-2", notice: "as the header"},
		"a decimal comma":      {files: files{"g.edges": "0 1 0,5\n1 2 1,5\n"}, want: "g: 0-1*0.5 1-2*1.5"},
		"weights ignored":      {files: files{"g.edges": "0 1 -5\n"}, options: options{Columns: columns{Weight: "none"}}, want: "g: 0-1"},

		"edge table": {files: files{"e.csv": edges}, want: "x: a-b b-c | y: 1-2"},
		"spreadsheet": {want: "x: a-b*1.234 b-c*2.5",
			files: files{"E.CSV": "Report;;;\r;;;\rWEIGHT ;Graph ID;From;To;\r1,234; x;a;b\r\r\"2,5\";x;b;c\r;;;\r"}},
		"nodes named as columns":    {files: files{"e.csv": "from,to\nto,be\nbe,or\n"}, want: "e: to-be be-or"},
		"pandas without names":      {files: files{"e.csv": "0,1\na,b\nb,c\n"}, want: "e: a-b b-c"},
		"pandas with its index":     {files: files{"e.csv": ",0,1\n0,5,6\n1,6,7\n"}, want: "e: 5-6 6-7"},
		"an edge like a header":     {files: files{"e.csv": "0,1\n1,2\n"}, want: "e: 0-1 1-2", notice: "as an edge"},
		"a pandas series":           {files: files{"e.csv": edges, "labels.csv": ",0\nx,1\ny,0\n"}, want: "x=1: a-b b-c | y=0: 1-2"},
		"R's write.table":           {files: files{"e.txt": "\"from\" \"to\"\n\"1\" 1e+05 7\n\"2\" 100000 8\n"}, want: "e: 7-100000 8-100000"},
		"NULL among numbers":        {files: files{"e.csv": "src,dst,weight\n1,2,3\n3,NULL,NULL\n4,NA,\n"}, want: "e: 1-2*3 3 4", notice: "no target"},
		"NA among names":            {files: files{"e.csv": "src,dst\n1,NA\n1,ZA\n"}, want: "e: 1-NA 1-ZA", notice: "name of a node"},
		"classes are no attributes": {files: files{"e.csv": "src,dst\na,b\n", "nodes.csv": "node,y,graph_label\na,2,1\nb,3,1\n"}, want: "e: a-b a[2] b[3]", notice: "graph_label"},
		"a header of two sides":     {files: files{"g.txt": "Gene_A\tGene_B\nTP53\tMDM2\n"}, want: "g: TP53-MDM2", notice: "as the header"},
		"nodes like two sides":      {files: files{"g.txt": "gene1 gene2\ngene3 x\n"}, want: "g: gene1-gene2 gene3-x"},
		"NumPy's numbers in GML":    {files: files{"g.gml": "graph [ node [ id 0 ] edge [ source 0 target 0 weight NP.FLOAT64(4.5) ] ]"}, want: "g: 0-0*4.5"},
		"the first spelling in GML": {files: files{"g.gml": "graph [ node [ id 0 ] edge [ source 0 target 0 weight 3 Weight 5 ] ]"}, want: "g: 0-0*3"},
		"a node named graph":        {files: files{"g.txt": "graph theory {}\ntheory x {}\n"}, want: "g: graph-theory theory-x"},
		"nodes named as tags":       {files: files{"g.txt": "<a> <graphml>\n"}, want: "g: <a>-<graphml>"},
		"hashtags":                  {files: files{"e.csv": "# note\nsource,target\n#go,#c\n# note\n"}, want: "e: #go-#c"},
		"joined files":              {files: files{"e.csv": edges + edges[:20] + "z,p,q\n"}, want: "x: a-b b-c | y: 1-2 | z: p-q"},
		"class and lone row":        {files: files{"e.csv": "graph,src,dst,class\nw,n,,B\nx,a,b,A\n"}, want: "w=B: n | x=A: a-b", notice: "no target"},
		"labels of edges":           {files: files{"e.csv": "graph,src,dst,label\nx,a,b,1\nx,b,c,2\n"}, want: "x: a-b b-c", notice: "varies"},
		"columns by position": {files: files{"e.csv": "5,0,1\n6,0,1\n"}, want: "5: 0-1 | 6: 0-1",
			options: options{Columns: columns{Graph: "1"}}},
		"tables joined by id": {source: "e.csv", options: options{Labels: "l.tsv", Nodes: "n.csv"}, notice: `"z"`,
			want: "x=no: c-b a-b c/O[3] a/C[1] b/C[2] | y=yes: 1-2 1/C[4] 2/C[5] 9/N[6] | z=no: q/C[7]",
			files: files{"e.csv": edges, "l.tsv": "Class\tID\nyes\ty\nno\tz\nno\tx\n",
				"n.csv": ",graph,node,element,charge\n0,y,9,N,6\n1,x,c,O,3\n2,x,a,C,1\n3,x,b,C,2\n4,y,2,C,5\n5,y,1,C,4\n6,z,q,C,7\n"}},
		"labels without a header": {files: files{"e.csv": edges, "labels.txt": "y 0\nx 2\nw 2\n"}, want: "x=2: a-b b-c | y=0: 1-2", notice: `no graph: "w"`},
		"labels by file name": {want: "g2=b: 0-1 | g10=a: 0-1",
			files: files{"g10.edges": "0 1\n", "g2.edges.gz": gzipped("0 1\n"), "labels.csv": "file,label\ng10.edges,a\ndata/g2.edges.gz,b\n"}},
		"classes from folders": {source: "s.zip", want: "cat/1=cat: 0-1 | dog/1=dog: 0-2", notice: "plot.png",
			files: files{"s.zip": files{"s/cat/1.edges": "0 1\n", "s/dog/1.edges": "0 2\n", "s/README.txt": "a b\n", "s/plot.png": ""}.zipped()}},
		"splits are no classes": {files: files{"train/a.edges": "0 1\n", "test/b.edges": "0 1\n"}, want: "b: 0-1 | a: 0-1"},

		"DGCNN":          {files: files{"s.txt": dgcnn}, want: "0=-1: 0-1 0/7[0.5] 1/8[1.5] | 1=1: 0/7[2]"},
		"Matrix Market":  {files: files{"g.mtx": matrix}, want: "g: 0-1*2.5 2-2 3"},
		"dense matrix":   {files: files{"g.mtx": "%%MatrixMarket matrix array real symmetric\n3 3\n0\n2\n0\n0\n3\n0\n"}, want: "g: 0-1*2 1-2*3"},
		"graph6":         {files: files{"g.g6": ">>graph6<<DQc\n@\n"}, want: "0: 0-2 0-4 1-3 3-4 | 1: 0"},
		"JSON Lines":     {files: files{"s.jsonl": record + "\n" + record}, want: "0=1: 0-1 0[1 2] 1[3 4] | 1=1: 0-1 0[1 2] 1[3 4]"},
		"Karate Club":    {files: files{"graphs.json": karate, "target.csv": "id,target\n3,0\n7,1\n"}, source: "graphs.json", want: "7=1: 0-1 1-5 | 3=0: 0-1"},
		"D3's positions": {files: files{"g.json": `{"nodes":[{"id":"a"},{"id":"b"}],"links":[{"source":0,"target":1}]}`}, want: "g: a-b"},
		"directions":     {files: files{"g.dot": "digraph { a -> b -> a; a [label=C] }"}, want: "g: a-b a/C", notice: "directed"},
		"GEXF's attributes": {want: "g: a-b*4 a/C[1.5] b/O[2]", files: files{"g.gexf": `<gexf><graph><attributes class="node">
<attribute id="0" title="element"><default>C</default><options>C|O</options></attribute><attribute id="1" title="mass"/></attributes>
<attributes class="edge"><attribute id="0" title="weight"/></attributes><nodes><node id="a"><attvalues><attvalue for="1" value="1.5"/></attvalues></node>
<node id="b"><attvalues><attvalue for="0" value="O"/><attvalue for="1" value="2"/></attvalues></node></nodes>
<edges><edge source="a" target="b"><attvalues><attvalue for="0" value="4"/></attvalues></edge></edges></graph></gexf>`}},
		"DOT's subgraphs as ends": {files: files{"g.dot": "graph { {a b a} -- {c {d -- e}} -- f }"}, want: "g: a-c a-d a-e b-c b-d b-e c-f d-e d-f e-f"},
		"a vector in GML":         {files: files{"g.gml": "graph [ node [ x 3 id 0 v 1 v 2 v 5 ] ]"}, want: "g: 0[1 2 5 3]"},
		"attributes that differ": {want: "a: 0 | b: 0", notice: "none are kept",
			files: files{"a.gml": "graph [ node [ id 0 mass 1 ] ]", "b.gml": "graph [ node [ id 0 size 1 ] ]"}},
	} {
		d, err := c.load(t, c.source, c.options)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if got := spell(d); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", name, got, c.want)
		}
		if c.notice == "" && len(d.Notices) > 0 || c.notice != "" && (len(d.Notices) != 1 || !strings.Contains(d.Notices[0], c.notice)) {
			t.Errorf("%s: notices %q, want %q", name, d.Notices, c.notice)
		}
	}
}

func TestFaultsHaveFileLineAndCause(t *testing.T) {
	many := strings.Repeat("1 2 3\n", 60_000) // several blocks
	for _, c := range []struct {
		files
		options
		want string
	}{
		{files: tu.with("S_A.txt", "1, 2\n\n3, 4\n"), want: "S_A.txt:3: the edge joins node 3 of graph 1 to node 4 of graph 2"},
		{files: tu.with("S_A.txt", "1, 2\n7, 8\n"), want: "S_A.txt:2: the edge 7, 8 is out of range"},
		{files: tu.with("S_A.txt", "0, 1\n"), want: "S_A.txt:1: the edge 0, 1 is out of range"},
		{files: tu.with("S_graph_labels.txt", "1\n1\n"), want: "S_graph_labels.txt:2: the file has 2 lines, and the set has 3 graphs"},
		{files: tu.with("S_graph_indicator.txt", "1\n1\n1\n3\n3\n3\n"), want: "S_graph_indicator.txt:4: graph 2 has a label and no nodes"},
		{files: tu.with("S_node_attributes.txt", "1\n2,3\n"), want: "S_node_attributes.txt:2: the line has 2 values"},
		{files: tu.with("S_edge_weights.txt", "1\n2\n1\n1\n1\n"), want: "S_A.txt:2: the edge has weight 2 here and 1 earlier"},
		{files: files{"g.edges": many + "\n2 1 4\n" + many}, want: "g.edges:60002: the edge has weight 4 here and 3 earlier"},
		{files: files{"g.edges": many + "1 2 0\n" + many + "x\n"}, want: "g.edges:60001: the weight 0 is not positive"},
		{files: files{"g.edges": "0 1 1\n1 2 -1\n"}, want: "g.edges:2: the weight -1 is not positive"},
		{files: files{"g.edges": "0 1 NaN\n"}, want: `g.edges:1: column 3: "NaN" is not a finite`},
		{files: files{"g.edges": "0 1 inf\n"}, want: `g.edges:1: column 3: "inf" is not a finite`},
		{files: files{"g.edges": "0 1\n1\n"}, want: "g.edges:2: the row has 1 cell"},
		{files: files{"g.edges": "4 5\n0 1\n1 2\n2 3\n3 0\n0 2\n"}, want: "g.edges:1: the line looks like the counts"},
		{files: files{"g.edges.gz": gzipped(many)[:100]}, want: "g.edges.gz: the compressed data is cut short"},
		{files: files{"a.edges": "0 1\n", "meta.csv": "file,label\na,1\n"}, want: "meta.csv:1: the columns \"file\", \"label\" are about graphs or nodes"},
		{files: files{"g1_edges.csv": "0,1\n", "g1_nodes.csv": "id,type\n0,C\n1,O\n"}, want: "g1_nodes.csv:1: the columns"},
		{files: tu.with("S_graphs.csv", "graph,label\na,no\nc,no\nb,yes\n"), want: "S_graph_labels.txt:2: the classes here do not match"},
		{files: files{"e.tsv": "source\ttarget\n1\t2\t5\n2\t3\t5\n"}, want: "e.tsv:2: the row has 3 cells"},
		{files: files{"a.csv": "boss,worker\nx,y\n", "b.csv": "boss,worker\nx,z\n"}, want: `a.csv:1: the file has no header that names source and target, and "boss"`},
		{files: files{"g.edges": "% bip unweighted\n1 1\n"}, want: "g.edges:1: in KONECT's bipartite format"},
		{files: files{"e.csv": ""}, want: "e.csv: the file holds no data"},
		{files: files{"e.csv": "1,0,1\n1,1,2\n"}, want: "e.csv:1: the file has no header"},
		{files: files{"e.csv": "patient,source,target\np,0,1\np,1,2\n"}, want: `e.csv:1: column "patient" may hold graph ids`},
		{files: files{"e.csv": "graph,size,heat\np,0.5,1\n"}, want: "e.csv:1: no column of sources"},
		{files: files{"e.csv": "source,target,weight\na,b,1,5\n"}, want: "e.csv:2: the row has 4 cells"},
		{files: files{"e.tsv": "source\ttarget\tweight\na\tb\t1,234\n"}, want: "e.tsv:2: column \"weight\": \"1,234\" could have a decimal mark or"},
		{files: files{"e.csv": "source,target\n\"a\nb\",c\nd,\"e\n"}, want: "e.csv:4: a quotation mark is never closed"},
		{files: files{"e.csv": "source,target\ncaf\xe9,b\n"}, want: "e.csv:2: the text is not in UTF-8"},
		{files: files{"e.csv": "\ufeffsource,target\ncaf\xe9,caf\xe8\n"}, want: "e.csv:2: the text is not in UTF-8"},
		{files: files{"g.edges": utf16("0 1\n1 2\n")[2:]}, want: "g.edges:1: the text is not in UTF-8"},
		{files: files{"e.csv": edges, "labels.csv": "id,label\nx,1\n"}, want: `labels.csv:2: the table ends with no row for 1 graph: "y"`},
		{files: files{"e.csv": edges, "labels.csv": "id,label\nx,1\ny,1\nx,2\n"}, want: `labels.csv:4: graph "x" has "2" here`},
		{files: files{"e.csv": edges, "nodes.csv": "graph,node,label\nx,a,C\nx,b,C\n"}, want: `e.csv:4: node "c" of graph "x" is not in`},
		{files: files{"e.csv": edges, "nodes.csv": "graph,node\nz,1\nz,2\nz,3\nz,4\nz,5\nz,6\n"}, want: `nodes.csv: graph "z" has 6 nodes here and no edges`},
		{files: samples, options: options{Columns: columns{NodeLabels: []string{"typo"}}}, want: `--node-label-column names "typo"`},
		{files: files{"g.gexf": strings.Replace(samples["g.gexf"], `"2"`, `"0"`, 1)}, want: "g.gexf:2: the weight 0 is not positive"},
		{files: files{"g.graphml": strings.Replace(samples["g.graphml"], "2.0", "NaN", 1)}, want: `g.graphml:3: the weight "NaN"`},
		{files: files{"g.graphml": "<graphml>\n<graph>"}, want: "g.graphml:2: malformed XML"},
		{files: files{"g.gml": "graph [\nnode [ id 0 ]\nedge [ source 0 target 1 ] ]"}, want: `g.gml:3: node "1" of graph "g" is not in the list`},
		{files: files{"g.dot": "graph {\na -- b [weight=1]\nb -- a [weight=2] }"}, want: "g.dot:3: the edge has weight 2 here"},
		{files: files{"g.dot": "graph {\na -- ;\n}"}, want: "g.dot:2: malformed DOT"},
		{files: files{"g.jsonl": record + record[:20]}, want: "g.jsonl:2: malformed JSON"},
		{files: files{"g.jsonl": record + `{"edge_index":[[0],[2]],"num_nodes":2}`}, want: "g.jsonl:2: node 2 is out of range"},
		{files: files{"g.mtx": matrix[:len(matrix)-6]}, want: "g.mtx:5: the file ends after 2 of the 3 entries"},
		{files: files{"s.txt": "3" + dgcnn[1:]}, want: "s.txt:6: the file ends after 2 of the 3 graphs"},
		{files: files{"g.g6": "DQc\nDQ\n"}, want: "g.g6:2: the line is not graph6"},

		{files: files{"g.mtx": "%%MatrixMarket matrix coordinate pattern general\n1000000000 1000000000 0\n"}, want: "g.mtx:2: 1000000000 nodes are more than the limit"},
		{files: files{"s.txt": "1000000000\n1000000000 0\n"}, want: "s.txt:2: 1000000000 nodes are more than the limit"},
		{files: files{"g.json": `{"edge_index":[],"num_nodes":99000000}`}, want: "g.json:1: a count of 99000000 nodes"},
		{files: files{"g.json": strings.Repeat("[", 1e5)}, want: "g.json:1: the nesting is deeper"},
		{files: files{"g.gml": strings.Repeat("a [ ", 1e5)}, want: "g.gml:1: the nesting is deeper"},
		{files: files{"g.dot": "graph " + strings.Repeat("{", 1e5)}, want: "g.dot:1: the nesting is deeper"},
		{files: files{"g.graphml": "<graphml>" + strings.Repeat("<a>", 1e5)}, want: "g.graphml:1: the nesting is deeper"},
	} {
		_, err := c.load(t, ".", c.options)
		if _, located := errors.AsType[*dataset.Error](err); !located || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v\nwant %s", err, c.want)
		}
	}
}

func TestForeignFormatsAreNotEdgeLists(t *testing.T) {
	for name, content := range map[string]string{"g.s6": ":Fa|x^\n", "g.adjlist": "0 1 2\n1 2 3\n", "g.sif": "1 pp 2\n"} {
		if _, err := (files{name: content}).load(t, name, options{}); err == nil || !strings.Contains(err.Error(), "cannot be read") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestClasses(t *testing.T) {
	for labels, want := range map[string]string{"10 -1 2 10": "-1 2 10", "b 10 a 2": "10 2 a b"} {
		d := dataset.Dataset{Labels: strings.Fields(labels)}
		names, of, err := d.Classes()
		if err != nil || !slices.Equal(names, strings.Fields(want)) || names[of[1]] != d.Labels[1] {
			t.Errorf("%s: got %v, %v, %v", labels, names, of, err)
		}
	}
	for _, labels := range [][]string{nil, {"a", ""}} {
		if _, _, err := (&dataset.Dataset{IDs: []string{"1", "2"}, Labels: labels}).Classes(); !errors.Is(err, dataset.ErrUnlabelled) {
			t.Errorf("%q: got %v", labels, err)
		}
	}
}

func TestLoadStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := dataset.Load(ctx, tu.folder(t), options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestALoopOfLinksEnds(t *testing.T) {
	folder := files{"a.edges": "0 1\n"}.folder(t)
	if err := os.Symlink(folder, filepath.Join(folder, "again")); err != nil {
		t.Skip(err)
	}
	if d, err := dataset.Load(t.Context(), folder, options{}); err != nil || len(d.Graphs) != 1 {
		t.Errorf("got %v, %v", d, err)
	}
}
