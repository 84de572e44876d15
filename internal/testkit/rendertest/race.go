//go:build race

package rendertest

// raceDetector is set in builds where sync.Pool drops things at random, and so allocates.
const raceDetector = true
