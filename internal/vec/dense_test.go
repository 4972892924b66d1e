package vec

import (
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

// arrays returns count guarded arrays of float64, and the same memory as one slice.
func arrays[T any](t *testing.T, rng *rand.Rand, count int) ([]T, []float64) {
	var zero T
	flat := guarded(t, rng, count*int(unsafe.Sizeof(zero)/8))
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(flat))), count), flat
}

// twins runs a kernel and its twin from the same random numbers, and compares
// what they return.
func twins(t *testing.T, what string, run func(rng *rand.Rand, twin bool) []float64) {
	t.Helper()
	agree(t, what, run(rand.New(rand.NewPCG(1, 3)), false), run(rand.New(rand.NewPCG(1, 3)), true))
}

// either returns the twin or the kernel.
func either[F any](twin bool, kernel, goTwin F) F {
	if twin {
		return goTwin
	}
	return kernel
}

func TestDenseKernelsMatchTheirTwins(t *testing.T) {
	for n := 1; n < 10; n++ {
		twins(t, "UpdateMultiply", func(rng *rand.Rand, twin bool) []float64 {
			tiles, flat := arrays[Tile](t, rng, n*(n+1)/2)
			v, w, u, p := guarded(t, rng, 4*n), guarded(t, rng, 4*n), guarded(t, rng, 4*n), guarded(t, rng, 4*n)
			if twin {
				updateMultiplyGo(tiles, 0, v, w, u, p)
			} else {
				UpdateMultiply(tiles, n/2, n, v, w, u, p)
				UpdateMultiply(tiles, 0, n/2, v, w, u, p)
			}
			return slices.Concat(flat, p)
		})
		twins(t, "Reflect and Rotate", func(rng *rand.Rand, twin bool) []float64 {
			strip, flat := arrays[StripRow](t, rng, n)
			rotations, _ := arrays[Rotation](t, rng, n-1)
			either(twin, Reflect, reflectGo)(strip, guarded(t, rng, n))
			either(twin, Rotate, rotateGo)(strip, rotations)
			return flat
		})
	}
}

func TestShortfallAddsThePositiveDifferences(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 4))
	for n := 0; n < 5*Lanes; n += Lanes {
		weights, x, y, want := guarded(t, rng, n), make([]float32, n), make([]float32, n), 0.0
		for i := range x {
			if x[i], y[i] = rng.Float32(), rng.Float32(); y[i] < x[i] {
				want += weights[i] * float64(x[i]-y[i])
			}
		}
		agree(t, "Shortfall", []float64{Shortfall(weights, x, y), shortfallGo(weights, x, y)}, []float64{want, want})
	}
}
