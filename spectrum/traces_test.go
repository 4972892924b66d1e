package spectrum

import (
	"context"
	"errors"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/graphtest"
)

// torus returns a grid that wraps around, with shuffled nodes, and its eigenvalues.
func torus(rows, columns int) (*graph.Graph, []float64) {
	var b graph.Builder
	var values []float64
	number := rand.New(rand.NewPCG(1, 2)).Perm(rows * columns)
	for i := range rows {
		for j := range columns {
			b.AddEdge(number[i*columns+j], number[(i+1)%rows*columns+j])
			b.AddEdge(number[i*columns+j], number[i*columns+(j+1)%columns])
			values = append(values, 1-(math.Cos(2*math.Pi*float64(i)/float64(rows))+math.Cos(2*math.Pi*float64(j)/float64(columns)))/2)
		}
	}
	slices.Sort(values)
	return graphtest.Must(b.Build()), values
}

// preferential returns a Barabási–Albert graph.
func preferential(nodes, links int) *graph.Graph {
	var b graph.Builder
	ends, rng := []int{0}, rand.New(rand.NewPCG(3, 4))
	for v := 1; v < nodes; v++ {
		for _, earlier := range slices.Repeat([]int{len(ends)}, links) {
			u := ends[rng.IntN(earlier)]
			b.AddEdge(u, v)
			ends = append(ends, u, v)
		}
	}
	return graphtest.Must(b.Build())
}

// worstError returns the largest error of a needed trace, over the number of nodes.
func worstError(s *Spectrum, needs Needs, eigenvalues []float64) float64 {
	worst := 0.0
	compare := func(got float64, f func(lambda float64) float64) {
		for _, lambda := range eigenvalues {
			got -= f(lambda)
		}
		worst = max(worst, math.Abs(got)/float64(len(eigenvalues)))
	}
	for _, share := range []float64{0, 1e-3, 0.01, 0.03, 0.1, 0.2, 0.5, 0.9, 1} {
		heat, wave := share*needs.HeatTime, share*needs.WaveTime
		compare(s.Heat([]float64{heat})[0], func(x float64) float64 { return math.Exp(-heat * x) })
		compare(s.Wave([]float64{wave})[0], func(x float64) float64 { return math.Cos(wave * x) })
	}
	for k, got := range s.PowerSums(needs.Order) {
		compare(got, func(x float64) float64 { return math.Pow(1-x, float64(k+1)) })
	}
	densities := floats.Distance(s.Density(needs.Bins), counted(eigenvalues, 0).density(needs.Bins), math.Inf(1))
	return max(worst, densities/float64(len(eigenvalues)))
}

var anyNeeds = rapid.Custom(func(t *rapid.T) Needs {
	return Needs{
		HeatTime: rapid.SampledFrom([]float64{100, 0, 1e-3, 2.5, 30, 2000}).Draw(t, "heat"),
		WaveTime: rapid.SampledFrom([]float64{0, 0, 2 * math.Pi, 50}).Draw(t, "wave"),
		Order:    rapid.SampledFrom([]int{0, 0, 1, 4, 25}).Draw(t, "order"),
		Bins:     rapid.SampledFrom([]int{0, 0, 1, 16}).Draw(t, "bins"),
	}
})

// by computes a spectrum with one way to the moments of every block.
func by(ctx context.Context, g *graph.Graph, needs Needs, way func(job) (part, error)) (*Spectrum, error) {
	f, s := fold(g), seriesFor(needs)
	defer f.release()
	all, err := f.solve(ctx, func(i int) (part, error) { return way(job{block: &f.blocks[i], series: s}) })
	return all.spectrum(s, g.NumNodes()), err
}

func TestEveryExactWayMatchesGonum(t *testing.T) {
	ctx := t.Context()
	for name, way := range map[string]func(job) (part, error){
		"determinants": func(j job) (p part, err error) { p.moments, err = j.byDeterminants(ctx, maxCost); return },
		"unit vectors": func(j job) (p part, err error) { p.moments, err = j.byUnitVectors(ctx); return },
		"the cheapest": func(j job) (part, error) { j.budget = maxCost; return j.traces(ctx) },
	} {
		t.Run(name, rapid.MakeCheck(func(t *rapid.T) {
			g, needs := anyGraph(80).Draw(t, "g"), anyNeeds.Draw(t, "needs")
			s, err := by(ctx, g, needs, way)
			if worst := worstError(s, needs, graphtest.Eigenvalues(g)); err != nil || !(worst < 1e-9) {
				t.Fatalf("error %v, traces off by %v", err, worst)
			}
		}))
	}
}

