package dataset

import (
	"bufio"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/heatprint/heatprint/internal/text"
)

// An xmlReader walks an XML document, element by element.
type xmlReader struct {
	*xml.Decoder
	depth int
}

// An element is an XML start tag, with its line.
type element struct {
	xml.StartElement
	line int
}

func (e element) attribute(name string) (value string, found bool) {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value, true
		}
	}
	return "", false
}

func (e element) get(name string) string {
	value, _ := e.attribute(name)
	return value
}

// readXML has visit read each child of the document's root, which must have this name.
func readXML(blocks *text.Splitter, root string, visit func(*xmlReader, element) error) error {
	r := &xmlReader{Decoder: xml.NewDecoder(bufio.NewReader(blocks.Rest()))}
	r.CharsetReader = func(name string, in io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(name), "utf") {
			return in, nil // UTF-16 has been decoded already
		}
		encoding, err := htmlindex.Get(name)
		if err != nil {
			return nil, err
		}
		return encoding.NewDecoder().Reader(in), nil
	}
	_, err := r.children(func(e element) error {
		if e.Name.Local != root {
			return fmt.Errorf("the document is <%s>, not <%s>", e.Name.Local, root)
		}
		return r.each(func(e element) error { return visit(r, e) })
	})
	if err == io.EOF {
		return nil
	}
	return err
}

// children calls visit on each child of the open element, and returns the text
// between them. visit must read its child to the end.
func (r *xmlReader) children(visit func(element) error) (string, error) {
	if r.depth++; r.depth > MaxNesting {
		return "", errNesting
	}
	defer func() { r.depth-- }()
	var content []byte
	for {
		line, _ := r.InputPos()
		token, err := r.Token()
		if err != nil {
			return "", xmlError(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			content = content[:0]
			if err := visit(element{token, line}); err != nil {
				return "", text.OnLine(line, err)
			}
		case xml.CharData:
			content = append(content, token...)
		case xml.EndElement:
			return string(content), nil
		}
	}
}

func (r *xmlReader) each(visit func(element) error) error {
	_, err := r.children(visit)
	return err
}

// content reads the open element to its end, and returns its own text.
func (r *xmlReader) content() (string, error) {
	content, err := r.children(r.skip)
	if strings.Contains(content, "\n") { // indented by a pretty-printer
		content = strings.TrimSpace(content)
	}
	return content, err
}

func (r *xmlReader) skip(element) error { return r.each(r.skip) }

func xmlError(err error) error {
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return text.Errorf(e.Line, "malformed XML: %s", e.Msg)
	}
	return err
}
