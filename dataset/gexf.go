package dataset

import (
	"cmp"

	"github.com/heatprint/heatprint/internal/text"
)

// A gexfReader reads one graph. gonum's decoder takes version 1.2 only, knows
// no line numbers, and cannot tell a weight of 0 from none.
type gexfReader struct {
	*xmlReader
	*document
	titles   map[[2]string]string // of the attributes, by class and id
	defaults map[string]*properties
	captions map[int]string // the nodes' label attributes
	relevant bool           // some caption is not just the node's id
	spare    propertyStack
}

func (in *input) readGEXF(blocks *text.Splitter) error {
	xml := newXMLReader(blocks)
	return xml.eachBelowRoot("gexf", func(e element) error {
		if e.name != "graph" {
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
		switch kind := e.name; {
		case kind == "attributes":
			return r.each(func(declared element) error { return r.declare(e.get("class"), declared) })
		case kind == "attvalues" && data != nil:
			return r.readChildren(class, data)
		case kind == "attvalue" && data != nil:
			id := cmp.Or(e.get("for"), e.get("id")) // version 1.0 has id
			data.add(cmp.Or(r.titles[[2]string{class, id}], id), e.get("value"))
		case kind == "nodes" || kind == "edges":
			return r.readChildren("", nil)
		case kind == "node" || kind == "edge":
			return r.readItem(e)
		}
		return r.skip(e)
	})
}

// declare reads the title and default of an attribute of nodes or edges.
func (r *gexfReader) declare(class string, attribute element) error {
	title := attribute.get("title")
	r.titles[[2]string{class, attribute.get("id")}] = title
	return r.each(func(e element) error {
		value, err := r.content()
		if defaults := r.defaults[class]; defaults != nil && e.name == "default" && value != "" {
			defaults.add(title, value)
		}
		return err
	})
}

func (r *gexfReader) readItem(e element) error {
	kind := e.name
	own := r.spare.borrow(r.defaults[kind])
	defer r.spare.release()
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
