package experiment

import (
	"context"
	"math"
	"slices"
	"time"

	"github.com/heatprint/heatprint/classify"
	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/spectrum"
)

// commonNeeds are added to those of every cell. Needs can change the way to a
// spectrum, and with it the last digits, so cells share spectra only if their
// requests are equal; these cost next to nothing, and make most of them equal.
var commonNeeds = spectrum.Needs{HeatTime: curveHorizon, WaveTime: 2 * math.Pi, Order: 32}

// A sharedView keeps what the cells of a sweep have computed of some graphs.
type sharedView struct {
	*view
	stage Stage

	// Both are by request, less its seed.
	computed map[spectrum.Request]*computed
	findings map[spectrum.Request]*findings
}

func newSharedView(v *view, stage Stage) *sharedView {
	return &sharedView{v, stage, map[spectrum.Request]*computed{}, map[spectrum.Request]*findings{}}
}

// A computed view has the spectra for one request.
type computed struct {
	*view
	seed    uint64
	seconds float64
}

// findings are what a cell learns from spectra alone.
type findings struct {
	basis
	shrinkage Shrinkage
	curves    Curves
	estimated []Estimate
	seconds   Seconds
}

// A basis is the views that findings come from: the one to describe, and the
// two to measure the losses between.
type basis struct{ view, before, after *view }

// find returns the findings for the features' request. They depend on the
// arguments alone, and not on what was asked before.
func (v *sharedView) find(ctx context.Context, original *sharedView, labels classify.Labels, request spectrum.Request, losses bool) (*findings, error) {
	request.Needs = request.Needs.Merge(commonNeeds)
	f := &findings{basis: basis{before: original.view, after: v.view}, seconds: Seconds{}}
	var complete *computed
	if losses {
		// The losses take all eigenvalues, which then serve every descriptor.
		base := request
		base.Needs = commonNeeds
		base, request = withLosses(base), withLosses(request)
		before, err := original.compute(ctx, base, nil)
		if err != nil {
			return nil, err
		}
		if complete, err = v.compute(ctx, base, nil); err != nil {
			return nil, err
		}
		f.before, f.after, f.seconds[original.stage] = before.view, complete.view, before.seconds
	}
	own, err := v.compute(ctx, request, complete)
	if err != nil {
		return nil, err
	}
	f.view, f.seconds[v.stage] = own.view, own.seconds
	request.Seed = 0
	if old := v.findings[request]; old != nil && old.basis == f.basis {
		return old, nil
	}

	m := newMonitor(nil)
	if f.shrinkage, err = f.before.shrinkage(ctx, m, f.after); err != nil {
		return nil, err
	}
	if f.curves, err = curvesOf(ctx, own.spectra, labels); err != nil {
		return nil, err
	}
	f.estimated, f.seconds[StageLosses] = estimates(f.view, f.before, f.after), m.seconds[StageLosses]
	v.findings[request] = f
	return f, nil
}

// compute returns the view with its spectra. Those that have all eigenvalues in
// complete, which may be nil, are taken from there.
func (v *sharedView) compute(ctx context.Context, request spectrum.Request, complete *computed) (*computed, error) {
	seedless := request
	seedless.Seed = 0
	old := v.computed[seedless]
	if old != nil && (old.seed == request.Seed || !slices.ContainsFunc(old.spectra, (*spectrum.Spectrum).Estimated)) {
		return old, nil
	}
	start := time.Now()
	c := &computed{view: &view{ids: v.ids, graphs: v.graphs, spectra: make([]*spectrum.Spectrum, len(v.graphs))}, seed: request.Seed}
	err := v.each(ctx, nil, func(i int, g *graph.Graph) (err error) {
		if complete != nil {
			if _, ok := complete.spectra[i].Eigenvalues(); ok {
				c.spectra[i] = complete.spectra[i]
				return nil
			}
		}
		if old != nil && !old.spectra[i].Estimated() { // only estimates use the seed
			c.spectra[i] = old.spectra[i]
			return nil
		}
		c.spectra[i], err = request.Compute(ctx, g)
		return err
	})
	if err != nil {
		return nil, err
	}
	if c.seconds = time.Since(start).Seconds(); complete != nil {
		c.seconds += complete.seconds
	}
	v.computed[seedless] = c
	return c, nil
}
