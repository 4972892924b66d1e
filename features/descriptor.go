// Package features turns graphs into vectors and kernel values.
//
// A [Descriptor] defines some columns, and an [Extractor] computes the columns
// of several descriptors for one graph or many. A graph's row depends on that
// graph alone.
//
// A [Kernel] compares graphs by the patterns that they share, through an [Index].
//
// A [Table] holds rows with their ids and classes. It is written in any [Format],
// and read by [ReadTable].
package features

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// descriptors holds each descriptor, with its default parameters, by name.
var descriptors = map[string]Descriptor{
	"attributes":  Attributes{},
	"dos":         Density{},
	"eigenvalues": Eigenvalues{},
	"entropy":     Entropy{},
	"heat":        Heat{},
	"labels":      Labels{},
	"ldp":         LDP{},
	"ltp":         LTP{},
	"moments":     Moments{},
	"netsimile":   NetSimile{},
	"shape":       Shape{},
	"wave":        Wave{},
}

// A Descriptor describes a graph by a fixed number of values, which do not
// depend on how its nodes are numbered. It is a struct of parameters whose zero
// value is the default.
type Descriptor interface {
	// Columns names the values, or says what is wrong with the parameters.
	Columns() ([]string, error)

	// Needs says what Describe will ask of the spectrum.
	Needs() spectrum.Needs

	// Describe fills row, which holds a zero for each column. The spectrum may
	// be nil if nothing is needed of it.
	Describe(ctx context.Context, row []float64, g *graph.Graph, s *spectrum.Spectrum) error
}

// nonSpectral is embedded in the descriptors that read the graph itself.
type nonSpectral struct{}

// Needs implements [Descriptor].
func (nonSpectral) Needs() spectrum.Needs { return spectrum.Needs{} }

// Names lists the descriptors that [Named] knows, in alphabetical order.
func Names() []string { return slices.Sorted(maps.Keys(descriptors)) }

// Named returns the descriptor of that name, with its default parameters.
func Named(name string) (Descriptor, error) {
	d, ok := descriptors[name]
	if !ok {
		return nil, fmt.Errorf("unknown descriptor %q: choose from %s", name, strings.Join(Names(), ", "))
	}
	return d, nil
}

// Descriptors lists descriptors in the order of their columns. Those that
// [Named] knows can be stored as JSON.
type Descriptors []Descriptor

type storedDescriptor struct {
	Name       string          `json:"name"`
	Parameters json.RawMessage `json:"parameters"`
}

// MarshalJSON writes each descriptor's name and parameters.
func (ds Descriptors) MarshalJSON() ([]byte, error) {
	stored, names := make([]storedDescriptor, len(ds)), Names()
	for i, d := range ds {
		at := slices.IndexFunc(names, func(name string) bool { return reflect.TypeOf(descriptors[name]) == reflect.TypeOf(d) })
		if at < 0 {
			return nil, fmt.Errorf("a descriptor of type %T cannot be stored", d)
		}
		parameters, err := json.Marshal(d)
		if err != nil {
			return nil, err
		}
		stored[i] = storedDescriptor{names[at], parameters}
	}
	return json.Marshal(stored)
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (ds *Descriptors) UnmarshalJSON(text []byte) error {
	var stored []storedDescriptor
	if err := json.Unmarshal(text, &stored); err != nil {
		return err
	}
	*ds = nil
	for _, s := range stored {
		d, err := Named(s.Name)
		if err != nil {
			return err
		}
		target := reflect.New(reflect.TypeOf(d))
		if err := json.Unmarshal(s.Parameters, target.Interface()); err != nil {
			return fmt.Errorf("descriptor %s: %w", s.Name, err)
		}
		*ds = append(*ds, target.Elem().Interface().(Descriptor))
	}
	return nil
}
