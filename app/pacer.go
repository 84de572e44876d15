//go:build !js

package app

import (
	"cmp"
	"time"
)

// pacer times frames, and keeps a game with vsync to the display's rate where presenting does not:
// on Wayland, in a covered window on macOS, and with drivers that ignore the setting.
type pacer struct{ last, due time.Time }

// delay returns how long the next frame must wait. It aims a little faster than the display, so
// that it never holds back a frame where vsync works.
func (p *pacer) delay(now time.Time, refreshRate int) time.Duration {
	interval := time.Second / time.Duration(cmp.Or(refreshRate, 60)) * 98 / 100
	p.due = p.due.Add(interval)
	behind := now.Add(-interval)
	if p.due.Before(behind) {
		p.due = behind
	}
	return max(p.due.Sub(now), 0)
}

// lap returns the seconds since the previous lap.
func (p *pacer) lap(now time.Time) float64 {
	elapsed := now.Sub(p.last)
	p.last = now
	return elapsed.Seconds()
}
