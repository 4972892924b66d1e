package summarize

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/heatprint/heatprint/graph"
	"github.com/heatprint/heatprint/internal/eigen"
	"github.com/heatprint/heatprint/internal/seed"
)

// An effort says how hard the annealer searches.
type effort struct {
	sweeps int
	warmth float64 // the first sweep's noise, as a share of the mean loss of a merge
	tries  int     // the most groups that a node is priced with
	margin float64 // how much worse than a node's own group one of them may look
}

var (
	quick    = effort{sweeps: 5, warmth: 0.1, tries: 4, margin: 0.3}
	thorough = effort{sweeps: 40, warmth: 0.3, tries: 7, margin: 2}
)

// hubVolume is the number of links from which a group is left as it is.
const hubVolume = 1024

// fullEffortLinks is the size of level above which the sweeps become fewer.
const fullEffortLinks = 100_000

// An annealer is the second stage of Refine. It takes each node out of its group
// and makes the best of these merges in return: the node with its old group, the
// node with another group, or two groups elsewhere, which leaves the node alone.
// Early sweeps add noise to the losses, to get out of shallow minima.
type annealer struct {
	*draft
	effort
	blend     blend
	total     change
	spare     queue     // merges that single nodes would make, by what they cost then
	asking    []float64 // for each node, the rough cost of its merge in spare
	searchers searchers
	rng       *rand.Rand
	noise     float64
	solver    *eigen.Symmetric // if not nil, losses come from true eigenvalues
}

// anneal returns the best grouping that it finds from d, which has size groups
// and has lost total.
func anneal(ctx context.Context, d *draft, size int, objective Objective, total change, userSeed uint64) (graph.Partition, error) {
	a := annealer{draft: d, effort: thorough, blend: blends[objective].fitted(total), total: total, rng: seed.Rand(userSeed)}
	if objective == Balanced {
		a.effort = quick
	}
	sweeps := max(min(a.sweeps, a.sweeps*fullEffortLinks/len(d.links)), 1)
	warm := sweeps - max(sweeps/8, 1)
	best, least := slices.Clone(d.of), a.blend.loss(total)
	for sweep := range sweeps {
		if a.noise = 0; sweep < warm {
			a.noise = a.warmth * least / float64(d.numNodes()-size) * float64(warm-sweep) / float64(warm)
		}
		if err := a.sweep(ctx); err != nil {
			return nil, err
		}
		if loss := a.blend.loss(a.total); loss < least {
			least = loss
			copy(best, d.of)
		}
	}
	if objective == Eigenvalue && size <= exactGroups {
		return a.settle(ctx, best)
	}
	return best, nil
}

// sweepBatch is the number of nodes that are screened together.
const sweepBatch = 2048

// sweep collects the offers of single nodes, and then moves the other nodes.
func (a *annealer) sweep(ctx context.Context) error {
	if a.searchers.own = &a.own; a.large {
		a.searchers.fetch = a.fetch
	}
	if err := a.propose(ctx); err != nil {
		return err
	}
	for nodes := range slices.Chunk(identity(a.numNodes()), sweepBatch) {
		nodes, err := a.screen(ctx, nodes)
		if err != nil {
			return err
		}
		for _, v := range nodes {
			if err := ctx.Err(); err != nil {
				return err
			}
			if a.next[v] != v && a.movable(v) {
				a.move(v)
			}
		}
	}
	return nil
}

// screen drops the nodes of a large level that would stay where they are. Moves
// must be made one by one, but this runs on all processors. It judges by rough
// costs, which stand in only for the balanced loss without labels.
func (a *annealer) screen(ctx context.Context, nodes []int32) ([]int32, error) {
	if !a.large || a.effort != quick || a.traits != nil {
		return nodes, nil
	}
	elsewhere := math.Inf(1)
	if len(a.spare) > 0 {
		elsewhere = a.asking[a.spare[0].a]
	}
	nodes = slices.DeleteFunc(nodes, func(v int32) bool { return a.next[v] == v || !a.movable(v) })
	err := a.searchers.each(ctx, nodes, func(s *search, i int) {
		if !a.restless(s, nodes[i], elsewhere, 3*a.noise) {
			nodes[i] = -1
		}
	})
	return slices.DeleteFunc(nodes, func(v int32) bool { return v < 0 }), err
}

// movable reports whether reading the row of v's group is worth it for v.
func (a *annealer) movable(v int32) bool {
	volume := a.volume[a.of[v]]
	return volume < hubVolume && inProportion(int32(len(a.row(v))), volume)
}

// propose queues the cheapest merge of each single node. The solver is never
// shared, since with one there are too few groups for the searches to be spread.
func (a *annealer) propose(ctx context.Context) error {
	singles := slices.DeleteFunc(identity(a.numNodes()), func(v int32) bool { return a.next[v] != v || !a.movable(v) })
	offers := make([]offer, len(singles))
	a.spare, a.asking = a.spare[:0], slices.Grow(a.asking[:0], a.numNodes())[:a.numNodes()]
	err := a.searchers.each(ctx, singles, func(s *search, i int) {
		v := singles[i]
		promising, _ := a.partners(s, v, 1)
		if offers[i].a = -1; promising.count > 0 {
			b := promising.items[0].group
			price := a.price(s, v, b)
			offers[i], a.asking[v] = offer{cost: a.loss(a.total.plus(price), v, b) - a.loss(a.total, v, v), a: v, b: b}, price.rough()
		}
	})
	for _, o := range offers {
		if o.a >= 0 {
			a.spare.push(o)
		}
	}
	return err
}

func (a *annealer) move(v int32) {
	x, least := v, a.loss(a.total, v, v)-a.jitter()
	rest, undone := a.detach(v)
	y, without := rest, a.total.minus(undone)
	consider := func(p, q int32) (loss float64, price change) {
		price = a.price(&a.own, p, q)
		total := without.plus(price)
		loss = a.loss(total, p, q)
		if noisy := loss - a.jitter(); noisy < least-1e-12 {
			x, y, least, a.total = p, q, noisy, total
		}
		return loss, price
	}

	promising, exact := a.partners(&a.own, v, a.tries)
	limit := undone.rough() + a.margin
	for _, c := range promising.all() {
		if c.group != rest && (c.cost < limit || !exact) {
			consider(v, c.group)
		}
	}
	freed := a.loss(without, v, v)
	for len(a.spare) > 0 && freed+a.spare[0].cost < least+a.noise {
		o := a.spare.pop()
		if b := a.of[o.b]; a.next[o.a] == o.a && o.a != b {
			loss, price := consider(o.a, b)
			o.cost, a.asking[o.a] = loss-freed, price.rough()
			a.spare.push(o)
			break
		}
	}
	a.trace(&a.own, x, y)
	a.join(x, y)
}

// loss returns the loss of the draft with p and q merged, whose change is total.
func (a *annealer) loss(total change, p, q int32) float64 {
	if a.solver != nil {
		return total.mixing - a.blend.eigenvalue*a.absoluteSum(p, q)
	}
	return a.blend.loss(total)
}

// jitter returns a random bonus.
func (a *annealer) jitter() float64 { return a.noise * a.rng.ExpFloat64() }
