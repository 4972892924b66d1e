package classify

import (
	"math/rand/v2"
	"sync"
	"testing"

	"gonum.org/v1/gonum/mat"
)

// blobs returns samples scattered by noise around one centre for each class.
func blobs(seed uint64, samples, columns, classes int, noise float64) (*mat.Dense, Labels) {
	rng := rand.New(rand.NewPCG(seed, 0))
	centres := make([]float64, classes*columns)
	for i := range centres {
		centres[i] = rng.NormFloat64()
	}
	x, labels := mat.NewDense(samples, columns, nil), Labels{Of: make([]int, samples), Classes: classes}
	for i := range samples {
		if labels.Of[i] = i; i >= classes {
			labels.Of[i] = min(rng.IntN(classes+1), classes-1) // the last class is the commonest
		}
		for j := range columns {
			x.Set(i, j, centres[labels.Of[i]*columns+j]+noise*rng.NormFloat64())
		}
	}
	return x, labels
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// holdOut trains on the first samples and tests on the rest.
func holdOut(labels Labels, train int) Trial {
	all := labels.All()
	return Trial{Train: all[:train], Test: all[train:], Setting: EverySetting}
}

// outcomes returns the outcome of each setting on one trial.
func outcomes(t testing.TB, learner Learner, trial Trial) []Outcome {
	t.Helper()
	var mu sync.Mutex
	all := make([]Outcome, len(learner.Settings()))
	err := learner.Run(t.Context(), []Trial{trial}, func(o Outcome) {
		mu.Lock()
		defer mu.Unlock()
		all[o.Setting] = o
	})
	if err != nil {
		t.Fatal(err)
	}
	return all
}

func gram(x *mat.Dense, k Kernel) *mat.Dense {
	n, _ := x.Dims()
	matrix := mat.NewDense(n, n, nil)
	matrix.Apply(func(i, j int, _ float64) float64 { return k.between(x.RawRowView(i), x.RawRowView(j)) }, matrix)
	return matrix
}
