package dataset

import (
	"cmp"

	"gonum.org/v1/gonum/graph/formats/gexf12"

	"github.com/heatprint/heatprint/internal/text"
)

// A gexfReader reads one graph. It has gonum decode the attributes, and walks
// the rest itself: gonum's decoder takes version 1.2 only, knows no line
// numbers, and cannot tell a weight of 0 from none.
type gexfReader struct {
	*xmlReader
	*document
	titles   map[[2]string]string // of the attributes, by class and id
	defaults map[string]*properties
	captions map[int]string // the nodes' label attributes
	relevant bool           // some caption is not just the node's id
}

func (in *input) readGEXF(blocks *text.Splitter) error {
	return readXML(blocks, "gexf", func(xml *xmlReader, e element) error {
		if e.Name.Local != "graph" {
			return xml.skip(e)
		}
		r := gexfReader{xmlReader: xml, document: in.newDocument(e.line), titles: map[[2]string]string{},
			defaults: map[string]*properties{"node": {}, "edge": {}}, captions: map[int]string{}}
		r.directed = e.get("defaultedgetype") == "directed"
		if err := r.readChildren("", nil); err != nil {
			return err
		}
		if r.relevant && r.columns["label"] == nil {
			r.columns["label"] = r.captions
		}
		return r.finish(in)
	})
}

// readChildren reads the children of the graph, or of a node or edge, whose values go to data.
func (r *gexfReader) readChildren(class string, data *properties) error {
	return r.each(func(e element) error {
		switch kind := e.Name.Local; {
		case kind == "attributes":
			var declared gexf12.Attributes
			err := r.DecodeElement(&declared, &e.StartElement)
			for _, a := range declared.Attributes {
				r.titles[[2]string{declared.Class, a.ID}] = a.Title
				if defaults := r.defaults[declared.Class]; defaults != nil && a.Default != "" {
					defaults.add(a.Title, a.Default)
				}
			}
			return xmlError(err)
		case kind == "attvalues" && data != nil:
			var values gexf12.AttValues
			err := r.DecodeElement(&values, &e.StartElement)
			for _, v := range values.AttValues {
				data.add(cmp.Or(r.titles[[2]string{class, v.For}], v.For), v.Value)
			}
			return xmlError(err)
		case kind == "nodes" || kind == "edges":
			return r.readChildren("", nil)
		case kind == "node" || kind == "edge":
			return r.readItem(e)
		}
		return r.skip(e)
	})
}

func (r *gexfReader) readItem(e element) error {
	kind := e.Name.Local
	own := r.defaults[kind].clone()
	if weight, found := e.attribute("weight"); found {
		own.add("weight", weight)
	}
	if err := r.readChildren(kind, own); err != nil {
		return err
	}
	if kind == "edge" {
		return r.addEdge(e.get("source"), e.get("target"), e.line, own)
	}
	caption := e.get("label")
	r.captions[len(r.batch.nodes)] = caption
	r.relevant = r.relevant || caption != "" && caption != e.get("id")
	return r.addNode(e.get("id"), e.line, own)
}
