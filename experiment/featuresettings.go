package experiment

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/heatprint/heatprint/features"
)

// featureSettings are the settings of the topic Describing.
type featureSettings struct {
	names  list[string]
	depths list[int]
	lift   bool

	heat        features.Heat
	wave        features.Wave
	moments     features.Moments
	eigenvalues features.Eigenvalues
	density     features.Density
}

func (s *featureSettings) declare(f *flag.FlagSet) {
	s.names, s.depths = words("heat"), list[int]{values: defaultDepths(), parse: strconv.Atoi}
	f.Var(&s.names, "features", "describe graphs by this `LIST` of "+featureChoices())
	f.Var(&s.depths, "depth", "search this `LIST` of depths of the graph kernels")
	f.BoolVar(&s.lift, "lift", false, "describe a summary by its spectrum lifted to the original size")
	f.TextVar(&s.heat.Times, "times", features.Times{Min: 0.01, Max: 100, Count: 100}, "take heat traces at `MIN:MAX:COUNT` log-spaced times")
	f.TextVar(&s.wave.Times, "wave-times", features.Times{Max: 2 * math.Pi, Count: 100}, "take wave traces at `MIN:MAX:COUNT` evenly spaced times")
	f.StringVar((*string)(&s.heat.Normalization), "normalize", string(features.ByNodes), "divide heat and wave traces by `WHAT`: nodes, complete (heat only) or none")
	f.IntVar(&s.moments.Order, "moments", 20, "take spectral moments up to order `N`")
	f.IntVar(&s.eigenvalues.Count, "eigenvalues", 16, "take the `N` smallest positive eigenvalues")
	f.IntVar(&s.density.Bins, "bins", 21, "cut the spectral density, dos, into `N` bins")
}

func featureChoices() string {
	return fmt.Sprintf("descriptors (%s) and graph kernels (%s); or %s",
		strings.Join(features.Names(), ", "), strings.Join(features.KernelNames(), ", "), autoFeatures)
}

// apply gives p its features, without the settings that do not apply to them.
func (s *featureSettings) apply(p *Pipeline) error {
	wave := features.Wave{Times: s.wave.Times, Normalization: s.heat.Normalization}
	tuned := map[string]features.Descriptor{"heat": s.heat, "wave": wave, "moments": s.moments, "eigenvalues": s.eigenvalues, "dos": s.density}
	p.Features.Lift = s.lift
	for _, name := range s.names.values {
		descriptor, err := features.Named(name)
		switch {
		case name == autoFeatures:
			p.Auto = true
		case slices.Contains(features.KernelNames(), name):
			p.Kernels, p.Depths = append(p.Kernels, name), s.depths.values
		case err != nil:
			return fmt.Errorf("unknown features %q; choose from %s", name, featureChoices())
		case tuned[name] != nil:
			descriptor = tuned[name]
			fallthrough
		default:
			p.Features.Descriptors = append(p.Features.Descriptors, descriptor)
		}
	}
	return nil
}

// featuresOf lists the features that each setting is a parameter of.
var featuresOf = map[string][]string{
	"times": {"heat"}, "wave-times": {"wave"}, "normalize": {"heat", "wave"},
	"moments": {"moments"}, "eigenvalues": {"eigenvalues"}, "bins": {"dos"}, "depth": {"wl", "wl-oa", "prop"},
}

// unused says so if the chosen features have no use for a setting.
func (s *featureSettings) unused(name string) error {
	chosen := func(name string) bool { return slices.Contains(s.names.values, name) }
	if needed := featuresOf[name]; needed != nil && !slices.ContainsFunc(needed, chosen) {
		return fmt.Errorf("%s does nothing unless the features include %s", name, strings.Join(needed, " or "))
	}
	ofVectors := name == "kernel" || name == "gamma" || name == "scale"
	if chosen(autoFeatures) && (ofVectors || name == "c") || ofVectors && slices.ContainsFunc(features.KernelNames(), chosen) {
		return fmt.Errorf("%s does nothing with the features %v, which set the SVM's kernel themselves; choose descriptors, such as heat", name, &s.names)
	}
	return nil
}
