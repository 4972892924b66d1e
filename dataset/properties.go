package dataset

import "slices"

// properties are the keys and values of a graph, node or edge.
type properties struct{ keys, values []string }

// add sets a key, in place of any earlier value.
func (p *properties) add(key, value string) {
	const searched = 64 // longer lists come from vectors, whose keys differ
	if i := slices.Index(p.keys[:min(len(p.keys), searched)], key); i >= 0 {
		p.values[i] = value
		return
	}
	p.keys, p.values = append(p.keys, key), append(p.values, value)
}

func (p *properties) get(key string) string {
	if i := slices.Index(p.keys, key); i >= 0 {
		return p.values[i]
	}
	return ""
}

// take removes a key, and returns its value or "". The others keep their order.
func (p *properties) take(key string) (value string) {
	if i := slices.Index(p.keys, key); i >= 0 {
		value = p.values[i]
		p.keys, p.values = slices.Delete(p.keys, i, i+1), slices.Delete(p.values, i, i+1)
	}
	return value
}

func (p *properties) clone() *properties {
	return &properties{slices.Clone(p.keys), slices.Clone(p.values)}
}

// reset makes p a copy of defaults, which may be nil, and keeps its memory.
func (p *properties) reset(defaults *properties) {
	if p.keys, p.values = p.keys[:0], p.values[:0]; defaults != nil {
		p.keys, p.values = append(p.keys, defaults.keys...), append(p.values, defaults.values...)
	}
}

// A propertyStack reuses the properties of items, which may nest.
type propertyStack struct {
	all      []*properties
	borrowed int
}

// borrow returns a copy of defaults, which lasts until it is released.
func (s *propertyStack) borrow(defaults *properties) *properties {
	if s.borrowed == len(s.all) {
		s.all = append(s.all, &properties{})
	}
	p := s.all[s.borrowed]
	s.borrowed++
	p.reset(defaults)
	return p
}

func (s *propertyStack) release() { s.borrowed-- }
