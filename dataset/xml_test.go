package dataset

import (
	"encoding/xml"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/heatprint/heatprint/internal/text"
)

// awkwardXML has what yEd, Gephi, igraph and editors put in their files.
const awkwardXML = `<!DOCTYPE a SYSTEM "a>b.dtd" [ <!-- see [1] " --><!ELEMENT a ANY><!ENTITY e ']'> ]>
<?xml-style don't mind href=x ?><a xmlns:y="http://y/>"
   y:k = 'it"s > &lt;1&#10;' empty="" lines="1
2"><!-- <b> & ' --><?pi x="?><y:b/><b k="é&#x80;" l="]]>&amp;" />` + "\r\n" + `<c>x &amp;amp; <![CDATA[<` + "\r\n" + `&]]]]> <?php if (a > b) ?><!---->&#233;` + "\r\n" + `z</c
><d><e>in</e> after</d></a>`

// outline spells out each element's line, name and attributes, and its last text.
func outline(document string) (string, error) {
	var out strings.Builder
	var visit func(element) error
	r := newXMLReader(text.Split(strings.NewReader(document)))
	visit = func(e element) error {
		fmt.Fprintf(&out, "%d %s %q", e.line, e.name, e.attributes)
		content, err := r.children(visit)
		fmt.Fprintf(&out, "%q;", strings.TrimSpace(content))
		return err
	}
	err := r.each(visit)
	return out.String(), err
}

// standardOutline is outline by encoding/xml.
func standardOutline(document string) (out string, err error) {
	d, content := xml.NewDecoder(strings.NewReader(document)), ""
	for {
		line, _ := d.InputPos()
		token, err := d.Token()
		switch token := token.(type) {
		case xml.StartElement:
			var attributes []xmlAttribute
			for _, a := range token.Attr {
				attributes = append(attributes, xmlAttribute{a.Name.Local, a.Value})
			}
			out, content = out+fmt.Sprintf("%d %s %q", line, token.Name.Local, attributes), ""
		case xml.CharData:
			content += string(token)
		case xml.EndElement:
			out, content = out+fmt.Sprintf("%q;", strings.TrimSpace(content)), ""
		}
		if err == io.EOF {
			return out, nil
		} else if err != nil {
			return "", err
		}
	}
}

func TestXMLIsReadAsEncodingXMLReadsItWhereverAWindowEnds(t *testing.T) {
	const firstWindow = 2 << 10
	for padding := firstWindow - len(awkwardXML) - 10; padding < firstWindow+10; padding++ {
		document := "<!--" + strings.Repeat("\n", padding) + "-->" + awkwardXML
		want, err := standardOutline(document)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := outline(document); got != want || err != nil {
			t.Fatalf("after %d bytes: %v\n got %s\nwant %s", padding, err, got, want)
		}
	}
}

func TestXMLThatIsCutShortOrMalformedIsRefused(t *testing.T) {
	documents := []string{"<a></b>", "</a>", "<a b=1/>", "<a b/>", `<a b="1><c d="2"/></a>`, "<a>&nbsp;</a>", "<a>R&D</a>",
		"<a>caf\xe9</a>", "<a>\x00</a>", "<a>1 < 2</a>", `<?xml version="1.0" encoding="klingon"?><a/>`}
	for end := strings.Index(awkwardXML, "<a ") + 1; end < len(awkwardXML); end++ {
		documents = append(documents, awkwardXML[:end])
	}
	for _, document := range documents {
		if got, err := outline(document); err == nil {
			t.Errorf("%q gave %s", document, got)
		}
	}
}

func TestXMLFollowsItsDeclaredEncoding(t *testing.T) {
	for _, count := range []int{1, 100_000} {
		got, err := outline("<?xml version='1.0' encoding='ISO-8859-1'?>\n<a>" + strings.Repeat("\xe9", count) + "</a>")
		if want := `2 a []"` + strings.Repeat("é", count) + `";`; got != want || err != nil {
			t.Errorf("got %.40s, %v", got, err)
		}
	}
}
