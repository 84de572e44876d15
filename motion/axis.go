package motion

import "math"

// axis is a rig's state along x or y, at the end of a frame.
type axis struct {
	target    float64
	following bool
	anchor    float64 // the middle of the dead zone, which the target drags along
	goal      float64 // that, within the bounds
	center    float64 // that, smoothed

	// In pixel art.
	onPixel bool
	edge    float64 // the view's left or top, in whole pixels from the world's origin
	pixel   float64 // the target's, likewise
	rested  float64 // seconds since the target moved
}

// move is what a frame asks of an axis.
type move struct {
	dt, target      float64
	following, snap bool
	slack, lag      float64
	low, high       float64
}

func clamp(v, low, high float64) float64 { return max(low, min(v, high)) }

// next returns the state after a frame. It takes the target to have moved at one speed, and solves the
// smoothing exactly for that, so one long frame gives what several short ones do.
func (a axis) next(m move) axis {
	next := axis{target: m.target, following: m.following, anchor: a.anchor}
	if m.following && m.snap {
		next.anchor = m.target
	} else if m.following {
		next.anchor = clamp(a.anchor, m.target-m.slack, m.target+m.slack)
	}
	next.goal = clamp(next.anchor, m.low, m.high)
	if m.snap || m.lag <= 0 {
		next.center = next.goal
		return next
	}
	// The goal waits for the target to reach the dead zone's edge, moves with it, and may stop at a bound.
	// What the target's motion does not explain, such as a change of the bounds, happens at the start.
	waited, stopped, start := 0.0, 0.0, next.goal
	speed := (m.target - a.target) / m.dt
	if m.following && a.following && m.dt > 0 && (next.goal-a.goal)*speed > 0 {
		waited = clamp(m.dt-(next.anchor-a.goal)/speed, 0, m.dt)
		stopped = clamp(m.dt-(next.anchor-next.goal)/speed, waited, m.dt)
		start = next.goal - speed*(stopped-waited)
	} else {
		speed = 0
	}
	center := chase(a.center, start, 0, waited, m.lag)
	center = chase(center, start, speed, stopped-waited, m.lag)
	center = chase(center, next.goal, 0, m.dt-stopped, m.lag)
	next.center = clamp(center, m.low, m.high)
	return next
}

// chase returns where a point gets to that makes for a steadily moving goal, at its distance over lag.
func chase(at, goal, speed, seconds, lag float64) float64 {
	trail := goal - speed*lag
	return trail + speed*seconds + (at-trail)*math.Exp(-seconds/lag)
}

// choosePixel rounds the view's edge. Rounding it alone would have it and the target cross to their next
// pixels in different frames, so that the target flickers. So the edge steps when the target does, as long
// as that keeps it within a pixel of where it should be.
func (a *axis) choosePixel(before axis, m move, target, zoom, halfView float64) {
	const settles = 0.1 // seconds
	exact := a.center*zoom - halfView
	a.onPixel, a.edge, a.pixel = true, nearest(exact), nearest(target*zoom)
	if !before.onPixel || m.snap {
		return
	}
	if a.target == before.target {
		a.rested = before.rested + m.dt
	}
	if m.following && a.rested < settles {
		a.edge = before.edge + a.pixel - before.pixel
	}
	// It goes only the way that the camera does.
	if a.center >= before.center {
		a.edge = max(a.edge, before.edge)
	}
	if a.center <= before.center {
		a.edge = min(a.edge, before.edge)
	}
	const slop = 1e-3 // of float32, in a position that is meant to be whole
	a.edge = clamp(a.edge, math.Floor(exact+slop), math.Ceil(exact-slop))
}

// nearest rounds halves up, as the renderer does.
func nearest(pixels float64) float64 { return math.Floor(pixels + 0.5) }
