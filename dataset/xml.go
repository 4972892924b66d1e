package dataset

import (
	"bytes"
	"fmt"
	"strings"

	lexing "github.com/tdewolff/parse/v2/xml"

	"github.com/heatprint/heatprint/internal/text"
)

// An xmlReader walks an XML document, element by element.
type xmlReader struct {
	*xmlScanner
	open []xmlToken // the start tags around the reader
}

// An element is an XML start tag. Its strings keep a window of the file in
// memory, so those that outlast the graph must be copied.
type element struct {
	name       string // without its prefix
	attributes []xmlAttribute
	line       int
}

func (e element) attribute(name string) (value string, found bool) {
	for _, a := range e.attributes {
		if a.name == name {
			return a.value, true
		}
	}
	return "", false
}

func (e element) get(name string) string {
	value, _ := e.attribute(name)
	return value
}

func newXMLReader(blocks *text.Splitter) *xmlReader {
	return &xmlReader{xmlScanner: newXMLScanner(blocks.Rest())}
}

// rootOf returns the name of the first element in the start of a document, or "".
func rootOf(start []byte) string {
	for s := newXMLScanner(bytes.NewReader(start)); ; {
		token, _, err := s.next()
		if token.kind == lexing.StartTagToken {
			return localName(token.text)
		} else if err != nil || token.kind == lexing.ErrorToken {
			return ""
		}
	}
}

// eachBelowRoot has visit read each child of the document's root, which must have this name.
func (r *xmlReader) eachBelowRoot(root string, visit func(element) error) error {
	return r.each(func(e element) error {
		if e.name != root {
			return fmt.Errorf("the document is <%.40s>, not <%s>", e.name, root)
		}
		return r.each(visit)
	})
}

// children calls visit on each child of the open element, and returns the text
// after the last. visit must read its child to the end.
func (r *xmlReader) children(visit func(element) error) (string, error) {
	depth, pushed := len(r.open), len(r.attributes)
	if depth > maxNesting {
		return "", errNesting
	}
	if depth > 0 && r.open[depth-1].empty {
		return "", nil
	}
	var content joiner
	for ; ; r.attributes = r.attributes[:pushed] {
		token, start, err := r.next()
		if err != nil {
			return "", err
		}
		switch token.kind {
		case lexing.StartTagToken:
			content, r.open = joiner{}, append(r.open, token)
			line := r.lineAt(start)
			if err := visit(element{localName(token.text), r.attributes[pushed:], line}); err != nil {
				return "", text.OnLine(line, err)
			}
			r.open = r.open[:depth]
		case lexing.TextToken:
			content.add(token.text)
		case lexing.EndTagToken:
			if depth == 0 || token.text != r.open[depth-1].text {
				return "", text.Errorf(r.lineAt(start), "malformed XML: </%.40s> does not close the latest open element", token.text)
			}
			return content.String(), nil
		case lexing.ErrorToken:
			if depth > 0 {
				return "", text.Errorf(r.lineAt(start), "malformed XML: the file ends inside <%.40s>", r.open[depth-1].text)
			}
			return "", nil
		}
	}
}

// A joiner joins texts, and copies nothing while there is only one.
type joiner struct {
	first string
	more  []byte
}

func (j *joiner) add(text string) {
	if j.first == "" {
		j.first = text
	} else {
		j.more = append(j.more, text...)
	}
}

func (j *joiner) String() string { return j.first + string(j.more) }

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
