//go:build !js

package main

import "math"

// spritesResult brackets the number of moving sprites that hold 60 Hz.
type spritesResult struct {
	Error  string `json:"error,omitempty"`
	Held   int    `json:"held"`             // the most that did
	Missed int    `json:"missed,omitempty"` // the fewest that did not, if any were tried
}

const (
	frameAt60Hz = milliseconds(1000.0 / 60)

	firstSprites, mostSprites = 1 << 13, 1 << 22
	// closeEnough is the ratio between the two counts at which the search ends.
	closeEnough = 1.05
)

// next returns the count to try, or 0 if the search is over.
func (s spritesResult) next() int {
	switch {
	case s.Held == 0 && s.Missed == 0:
		return firstSprites
	case s.Held >= mostSprites:
		return 0
	case s.Missed == 0:
		return min(4*s.Held, mostSprites)
	case s.Held == 0:
		return max(s.Missed/8, min(s.Missed-1, 1))
	case s.Missed-s.Held == 1 || float64(s.Missed) <= closeEnough*float64(s.Held):
		return 0
	}
	return int(math.Ceil(math.Sqrt(float64(s.Held) * float64(s.Missed-1))))
}

func (s *spritesResult) note(n int, held bool) {
	if held {
		s.Held = n
	} else {
		s.Missed = n
	}
}

// spriteLimit finds how many sprites of the workload "bunnies" leave nine frames in ten within 1/60 s.
func (t task) spriteLimit() error {
	const expectedTrials = 10
	var result spritesResult
	for n := result.next(); n > 0; n = result.next() {
		frames, err := t.run(backends[t.Backend](), trial{workload: "bunnies", n: n, budget: t.Budget / expectedTrials})
		if err != nil {
			return err
		}
		result.note(n, quantile(frames, 0.9, interval) <= frameAt60Hz)
		if err := save(t, result); err != nil {
			return err
		}
		if t.Quick || t.left() <= 0 {
			break
		}
	}
	return nil
}
