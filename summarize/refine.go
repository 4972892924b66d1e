package summarize

import (
	"context"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/seed"
)

// Refine merges groups by what the merge does to the spectrum of the summary as
// it stands, and then moves nodes between groups while that lowers the loss.
//
// A merge takes one direction out of the normalized adjacency matrix N, and what
// this costs the traces of N, N², N³ and N⁴ follows from the edges nearby. The
// moment loss is a function of those four traces, and the heat and eigenvalue
// losses nearly are. So Refine needs no eigenvalue, and its time and memory are
// close to linear in the edges.
//
// It joins different components only when there are more of them than groups.
type Refine struct {
	Options
}

func (Refine) with(options Options) Method { return Refine{options} }

// Partitions implements [Method].
func (m Refine) Partitions(ctx context.Context, g *graph.Graph, sizes []int, userSeed uint64) ([]graph.Partition, error) {
	if err := m.check(); err != nil {
		return nil, err
	}
	return serve(ctx, m, g, sizes, func(smallest int) (partitioner, error) {
		r := refinement{g: g, objective: m.Objective, traits: newTraits(g, m.LabelWeight)}
		err := r.mergeGreedily(ctx, smallest)
		return func(size int) (graph.Partition, error) { return r.polish(ctx, size, seed.Derive(userSeed, size)) }, err
	})
}

// levelFactor bounds how many nodes of a level a group holds on average, since
// a group's row is summed from theirs whenever it is needed.
const levelFactor = 6

// A refinement is the part of Refine's work that all sizes share.
type refinement struct {
	g         *graph.Graph
	objective Objective
	traits    *traits // nil if labels are ignored

	merges history
	twins  int      // how many merges, the first ones, are free
	totals []change // the loss after each of the others
	finest *level   // the graph with its twins merged
}

func (r *refinement) mergeGreedily(ctx context.Context, size int) error {
	n := r.g.NumNodes()
	r.merges = mergeTwins(r.g, r.traits.fingerprints())
	r.twins = len(r.merges)
	for left := n - r.twins; left > size; left = n - len(r.merges) {
		p := r.merges.cut(n, left)
		rule := &greedy{draft: r.newDraft(p, identity(left)), totals: r.totals}
		more, err := agglomerate(ctx, rule, rule.level, max(size, left/levelFactor))
		if err != nil || len(more) == 0 {
			return err
		}
		r.merges, r.totals = r.merges.extend(p, more), rule.totals
	}
	return nil
}

// newDraft returns a draft whose nodes are the groups of base, grouped by p.
func (r *refinement) newDraft(base, p graph.Partition) *draft {
	l := r.finest
	if l == nil || l.numNodes() != len(p) {
		l = newLevel(r.g, base)
		l.sortWide(refineWindow(l))
	}
	if r.finest == nil {
		r.finest = l
	}
	return newDraft(l, p, r.traits.contract(base))
}

func (r *refinement) polish(ctx context.Context, size int, seed uint64) (graph.Partition, error) {
	n := r.g.NumNodes()
	p := r.merges.cut(n, size)
	if n-size <= r.twins || n-size > len(r.merges) {
		return finish(ctx, r.g, p, size)
	}
	nodes := min(n-r.twins, levelFactor*size)
	base, groups := r.merges.cut(n, nodes), make(graph.Partition, nodes)
	for v, node := range base {
		groups[node] = p[v]
	}
	groups, err := anneal(ctx, r.newDraft(base, groups), size, r.objective, r.totals[n-size-r.twins-1], seed)
	if err != nil {
		return nil, err
	}
	return compose(base, groups), nil
}

// greedy is the linkage of Refine's first stage.
type greedy struct {
	*draft
	totals  []change
	touched []int32
}

func (g *greedy) nearest(s *search, a int32) candidate {
	count, best := 2, candidate{-1, 0}
	if g.large {
		count = 1
	}
	promising, exact := g.partners(s, a, count)
	for _, c := range promising.all() {
		if !exact {
			c.cost = g.roughCost(s, a, c.group)
		}
		if best.group < 0 || c.cost < best.cost {
			best = c
		}
	}
	return best
}

// batchDivisor makes batches large, which also spreads the merges over more groups
// and so loses less.
func (g *greedy) batchDivisor() int { return 16 }

func (g *greedy) fallback(float64) (offer, bool) { return offer{}, false }

// touchedShift is how far a merge must lower a neighbour's return probability
// for that neighbour to be searched again. The shifts add up to at most 1.
const touchedShift = 0.02

func (g *greedy) merge(o offer) (int32, []int32) {
	total := g.price(&g.own, o.a, o.b)
	if len(g.totals) > 0 {
		total = total.plus(g.totals[len(g.totals)-1])
	}
	g.totals = append(g.totals, total)
	g.touched = g.touched[:0]
	for _, f := range g.own.flows {
		if f.shift > touchedShift {
			g.touched = append(g.touched, f.group)
		}
	}
	return g.join(o.a, o.b), g.touched
}
