// Package seed derives each task's random numbers from the user's seed, so that
// results do not depend on the order in which tasks run.
package seed

import "math/rand/v2"

// Derive returns the seed of the task that path names, such as a repeat and a fold.
func Derive(seed uint64, path ...int) uint64 {
	for _, step := range path {
		seed = Mix(Mix(seed) + uint64(step))
	}
	return seed
}

// Rand returns the generator of the task that path names.
func Rand(seed uint64, path ...int) *rand.Rand {
	seed = Derive(seed, path...)
	return rand.New(rand.NewPCG(seed, Mix(seed)))
}

// Mix scrambles x one to one, as a step of SplitMix64 does.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
