// Package random checks properties on seeded random input, so that every run tries the same cases.
package random

import (
	"math/rand/v2"
	"testing"
)

// Source makes a test's random choices.
type Source struct{ *rand.Rand }

// New returns the source for a seed.
func New(seed uint64) Source { return Source{rand.New(rand.NewPCG(seed, 0x5eed))} }

// Check tries a property with the seeds from 0 up to runs. It stops at the first that fails, and names it.
func Check(t testing.TB, runs int, property func(r Source)) {
	t.Helper()
	if t.Failed() {
		return // the failure of a seed could not be told from the earlier one
	}
	seed := 0
	defer func() {
		if seed < runs {
			t.Logf("failed with the seed %d", seed)
		}
	}()
	for ; seed < runs; seed++ {
		property(New(uint64(seed)))
		if t.Failed() {
			return
		}
	}
}

// Between returns an integer from low to high, both included.
func (r Source) Between(low, high int) int { return low + r.IntN(high-low+1) }

// Float returns a number from low to high.
func (r Source) Float(low, high float32) float32 { return low + r.Float32()*(high-low) }

// OneIn reports true about once in n calls.
func (r Source) OneIn(n int) bool { return r.IntN(n) == 0 }

// Pick returns one of the choices.
func Pick[T any](r Source, choices ...T) T { return choices[r.IntN(len(choices))] }

// Picks returns n choices, which may repeat.
func Picks[T any](r Source, n int, choices ...T) []T {
	picked := make([]T, n)
	for i := range picked {
		picked[i] = Pick(r, choices...)
	}
	return picked
}
