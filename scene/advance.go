package scene

import "fmt"

// MaxTimeScale is the most that SetTimeScale takes.
const MaxTimeScale = 1e4

// Advance moves time on by dt seconds at and under root, and in the worlds of its cameras: first for
// animations, then for tweens and timers, then for OnAdvance hooks. app.Run calls it before each update.
// The time scales above root do not count. What is still, or plays with no need of the game, costs nothing.
func Advance(root Node, dt float32) { handle(root).Advance(dt) }

// OnAdvance has Advance call f with the seconds that have passed for the node, after any earlier hooks,
// until off is called. f is not called while the node's time stands still, and may change the scene.
// Nil takes off all the hooks that OnAdvance has given the node.
func OnAdvance(n Node, f func(dt float32)) (off func()) {
	if f != nil {
		return addAdvanceHook(n, f, false)
	}
	h := handle(n)
	h.EditTiming().OnAdvance.Trim()
	h.Retick()
	return func() {}
}

// KeepOnAdvance is OnAdvance for a package whose work rests on the hook: only off takes it off, and a
// game's OnAdvance(n, nil) does not.
func KeepOnAdvance(n Node, f func(dt float32)) (off func()) {
	if f == nil {
		panic("scene: the hook is nil")
	}
	return addAdvanceHook(n, f, true)
}

func addAdvanceHook(n Node, f func(dt float32), kept bool) (off func()) {
	h := handle(n)
	hooks := &h.EditTiming().OnAdvance
	hook := hooks.Add(f)
	hook.Kept = kept
	h.Retick()
	return func() {
		hooks.Remove(hook)
		if !h.Destroyed() {
			h.Retick()
		}
	}
}

// TimeScale returns the node's own factor on time.
func (c *Container) TimeScale() float32 {
	scale, _ := c.node().TimeScale()
	return scale
}

// SetTimeScale multiplies the time that Advance gives to the node, its descendants and the worlds of
// their cameras. It is 1 by default, and panics outside 0..MaxTimeScale.
//
// It ends no batch. A change visits the descendants, except on the stage, a camera's world or a render
// group, where only the first may.
func (c *Container) SetTimeScale(scale float32) {
	if !(scale >= 0 && scale <= MaxTimeScale) {
		panic(fmt.Sprintf("scene: the time scale %v is outside 0..%v", scale, MaxTimeScale))
	}
	c.node().SetTimeScale(scale, c.Paused())
}

// Paused reports whether the node itself is paused.
func (c *Container) Paused() bool {
	_, paused := c.node().TimeScale()
	return paused
}

// SetPaused stops time as a scale of 0 does, and keeps the scale for when it goes on. What is paused is
// still drawn, and still hears the pointer.
func (c *Container) SetPaused(on bool) { c.node().SetTimeScale(c.TimeScale(), on) }
