package classify

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/mat"
	"pgregory.net/rapid"
)

func TestCutColumnAgreesWithTryingEveryThreshold(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		n, minLeaf := rapid.IntRange(1, 40).Draw(t, "samples"), rapid.IntRange(1, 3).Draw(t, "minLeaf")
		ranks, samples, totals := make([]uint32, n), make([]drawnSample, n), make([]float64, 3)
		stride := rapid.SampledFrom([]int{1, 50, 900}).Draw(t, "stride")
		for i := range samples {
			ranks[i] = uint32(stride * rapid.IntRange(0, 9).Draw(t, "rank"))
			samples[i] = drawnSample{int32(i), int32(rapid.IntRange(0, 2).Draw(t, "class")), rapid.Float64Range(0.5, 4).Draw(t, "weight")}
			totals[samples[i].class] += samples[i].weight
		}
		purity := func(threshold uint32) (sum float64) {
			for _, low := range []bool{true, false} {
				var classes [3]float64
				count, weight := 0, 0.0
				for i, s := range samples {
					if ranks[i] <= threshold == low {
						classes[s.class] += s.weight
						count, weight = count+1, weight+s.weight
					}
				}
				if count < minLeaf {
					return 0
				}
				sum += (classes[0]*classes[0] + classes[1]*classes[1] + classes[2]*classes[2]) / weight
			}
			return sum
		}
		want := 0.0
		for _, threshold := range ranks {
			want = max(want, purity(threshold))
		}
		var s sweep
		s.prepare(9000, 3)
		c := newCrowd(samples, totals)
		for _, sparse := range []bool{true, false, true} { // a sweep must also leave its tables clean
			column := &rankedColumn{ranks: ranks, sparse: sparse}
			for _, floor := range []float64{0, 0.999 * want} {
				if got, _ := s.cutColumn(column, &c, minLeaf, floor); math.Abs(got.purity-want) > 1e-9 || want > 0 && math.Abs(purity(got.below)-want) > 1e-9 {
					t.Fatalf("got %+v above %v, want purity %v", got, floor, want)
				}
			}
			if got, _ := s.cutColumn(column, &c, minLeaf, 1.001*want); got.purity != 0 {
				t.Fatalf("got %+v, though the best purity is %v", got, want)
			}
		}
	})
}

func TestForestLearnsExclusiveOrAmongConstantColumns(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	x, labels := mat.NewDense(500, 40, nil), Labels{Of: make([]int, 500), Classes: 2}
	for i := range labels.Of {
		a, b := rng.IntN(2), rng.IntN(2)
		x.Set(i, 7, float64(a))
		x.Set(i, 31, float64(b))
		labels.Of[i] = a ^ b
	}
	o := outcomes(t, must(Forest{Trees: 5}.Learner(x, labels)), holdOut(labels, 400))[0]
	for k, class := range labels.Of[400:] {
		if o.Scores[2*k+class] != 1 {
			t.Fatalf("sample %d has a share of %v for its class", k, o.Scores[2*k+class])
		}
	}
}