func TestStatedLimitsOfMomentsHold(t *testing.T) {
	if testing.Short() {
		t.Skip("a long series")
	}
	g, values := torus(3, 4100)
	needs := Needs{HeatTime: 1e5, WaveTime: 1400, Order: 30, Bins: maxDegree / degreePerBin}
	s, err := Request{Needs: needs, Exact: true}.Compute(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	if worst := worstError(s, needs, values); !(worst < 1e-9) {
		t.Errorf("traces are off by %v", worst)
	}
}

func TestEstimateMeetsItsToleranceOnAnyNumberOfProcessors(t *testing.T) {
	g, values := torus(200, 200)
	needs := Needs{HeatTime: 20, Order: 3}
	estimate := func() *Spectrum {
		s, err := by(t.Context(), g, needs, func(j job) (part, error) {
			j.tolerance = 1e-3 * float64(j.size())
			return j.byProbes(t.Context())
		})
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	s := estimate()
	if worst := worstError(s, needs, values); !s.Estimated() || !(worst < 1e-3) || s.StandardError() > 1e-3/3 {
		t.Errorf("estimated %v, off by %v with standard error %v", s.Estimated(), worst, s.StandardError())
	}
	if runtime.GOMAXPROCS(3); !slices.Equal(s.weights, estimate().weights) {
		t.Error("the estimate depends on the number of processors")
	}
}

func TestStandardErrorIsTheSpreadOverSeeds(t *testing.T) {
	g, needs := preferential(400, 2), Needs{HeatTime: 10}
	values, _ := Eigenvalues(t.Context(), g)
	truth := counted(values, 0).sample(needs)
	const runs = 150
	squares, claimed := make([]float64, len(truth)), 0.0
	for run := range uint64(runs) {
		s, err := by(t.Context(), g, needs, func(j job) (part, error) {
			j.tolerance, j.seed = math.Inf(1), run
			return j.byProbes(t.Context())
		})
		if err != nil {
			t.Fatal(err)
		}
		for i, trace := range s.sample(needs) {
			squares[i] += (trace - truth[i]) * (trace - truth[i])
		}
		claimed += s.variance
	}
	if ratio := math.Sqrt(slices.Max(squares) / claimed); !(0.8 < ratio && ratio < 1.2) {
		t.Errorf("the errors are %v times the standard errors", ratio)
	}
}

func TestWalksGiveTheFirstMoments(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := fold(anyGraph(60).Draw(t, "g"))
		defer f.release()
		for _, b := range f.blocks {
			values, _ := b.eigenvalues(t.Context())
			got, err := b.byWalks(t.Context(), maxKnownDegree)
			if want := counted(values[1:], 0).chebyshevSums(maxKnownDegree); err != nil || !floats.EqualApprox(got, want, 1e-10) {
				t.Fatalf("got %v, %v, want %v", got, err, want)
			}
		}
	})
}

func TestWaveEstimatesMeetTheirToleranceWithKnownMoments(t *testing.T) {
	g, values := torus(60, 60)
	needs, misses := Needs{WaveTime: 2 * math.Pi}, 0
	for run := range uint64(40) {
		s, err := by(t.Context(), g, needs, func(j job) (part, error) {
			j.tolerance, j.seed = 2e-3*float64(j.size()), run
			return j.byProbes(t.Context())
		})
		if err != nil || !s.Estimated() {
			t.Fatalf("error %v, estimated %v", err, s.Estimated())
		}
		if !(worstError(s, needs, values) < 2e-3) {
			misses++
		}
	}
	if misses > 1 {
		t.Errorf("%d estimates missed the tolerance", misses)
	}
}

