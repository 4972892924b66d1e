package summarize

import (
	"errors"
	"fmt"
	"math"
	"strings"
)

// methods lists every method by name. The tunable one reads the Options.
var methods = []struct {
	name   string
	method Method
}{
	{"sdsumm", SDSumm{}},
	{"refine", Refine{}},
	{"spectral", Spectral{}},
	{"mgc", MGC{}},
	{"sgc", SGC{}},
	{"graphzoom", GraphZoom{}},
	{"lv-edges", LocalVariation{}},
	{"lv-neighborhoods", LocalVariation{Neighborhoods: true}},
	{"random", Random{}},
}

// A tunable method takes Options.
type tunable interface {
	with(Options) Method
}

// Options tune a method. The zero value suits every method.
type Options struct {
	// Objective is the loss to aim at.
	Objective Objective

	// LabelWeight is the price of grouping nodes whose labels or attributes
	// differ. At 0 they are ignored, 0.1 weighs them against the edges, and at 1
	// they come first.
	LabelWeight float64
}

func (o Options) check() error {
	if !(o.LabelWeight >= 0) || math.IsInf(o.LabelWeight, 0) {
		return fmt.Errorf("the label weight is %v, and must be a finite number from 0 up", o.LabelWeight)
	}
	if o.Objective > Heat {
		return errors.New("unknown objective")
	}
	return nil
}

// Names returns the names that [New] takes.
func Names() []string {
	names := make([]string, len(methods))
	for i, m := range methods {
		names[i] = m.name
	}
	return names
}

// New returns the method of that name. Options that it cannot honour are an error.
func New(name string, options Options) (Method, error) {
	switch m := named(name).(type) {
	case nil:
		return nil, fmt.Errorf("unknown method %q; the methods are %s", name, strings.Join(Names(), ", "))
	case tunable:
		if err := options.check(); err != nil {
			return nil, err
		}
		return m.with(options), nil
	default:
		if options != (Options{}) {
			return nil, fmt.Errorf("%s takes no objective and no label weight; refine does", name)
		}
		return m, nil
	}
}

// TakesOptions reports whether the method of that name honours [Options].
func TakesOptions(name string) bool {
	_, ok := named(name).(tunable)
	return ok
}

// UsesSeed reports whether the seed can change what the method of that name
// returns. If not, one run serves every seed.
func UsesSeed(name string) bool {
	switch named(name).(type) {
	case nil, SDSumm, MGC, LocalVariation:
		return false
	}
	return true
}

func named(name string) Method {
	for _, m := range methods {
		if strings.EqualFold(m.name, name) {
			return m.method
		}
	}
	return nil
}

// An Objective says which loss a method should lower.
type Objective uint8

// The objectives. Balanced lowers all three losses, and each of the others
// lowers one of them at the expense of the rest.
const (
	Balanced Objective = iota
	Eigenvalue
	Moment
	Heat
)

var objectiveNames = []string{"balanced", "eigenvalue", "moment", "heat"}

// String returns the objective's name.
func (o Objective) String() string {
	if o > Heat {
		return fmt.Sprintf("Objective(%d)", uint8(o))
	}
	return objectiveNames[o]
}

// MarshalText returns the objective's name.
func (o Objective) MarshalText() ([]byte, error) { return []byte(o.String()), nil }

// UnmarshalText sets o to the objective of that name.
func (o *Objective) UnmarshalText(text []byte) error {
	for i, name := range objectiveNames {
		if strings.EqualFold(name, string(text)) {
			*o = Objective(i)
			return nil
		}
	}
	return fmt.Errorf("unknown objective %q; the objectives are %s", text, strings.Join(objectiveNames, ", "))
}
