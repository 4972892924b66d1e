package dataset

import (
	"bytes"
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
	rest  []byte
	line  int
	depth int
}

func (in *input) readGML(blocks *text.Splitter) error {
	all, err := io.ReadAll(blocks.Rest())
	if err != nil {
		return err
	}
	r, header := &gmlReader{rest: all, line: 1}, &properties{}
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
	var data properties
	if err := r.readList(&data, r.skip); err != nil {
		return err
	}
	take := func(key string) string {
		value, _ := data.take(key)
		return value
	}
	switch kind {
	case "node":
		return d.addNode(take("id"), line, &data)
	case "edge":
		return d.addEdge(take("source"), take("target"), line, &data)
	}
	return nil
}

func (r *gmlReader) skip(string, int) error { return r.readList(&properties{}, r.skip) }

// readList reads to the end of the open list. Plain values go to data, and
// visit reads the inner lists. A key that repeats is a vector.
func (r *gmlReader) readList(data *properties, visit func(key string, line int) error) error {
	if r.depth++; r.depth > MaxNesting {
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
			if first, found := data.take(key); found {
				data.add(key+"_0", first)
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
	if strings.HasPrefix(value, "NP.FLOAT") { // NetworkX spells NumPy 2's numbers NP.FLOAT64(2.5)
		return strings.TrimSuffix(value[strings.IndexByte(value, '(')+1:], ")")
	}
	return html.UnescapeString(strings.Trim(value, `"`))
}

// token returns the next bracket, word or quoted text, or io.EOF.
func (r *gmlReader) token() (string, error) {
	for len(r.rest) > 0 {
		length := 1
		switch c := r.rest[0]; {
		case c == '"':
			if length = 2 + bytes.IndexByte(r.rest[1:], '"'); length < 2 {
				return "", errors.New("a quotation mark is never closed")
			}
		case c == '#':
			for length < len(r.rest) && r.rest[length] != '\n' {
				length++
			}
		case c > ' ' && c != '[' && c != ']':
			for length < len(r.rest) && r.rest[length] > ' ' && r.rest[length] != '[' && r.rest[length] != ']' {
				length++
			}
		}
		token := r.rest[:length]
		r.rest, r.line = r.rest[length:], r.line+bytes.Count(token, []byte("\n"))
		if token[0] > ' ' && token[0] != '#' {
			return string(token), nil
		}
	}
	return "", io.EOF
}