func TestLargeGraphIsEstimatedUnlessForbidden(t *testing.T) {
	if testing.Short() {
		t.Skip("large graphs")
	}
	request := Request{Needs: Needs{HeatTime: 100, Eigenvalues: true}, Tolerance: 1e-3}
	g := preferential(200_000, 3)
	s, err := request.Compute(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	// Only the eigenvalue 0 is left at the last time, and it is not estimated.
	if _, ok := s.Eigenvalues(); ok || !s.Estimated() || !(math.Abs(s.Heat([]float64{100})[0]-1) < 1e-3) {
		t.Errorf("eigenvalues %v, estimated %v, last trace %v", ok, s.Estimated(), s.Heat([]float64{100}))
	}
	if late := s.Heat([]float64{101})[0]; !math.IsNaN(late) {
		t.Errorf("a time beyond the needs gave %v", late)
	}
	if s, err := request.Compute(t.Context(), preferential(200_000, 1)); err != nil || s.Estimated() {
		t.Errorf("a tree was not exact: %v", err)
	}
	for want, request := range map[string]Request{
		"allow an estimate": {Needs: Needs{HeatTime: 1e4}, Exact: true},
		"raise it":          {Needs: Needs{HeatTime: 1000}, Tolerance: 1e-12},
		"late times":        {Needs: Needs{HeatTime: 1e300}},
	} {
		if _, err := request.Compute(t.Context(), g); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that says %q", err, want)
		}
	}
}

func TestMillionNodeTorusMeetsTheDefaultTolerance(t *testing.T) {
	if testing.Short() {
		t.Skip("a huge graph")
	}
	g, values := torus(1000, 1000)
	s, err := Request{Needs: Needs{HeatTime: 100}}.Compute(t.Context(), g)
	if err != nil {
		t.Fatal(err)
	}
	times := floats.LogSpan(make([]float64, 100), 0.01, 100)
	times[99] = 100
	if worst := floats.Distance(s.Heat(times), counted(values, 0).heat(times), math.Inf(1)) / 1e6; !(worst < DefaultTolerance) {
		t.Errorf("traces are off by %v", worst)
	}
}

func TestLiftAddsOnes(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, needs := anyGraph(100).Draw(t, "g"), anyNeeds.Draw(t, "needs")
		needs.Eigenvalues = rapid.Bool().Draw(t, "eigenvalues")
		s, err := Request{Needs: needs}.Compute(t.Context(), g)
		if err != nil {
			t.Fatal(err)
		}
		want := append(graphtest.Eigenvalues(g), 1, 1, 1)
		slices.Sort(want)
		lifted := s.Lift(len(want))
		if worst := worstError(lifted, needs, want); !(worst < 1e-9) || lifted.Size() != len(want) || s.Size() != g.NumNodes() {
			t.Fatalf("traces off by %v, size %d", worst, lifted.Size())
		}
		if got, ok := lifted.Eigenvalues(); (ok || needs.Eigenvalues) && !floats.EqualApprox(got, want, 1e-13) {
			t.Fatalf("got %v, want %v", got, want)
		}
	})
}

func TestBadRequestsAndCancelling(t *testing.T) {
	g := preferential(500, 2)
	for _, r := range []Request{{Tolerance: -1}, {Tolerance: math.NaN()}, {Needs: Needs{HeatTime: math.NaN()}}, {Needs: Needs{Order: -1}}} {
		if _, err := r.Compute(t.Context(), g); err == nil {
			t.Errorf("%+v was accepted", r)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (Request{}).Compute(ctx, g); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v after cancelling", err)
	}
}

func BenchmarkMillionNodes(b *testing.B) {
	for name, build := range map[string]func() *graph.Graph{
		"torus":        func() *graph.Graph { g, _ := torus(1000, 1000); return g },
		"preferential": func() *graph.Graph { return preferential(1_000_000, 5) },
		"tree":         func() *graph.Graph { return preferential(1_000_000, 1) },
	} {
		b.Run(name, func(b *testing.B) {
			g := build()
			for b.Loop() {
				s, err := Request{Needs: Needs{HeatTime: 100}}.Compute(b.Context(), g)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(1e6*s.StandardError(), "error-ppm")
			}
		})
	}
}
