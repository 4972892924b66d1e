package dataset

import (
	"cmp"
	"errors"

	"github.com/heatprint/heatprint/internal/text"
)

// A graphMLReader reads the graphs of one file. Graphs nested in nodes are flattened.
type graphMLReader struct {
	*xmlReader
	names    map[string]string // of the keys, by id
	defaults map[string]*properties
	spare    propertyStack
}

func (in *input) readGraphML(blocks *text.Splitter) error {
	r := graphMLReader{xmlReader: newXMLReader(blocks), names: map[string]string{}, defaults: map[string]*properties{"graph": {}, "node": {}, "edge": {}}}
	var d *document
	err := r.eachBelowRoot("graphml", func(e element) error {
		switch e.name {
		case "key":
			return r.readKey(e)
		case "graph":
			d = in.newDocument(e.line)
			d.id, d.data, d.directed = e.get("id"), *r.defaults["graph"].clone(), e.get("edgedefault") == "directed"
			if err := r.readGraph(d, &d.data); err != nil {
				return err
			}
			return d.finish(in)
		}
		return r.skip(e)
	})
	in.nameByFile(d)
	return err
}

func (r *graphMLReader) readKey(key element) error {
	name := cmp.Or(key.get("attr.name"), key.get("id"))
	r.names[key.get("id")] = name
	return r.each(func(e element) error {
		value, err := r.content()
		for owner, defaults := range r.defaults {
			if scope := cmp.Or(key.get("for"), "all"); e.name == "default" && (scope == owner || scope == "all") {
				defaults.add(name, value)
			}
		}
		return err
	})
}

// readGraph reads the children of a graph, node or edge, whose own data go to data.
func (r *graphMLReader) readGraph(d *document, data *properties) error {
	return r.each(func(e element) error {
		switch kind := e.name; kind {
		case "data":
			value, err := r.content()
			if value != "" {
				data.add(cmp.Or(r.names[e.get("key")], e.get("key")), value)
			}
			return err
		case "graph":
			return r.readGraph(d, &properties{})
		case "hyperedge":
			return errors.New("hyperedges are not supported")
		case "node", "edge":
			own := r.spare.borrow(r.defaults[kind])
			defer r.spare.release()
			if err := r.readGraph(d, own); err != nil {
				return err
			}
			if kind == "node" {
				return d.addNode(e.get("id"), e.line, own)
			}
			return d.addEdge(e.get("source"), e.get("target"), e.line, own)
		}
		return r.skip(e)
	})
}
