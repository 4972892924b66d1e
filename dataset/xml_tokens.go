package dataset

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2"
	lexing "github.com/tdewolff/parse/v2/xml"
	"golang.org/x/text/encoding/htmlindex"

	"github.com/heatprint/heatprint/internal/text"
)

// An xmlScanner cuts a stream into tags and text. Its lexer is several times as
// quick as encoding/xml and wants its input in memory, so it is given a window at a time.
type xmlScanner struct {
	in     io.Reader
	ended  bool
	buffer []byte // the lexer's copy of the window, which it changes
	window string // tokens are parts of it
	input  *parse.Input
	lexer  *lexing.Lexer

	line, counted int // the line of the window's byte at counted

	// attributes is a stack. A start tag pushes its own, and the caller pops them.
	attributes []xmlAttribute
}

type xmlAttribute struct{ name, value string }

// An xmlToken is a whole tag, or a text with its entities replaced.
type xmlToken struct {
	kind  lexing.TokenType // ErrorToken at the end of the input
	text  string           // of a tag, the name
	empty bool             // the start tag is its own end
}

func newXMLScanner(in io.Reader) *xmlScanner {
	s := &xmlScanner{in: in, line: 1}
	s.show(nil)
	return s
}

func (s *xmlScanner) show(window []byte) {
	s.buffer, s.window, s.counted = window, string(window), 0
	s.input = parse.NewInputBytes(window)
	s.lexer = lexing.NewLexer(s.input)
}

// lineAt returns the line of a byte of the window. Positions must not go back.
func (s *xmlScanner) lineAt(position int) int {
	s.line += strings.Count(s.window[s.counted:position], "\n")
	s.counted = position
	return s.line
}

// next returns the next token, and where in the window it starts.
func (s *xmlScanner) next() (token xmlToken, start int, err error) {
	for pushed := len(s.attributes); ; s.attributes = s.attributes[:pushed] {
		start = s.input.Offset()
		token, err = s.lex()
		if s.ended || s.input.Offset() < len(s.window) {
			if err != nil {
				return token, start, text.Errorf(s.lineAt(start), "malformed XML: %w", err)
			}
			if token.kind != lexing.StartTagPIToken {
				return token, start, nil
			}
			err = s.decodeAs(element{attributes: s.attributes[pushed:]}.get("encoding"))
		} else { // the token may go on beyond the window
			err = s.slide(start)
		}
		if err != nil {
			return token, start, err
		}
	}
}

// slide moves the window's start to a position, and reads more. A long token doubles it.
func (s *xmlScanner) slide(start int) error {
	const least, usual = 2 << 10, 64 << 10 // small at first, since a folder may hold many tiny files
	kept, line := s.window[start:], s.lineAt(start)
	if len(kept) > text.MaxLine {
		return text.Errorf(line, "a tag or text is longer than the limit of %d MiB", text.MaxLine>>20)
	}
	size := max(least, min(4*len(s.window), usual), 2*len(kept))
	window := append(slices.Grow(s.buffer[:0], size+1), kept...)[:size] // the lexer adds a byte
	n, err := io.ReadFull(s.in, window[len(kept):])
	if s.ended = err == io.EOF || err == io.ErrUnexpectedEOF; err != nil && !s.ended {
		return err
	}
	s.show(window[:len(kept)+n])
	return nil
}

// decodeAs takes all that follows to be in an encoding.
func (s *xmlScanner) decodeAs(name string) error {
	if name == "" || strings.HasPrefix(strings.ToLower(name), "utf") { // UTF-16 has been decoded already
		return nil
	}
	line := s.lineAt(s.input.Offset())
	encoding, err := htmlindex.Get(name)
	if err != nil {
		return text.Errorf(line, "the encoding %s is unknown: save the file as UTF-8", text.Quote(name))
	}
	rest := io.Reader(strings.NewReader(s.window[s.input.Offset():]))
	if !s.ended {
		rest = io.MultiReader(rest, s.in)
	}
	s.in, s.ended = encoding.NewDecoder().Reader(rest), false
	s.show(nil)
	return nil
}

// spelt returns the part of the window that the lexer has just passed.
func (s *xmlScanner) spelt(passed []byte) string {
	return s.window[s.input.Offset()-len(passed) : s.input.Offset()]
}

