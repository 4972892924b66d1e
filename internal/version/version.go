// Package version says which heatprint is running.
package version

import (
	"runtime/debug"
	"sync"
)

const module = "github.com/heatprint/heatprint"

// String returns the tag or commit that heatprint was built from, whether it is
// the program or a library of another.
var String = sync.OnceValue(func() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return unknown
	}
	return of(info)
})

const unknown = "unknown"

func of(info *debug.BuildInfo) string {
	for _, m := range append([]*debug.Module{&info.Main}, info.Deps...) {
		switch {
		case m.Path != module:
		case m.Replace != nil:
			return m.Replace.Version
		default:
			return m.Version
		}
	}
	return unknown
}
