package dataset

import (
	"errors"
	"fmt"
	"html"
	"io"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/internal/text"
)

// A gmlReader reads the Graph Modelling Language: lists of keys and values, in
// which a value is a number, a quoted text or another list in brackets.
type gmlReader struct {
	rest  string
	line  int
	depth int
	spare propertyStack
}

func (in *input) readGML(blocks *text.Splitter) error {
	all, err := blocks.All()
	if err != nil {
		return err
	}
	r, header := &gmlReader{rest: string(all), line: 1}, &properties{}
	return r.readList(header, func(key string, line int) error {
		if key != "graph" {
			return r.skip(key, line)
		}
		d := in.newDocument(line)
		d.closed = true
		if err := r.readList(&d.data, func(key string, line int) error { return r.readItem(d, key, line) }); err != nil {
			return err
		}
		d.directed = d.data.get("directed") == "1"
		// NetworkX, which signs no file, numbers the nodes and puts their names in label.
		if names := d.columns["label"]; header.get("Creator") == "" && len(slices.Compact(slices.Sorted(maps.Values(names)))) == len(d.batch.nodes) {
			d.columns[nodeNameKey] = names
			delete(d.columns, "label")
		}
		return d.finish(in)
	})
}

func (r *gmlReader) readItem(d *document, kind string, line int) error {
	data := r.spare.borrow(nil)
	defer r.spare.release()
	if err := r.readList(data, r.skip); err != nil {
		return err
	}
	switch kind {
	case "node":
		return d.addNode(data.take("id"), line, data)
	case "edge":
		return d.addEdge(data.take("source"), data.take("target"), line, data)
	}
	return nil
}

func (r *gmlReader) skip(string, int) error {
	defer r.spare.release()
	return r.readList(r.spare.borrow(nil), r.skip)
}

// readList reads to the end of the open list. Plain values go to data, and
// visit reads the inner lists. A key that repeats is a vector.
func (r *gmlReader) readList(data *properties, visit func(key string, line int) error) error {
	if r.depth++; r.depth > maxNesting {
		return text.OnLine(r.line, errNesting)
	}
	defer func() { r.depth-- }()
	previous, repeats := "", 0
	for {
		key, err := r.token()
		switch {
		case err == io.EOF && r.depth == 1 || key == "]" && r.depth > 1:
			return nil
		case err == nil && !isGMLKey(key):
			err = fmt.Errorf("%s stands where a key should", text.Quote(key))
		}
		line, value := r.line, ""
		if err == nil {
			value, err = r.token()
		}
		switch {
		case err == io.EOF:
			err = errors.New("the file ends inside a list")
		case err != nil:
		case value == "[":
			err = visit(key, line)
		case value == "]":
			err = fmt.Errorf("the key %s has no value", text.Quote(key))
		case key == previous:
			if repeats == 0 {
				data.add(key+"_0", data.take(key))
			}
			repeats++
			data.add(key+"_"+strconv.Itoa(repeats), unquoteGML(value))
		default:
			previous, repeats = key, 0
			data.add(key, unquoteGML(value))
		}
		if err != nil {
			return text.OnLine(line, err)
		}
	}
}

func isGMLKey(token string) bool { return token[0] == '_' || (token[0]|0x20)-'a' < 26 }

func unquoteGML(value string) string {
	if value[0] == '"' {
		return html.UnescapeString(value[1 : len(value)-1])
	}
	if strings.HasPrefix(value, "NP.FLOAT") { // NetworkX spells NumPy 2's numbers NP.FLOAT64(2.5)
		return strings.TrimSuffix(value[strings.IndexByte(value, '(')+1:], ")")
	}
	return value
}

// token returns the next bracket, word or quoted text, or io.EOF.
func (r *gmlReader) token() (string, error) {
	in, start := r.rest, 0
	for comment := false; start < len(in) && (in[start] <= ' ' || in[start] == '#' || comment); start++ {
		if comment = comment || in[start] == '#'; in[start] == '\n' {
			r.line, comment = r.line+1, false
		}
	}
	if start == len(in) {
		r.rest = ""
		return "", io.EOF
	}
	end := start + 1
	switch in[start] {
	case '[', ']':
	case '"':
		length := strings.IndexByte(in[end:], '"')
		if length < 0 {
			return "", errors.New("a quotation mark is never closed")
		}
		end += length + 1
		r.line += strings.Count(in[start:end], "\n")
	default:
		for end < len(in) && in[end] > ' ' && in[end] != '[' && in[end] != ']' {
			end++
		}
	}
	r.rest = in[end:]
	return in[start:end], nil
}