func (s *xmlScanner) lex() (token xmlToken, err error) {
	if rest := s.window[s.input.Offset():]; startsRareMarkup(rest) {
		plain, length, err := standardToken(rest)
		s.input.Move(length)
		s.input.Skip()
		return xmlToken{kind: lexing.TextToken, text: plain}, err
	}
	kind, raw := s.lexer.Next()
	switch token.kind = kind; kind {
	case lexing.StartTagToken, lexing.StartTagPIToken:
		token.text = s.spelt(s.lexer.Text())
		token.empty, err = s.lexAttributes(kind == lexing.StartTagToken)
	case lexing.EndTagToken:
		if token.text = s.spelt(raw)[len("</"):][:len(s.lexer.Text())]; raw[len(raw)-1] != '>' {
			err = errCutTag
		}
	case lexing.TextToken:
		token.text, err = unescapeXML(s.spelt(raw))
	case lexing.ErrorToken:
		if s.lexer.Err() != io.EOF {
			err = errXMLEncoding
		}
	}
	return token, err
}

// startsRareMarkup reports CDATA, a DOCTYPE or a processing instruction other
// than the XML declaration. The lexer misreads some of these.
func startsRareMarkup(s string) bool {
	if len(s) < 2 || s[0] != '<' || s[1] != '!' && s[1] != '?' || strings.HasPrefix(s, "<!--") {
		return false
	}
	rest, found := strings.CutPrefix(s, "<?xml")
	return !found || rest == "" || rest[0] > ' '
}

var (
	errCutTag      = errors.New("a tag is never closed")
	errXMLEncoding = errors.New("the text is not in UTF-8, nor in the encoding that the file declares")
)

// lexAttributes reads to the end of a tag even after a fault, which the window's
// end may have caused. Only an element's attributes must be well formed.
func (s *xmlScanner) lexAttributes(strict bool) (empty bool, fault error) {
	for {
		kind, raw := s.lexer.Next()
		if kind == lexing.ErrorToken {
			return false, cmp.Or(fault, errCutTag)
		} else if kind != lexing.AttributeToken {
			return kind == lexing.StartTagCloseVoidToken, fault
		}
		spelt, value := s.spelt(raw), s.spelt(s.lexer.AttrVal())
		for spelt[0] <= ' ' && len(spelt) > len(s.lexer.Text()) {
			spelt = spelt[1:]
		}
		name := spelt[:len(s.lexer.Text())]
		var err error
		if last := len(value) - 1; last > 0 && (value[0] == '"' || value[0] == '\'') && value[last] == value[0] {
			value, err = unescapeXML(value[1:last])
		} else {
			err = fmt.Errorf("the attribute %s has no value in quotation marks", text.Quote(name))
		}
		if strict && fault == nil {
			fault = err
		}
		s.attributes = append(s.attributes, xmlAttribute{localName(name), value})
	}
}

// localName drops a prefix such as y: from a name.
func localName(name string) string { return name[strings.LastIndexByte(name, ':')+1:] }

// unescapeXML leaves the few texts that are not plain to encoding/xml.
func unescapeXML(spelt string) (plain string, err error) {
	special, bits := false, byte(0)
	for _, c := range []byte(spelt) {
		special, bits = special || c == '&' || c == '<' || c == '\r', bits|c
	}
	switch {
	case bits >= utf8.RuneSelf && !utf8.ValidString(spelt):
		return "", errXMLEncoding
	case !special || strings.TrimSpace(spelt) == "": // such as the CRLF between tags
		return spelt, nil
	case strings.Contains(spelt, "<"):
		return "", errors.New("a value holds <, or lacks its closing quotation mark")
	}
	plain, _, err = standardToken(strings.ReplaceAll(spelt, ">", "&gt;")) // an attribute may hold ]]>
	return plain, err
}

// standardToken has encoding/xml read the first token, and returns its text, if any, and the bytes read.
func standardToken(spelt string) (plain string, length int, err error) {
	decoder := xml.NewDecoder(strings.NewReader(spelt))
	token, err := decoder.RawToken()
	if e, ok := errors.AsType[*xml.SyntaxError](err); ok {
		err = errors.New(e.Msg)
	}
	decoded, _ := token.(xml.CharData)
	return string(decoded), int(decoder.InputOffset()), err
}
