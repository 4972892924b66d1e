package version

import (
	"runtime/debug"
	"testing"
)

func TestTheVersionIsHeatprintsAndNotItsCallers(t *testing.T) {
	caller, other := debug.Module{Path: "example.com/study", Version: "v9.0.0"}, &debug.Module{Path: "gonum.org/v1/gonum", Version: "v0.17.0"}
	for want, info := range map[string]debug.BuildInfo{
		"v1.0.0":  {Main: debug.Module{Path: module, Version: "v1.0.0"}, Deps: []*debug.Module{other}},
		"v1.2.0":  {Main: caller, Deps: []*debug.Module{other, {Path: module, Version: "v1.2.0"}}},
		"(devel)": {Main: caller, Deps: []*debug.Module{{Path: module, Version: "v0.0.0", Replace: &debug.Module{Version: "(devel)"}}}},
		unknown:   {Main: caller},
	} {
		if got := of(&info); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
