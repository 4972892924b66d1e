package dataset

import (
	"bytes"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"sync"

	"github.com/heatprint/heatprint/internal/table"
	"github.com/heatprint/heatprint/internal/text"
)

// A Format is a file format for graphs.
type Format string

// The formats that [Load] reads. [Write] writes the first five.
const (
	TU           Format = "tu"       // a folder or zip, as TUDataset has them
	EdgeTable    Format = "edges"    // CSV or TSV with a header: graph, source, target, weight
	EdgeList     Format = "edgelist" // one graph: source, target and perhaps weight on each line
	GraphML      Format = "graphml"
	JSONLines    Format = "jsonl" // edge_index, num_nodes and y, as in Hugging Face's graph sets
	JSON         Format = "json"  // NetworkX's node-link data, or Karate Club's graphs.json
	GML          Format = "gml"
	GEXF         Format = "gexf"
	DOT          Format = "dot"
	Graph6       Format = "graph6"
	MatrixMarket Format = "mtx"
	DGCNN        Format = "dgcnn" // the text format of the DGCNN and GIN code
)

var formats = map[Format]struct {
	extensions []string
	read       func(*input, *text.Splitter) error
}{
	TU:           {[]string{".zip"}, nil},
	EdgeTable:    {[]string{".csv", ".tsv", ".tab"}, (*input).readEdgeTable},
	EdgeList:     {[]string{".edgelist", ".edges", ".edge", ".el", ".ncol", ".txt"}, (*input).readEdgeList},
	GraphML:      {[]string{".graphml", ".xml"}, (*input).readGraphML},
	JSONLines:    {[]string{".jsonl", ".ndjson"}, (*input).readJSON},
	JSON:         {[]string{".json"}, (*input).readJSON},
	GML:          {[]string{".gml"}, (*input).readGML},
	GEXF:         {[]string{".gexf"}, (*input).readGEXF},
	DOT:          {[]string{".dot", ".gv"}, (*input).readDOT},
	Graph6:       {[]string{".g6", ".graph6"}, (*input).readGraph6},
	MatrixMarket: {[]string{".mtx", ".mm"}, (*input).readMatrixMarket},
	DGCNN:        {nil, (*input).readDGCNN},
}

// foreignFormats names, by extension, the formats that could pass for an edge list.
var foreignFormats = map[string]string{".s6": "sparse6", ".d6": "digraph6", ".adjlist": "an adjacency list", ".net": "Pajek's format", ".sif": "Cytoscape's SIF"}

// Formats lists the formats that [Load] reads, in alphabetical order.
func Formats() []Format { return slices.Sorted(maps.Keys(formats)) }

// formatOf returns the format of a single file that its extension stands for.
func formatOf(name string) (Format, bool) {
	_, extension := text.SplitExtension(name)
	for format, about := range formats {
		if about.read != nil && slices.Contains(about.extensions, extension) {
			return format, true
		}
	}
	return "", false
}

// An input is one file as it is read.
type input struct {
	*loader
	file  *file
	alone bool // there is no other file of graphs

	drafts  []*draft
	notices []string
	doubt   *doubt // or nil
}

func (in *input) notice(notices ...string) {
	const maxNotices = 10
	for _, notice := range notices {
		if len(in.notices) < maxNotices && !slices.Contains(in.notices, notice) {
			in.notices = append(in.notices, notice)
		}
	}
}

func (in *input) parse(blocks *text.Splitter) error {
	format := in.Format
	if format == "" {
		// Some extensions say too little, and .gml is used for GraphML too.
		format, _ = formatOf(in.file.path)
		if name, foreign := foreignFormats[in.file.extension()]; foreign {
			return fmt.Errorf("%s cannot be read: save the graph as GraphML or an edge list, or give --format if it is something else", name)
		}
		if slices.Contains([]string{".txt", ".xml", ".gml"}, in.file.extension()) || format == "" {
			first, err := blocks.Peek()
			if err != nil {
				return err
			}
			if seen := sniff(first); seen != "" {
				format = seen
			} else if format == "" {
				format = EdgeList
			}
		}
	}
	if err := formats[format].read(in, blocks); err != nil {
		return err
	}
	if len(in.drafts) == 0 {
		return table.ErrEmpty
	}
	return nil
}

// signatures are how the formats start, after any comments.
var signatures = sync.OnceValue(func() map[Format]*regexp.Regexp {
	return map[Format]*regexp.Regexp{
		JSON:         regexp.MustCompile(`^\s*(\[\s*)?\{\s*"`),
		MatrixMarket: regexp.MustCompile(`^(?i)%+MatrixMarket`),
		Graph6:       regexp.MustCompile(`^>>graph6<<`),
		DOT:          regexp.MustCompile(`^(?i)(\s*((//|#).*\n|/\*(?s:.*?)\*/))*\s*(strict\s+)?(di)?graph\b[^\n{]*\s*\{[^'}]`),
		GML:          regexp.MustCompile(`^(\s*(#|Creator|Version).*\n)*\s*graph\s*\[`),
		DGCNN:        regexp.MustCompile(`^\s*\d+ *\r?\n\s*\d+[ \t]+\S+ *\r?\n`),
	}
})

// sniff returns the format that a text starts like, or "".
func sniff(first text.Block) Format {
	const searched = 32 << 10 // room for a licence
	start := first.Text[:min(len(first.Text), searched)]
	if line, _, _ := bytes.Cut(start, []byte("\n")); len(line) > 0 && line[0]-'0' <= 9 && len(bytes.Fields(line)) > 1 {
		return "" // the usual edge list, which spares compiling the signatures
	}
	if bytes.HasPrefix(bytes.TrimSpace(start), []byte("<")) {
		return map[string]Format{"graphml": GraphML, "gexf": GEXF}[rootOf(first.Text)]
	}
	candidates := []Format{JSON, MatrixMarket, Graph6, GML, DOT, DGCNN}
	if !bytes.ContainsAny(start, "{[%") { // all the others have one of these
		candidates = []Format{DGCNN}
	}
	for _, format := range candidates {
		if signatures()[format].Match(start) {
			return format
		}
	}
	return ""
}
