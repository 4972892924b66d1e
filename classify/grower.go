package classify

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A grower grows trees on one goroutine.
type grower struct {
	*forestLearner
	minLeaf int
	rng     *rand.Rand

	draws  []int32 // by position in the training set
	drawn  []drawnSample
	order  []int32 // the columns, shuffled as they are tried
	totals []float64
	built  tree
	sweep
}

// A drawnSample is in a tree's bootstrap sample, once or more.
type drawnSample struct {
	sample, class int32
	weight        float64
}

func (g *grower) tree(train []int, classWeights []float64) tree {
	g.draws = resized(g.draws, len(train))
	clear(g.draws)
	for range train {
		g.draws[g.rng.IntN(len(train))]++
	}
	g.drawn = g.drawn[:0]
	for i, sample := range train {
		if class := g.labels.Of[sample]; g.draws[i] > 0 {
			g.drawn = append(g.drawn, drawnSample{int32(sample), int32(class), float64(g.draws[i]) * classWeights[class]})
		}
	}
	g.order, g.totals = resized(g.order, len(g.columns)), resized(g.totals, g.labels.Classes)
	for column := range g.order {
		g.order[column] = int32(column)
	}
	g.prepare(len(g.labels.Of), g.labels.Classes)

	t := &g.built
	*t = tree{append(t.Column[:0], 0), append(t.Threshold[:0], 0), append(t.Next[:0], 0), t.Class[:0], t.Share[:0]}
	g.branch(0, g.drawn, 0)
	return tree{slices.Clone(t.Column), slices.Clone(t.Threshold), slices.Clone(t.Next), slices.Clone(t.Class), slices.Clone(t.Share)}
}

// branch makes a node a leaf, or splits it and goes on. The first columns of
// g.order, as many as constant, are known to be constant on the samples.
func (g *grower) branch(node int, samples []drawnSample, constant int) {
	clear(g.totals)
	weight, pure := 0.0, true
	for _, s := range samples {
		g.totals[s.class] += s.weight
		weight += s.weight
		pure = pure && s.class == samples[0].class
	}
	var best cut
	if !pure && len(samples) >= 2*g.minLeaf {
		best, constant = g.bestCut(samples, constant)
	}
	t := &g.built
	if best.purity == 0 {
		t.Next[node] = int32(len(t.Class))
		for class, total := range g.totals {
			if total > 0 {
				t.Class, t.Share = append(t.Class, class), append(t.Share, total/weight)
				t.Column[node]--
			}
		}
		return
	}

	column, low := &g.columns[best.column], 0
	for i, s := range samples {
		samples[i], samples[low] = samples[low], s
		if column.ranks[s.sample] <= best.below {
			low++
		}
	}
	next := len(t.Column)
	t.Column[node], t.Threshold[node], t.Next[node] = best.column, midpoint(column.values[best.below], column.values[best.above]), int32(next)
	t.Column, t.Threshold, t.Next = append(t.Column, 0, 0), append(t.Threshold, 0, 0), append(t.Next, 0, 0)
	g.branch(next, samples[:low], constant)
	g.branch(next+1, samples[low:], constant)
}

// bestCut tries √columns random columns, and more until one is not constant. It
// returns the new number of columns known to be constant.
func (g *grower) bestCut(samples []drawnSample, known int) (best cut, constant int) {
	wanted := max(1, int(math.Sqrt(float64(len(g.order)))))
	c := newCrowd(samples, g.totals)
	// Columns from untried on have been swept; known constants are drawn but not swept.
	constant, untried, undrawn := known, len(g.order), known
	for tries := 0; untried > constant && (tries < wanted || untried == len(g.order)); tries++ {
		pick := constant + g.rng.IntN(untried-constant+undrawn)
		if pick >= untried {
			undrawn--
			continue
		}
		column := g.order[pick]
		found, varies := g.cutColumn(&g.columns[column], &c, g.minLeaf, best.purity)
		if !varies {
			g.order[pick], g.order[constant] = g.order[constant], column
			constant++
			continue
		}
		untried--
		g.order[pick], g.order[untried] = g.order[untried], column
		if found.purity > best.purity {
			best, best.column = found, column
		}
	}
	return best, constant
}

// midpoint returns the middle of two values, or the lower if they are neighbours.
func midpoint(low, high float64) float64 {
	if middle := low/2 + high/2; middle < high {
		return middle
	}
	return low
}
