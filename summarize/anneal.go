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
	blend  blend
	total  change
	spare  queue // merges that single nodes would make, by what they cost then
	rng    *rand.Rand
	noise  float64
	solver *eigen.Symmetric // if not nil, losses come from true eigenvalues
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

// sweep collects the offers of single nodes, and then moves the other nodes.
func (a *annealer) sweep(ctx context.Context) error {
	a.spare = a.spare[:0]
	for _, single := range []bool{true, false} {
		for v := range int32(a.numNodes()) {
			switch {
			case ctx.Err() != nil:
				return ctx.Err()
			case (a.next[v] == v) != single || !a.movable(v):
			case single:
				a.propose(v)
			default:
				a.move(v)
			}
		}
	}
	return nil
}

// movable reports whether reading the row of v's group is worth it for v.
func (a *annealer) movable(v int32) bool {
	volume := a.volume[a.of[v]]
	return volume < hubVolume && inProportion(int32(len(a.row(v))), volume)
}

// propose queues the cheapest merge of the single node v.
func (a *annealer) propose(v int32) {
	promising, _ := a.partners(&a.own, v, 1)
	for _, c := range promising.all() {
		cost := a.loss(a.total.plus(a.price(&a.own, v, c.group)), v, c.group) - a.loss(a.total, v, v)
		a.spare.push(offer{cost: cost, a: v, b: c.group})
	}
}

func (a *annealer) move(v int32) {
	x, least := v, a.loss(a.total, v, v)-a.jitter()
	rest, undone := a.detach(v)
	y, without := rest, a.total.minus(undone)
	consider := func(p, q int32) (loss float64) {
		total := without.plus(a.price(&a.own, p, q))
		loss = a.loss(total, p, q)
		if noisy := loss - a.jitter(); noisy < least-1e-12 {
			x, y, least, a.total = p, q, noisy, total
		}
		return loss
	}

	promising, exact := a.partners(&a.own, v, a.tries)
	limit := undone.traces[1] + math.Abs(undone.traces[0])/2 + undone.mixing + a.margin
	for _, c := range promising.all() {
		if c.group != rest && (c.cost < limit || !exact) {
			consider(v, c.group)
		}
	}
	freed := a.loss(without, v, v)
	for len(a.spare) > 0 && freed+a.spare[0].cost < least+a.noise {
		o := a.spare.pop()
		if b := a.of[o.b]; a.next[o.a] == o.a && o.a != b {
			o.cost = consider(o.a, b) - freed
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
