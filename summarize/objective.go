package summarize

import "math"

// blend weighs the three losses. The eigenvalue loss is taken times the number
// of nodes, so that all three add up over the parts of a graph.
type blend struct{ eigenvalue, moment, heat float64 }

// blends holds each objective's weights, scaled so that a typical merge costs
// about as much under each, and the label weight means the same.
var blends = [...]blend{
	Balanced:   {0.08, 0.35, 1.225},
	Eigenvalue: {0.6, 0.15, 0.3}, // alone, the stand-in for |μ| is led astray by its own error
	Moment:     {0, 1.3, 0},
	Heat:       {0, 0, 7},
}

// fitted adapts b to a graph whose summary has lost about this much. The
// stand-in for |μ| falls short for small μ, so it needs more weight where those
// are what is lost, as in a graph of cliques.
func (b blend) fitted(c change) blend {
	if squares, fourths := c.traces[1], c.traces[3]; squares > 0 && b != blends[Eigenvalue] {
		b.eigenvalue *= squares / max(fourths, squares/100)
	}
	return b
}

// loss estimates the blended loss of a summary from its change.
func (b blend) loss(c change) float64 {
	p := c.traces
	// The eigenvalues interlace, so the eigenvalue loss is the fall in the sum of
	// |μ|. The nearest quartic to |μ| stands in for it.
	loss := c.mixing + b.eigenvalue*(1.9*p[1]-1.1*p[3])
	loss += b.moment * (math.Abs(p[0]) + math.Abs(p[1]) + math.Abs(p[2]) + math.Abs(p[3])) / lossOrder
	heat := 0.0
	for i := range heatPolynomials {
		q := &heatPolynomials[i]
		heat += math.Abs(q[0]*p[0] + q[1]*p[1] + q[2]*p[2] + q[3]*p[3])
	}
	return loss + b.heat*heat
}

// heatPolynomials splits the times of the heat loss into runs. For each it holds
// the coefficients of μ to μ⁴ in the run's share of the mean of exp(-t(1-μ)),
// from its Chebyshev series.
var heatPolynomials = func() (runs [10][lossOrder]float64) {
	const points = 16
	for i, t := range lossTimes {
		var c [lossOrder + 1]float64
		for k := range points {
			angle := math.Pi * (float64(k) + 0.5) / points
			value := math.Exp(-t*(1-math.Cos(angle))) * 2 / points / float64(len(lossTimes))
			for j := range c {
				c[j] += value * math.Cos(float64(j)*angle)
			}
		}
		q := &runs[i*len(runs)/len(lossTimes)]
		q[0] += c[1] - 3*c[3]
		q[1] += 2*c[2] - 8*c[4]
		q[2] += 4 * c[3]
		q[3] += 8 * c[4]
	}
	return runs
}()
