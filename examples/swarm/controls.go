package main

import (
	"slices"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// wish is what the player wants of the hero in one tick.
type wish struct {
	walk  vec // no longer than 1
	blast bool
}

// controls turn keys, pointers and gamepads into wishes.
type controls struct {
	walkers  pointers // went down on the world
	blasters pointers // went down on the HUD's blast button
	blast    bool     // that button was pressed since the last tick, however briefly
	stick    int      // which way the stick leant in the last frame, for menus
}

func (c *controls) listen(camera *scene.Camera) {
	camera.On(scene.PointerDown, func(e *scene.Event) {
		c.blasters.remove(pointerOf(e))
		c.walkers.add(pointerOf(e))
	})
}

func (c *controls) pressBlast(e *scene.Event) {
	c.blast = true
	c.walkers.remove(pointerOf(e))
	c.blasters.add(pointerOf(e))
}

func (c *controls) reset() { *c = controls{stick: c.stick} }

func (c *controls) read(in *input.State, w *world) wish {
	walk := in.Gamepad(0).LeftStick().
		Add(vec{in.Direction(input.KeyA, input.KeyD), in.Direction(input.KeyW, input.KeyS)}).
		Add(vec{in.Direction(input.KeyLeft, input.KeyRight), in.Direction(input.KeyUp, input.KeyDown)}).
		Add(vec{in.Direction(input.PadLeft, input.PadRight), in.Direction(input.PadUp, input.PadDown)})
	goal, led := c.walkers.latest(in)
	if led {
		walk = w.camera.ToWorld(goal).Sub(w.hero.at).Mul(1.0 / 16) // slows down on arrival
	}
	_, held := c.blasters.latest(in)
	blast := c.blast || held || in.JustPressed(input.KeySpace, input.MouseRight, input.PadSouth)
	c.blast = false
	direction, length := split(walk)
	return wish{direction.Mul(min(length, 1)), blast}
}

// menuStep returns -1 or 1 if the player has just asked for the previous or next choice. It is called
// in every frame and ignores repeats, so that what was held when a menu opened moves nothing.
func (c *controls) menuStep(in *input.State) int {
	was := c.stick
	stick := in.Gamepad(0).LeftStick()
	lean := stick.X() + stick.Y()
	switch {
	case lean < -0.5:
		c.stick = -1
	case lean > 0.5:
		c.stick = 1
	default:
		c.stick = 0
	}
	switch {
	case in.JustPressed(input.KeyUp, input.KeyW, input.PadUp, input.KeyLeft, input.KeyA, input.PadLeft):
		return -1
	case in.JustPressed(input.KeyDown, input.KeyS, input.PadDown, input.KeyRight, input.KeyD, input.PadRight):
		return 1
	case c.stick != was:
		return c.stick
	}
	return 0
}

// pointer is the mouse, or a finger.
type pointer struct {
	finger bool
	id     int
}

func pointerOf(e *scene.Event) pointer { return pointer{e.Touch, e.TouchID} }

// position returns where the pointer is, and whether it is still down.
func (p pointer) position(in *input.State) (at vec, down bool) {
	if !p.finger {
		return in.Mouse(), in.Down(input.MouseLeft)
	}
	for _, touch := range in.Touches() {
		if touch.ID == p.id && !touch.JustReleased {
			return touch.Position, true
		}
	}
	return vec{}, false
}

// pointers are those that went down on one thing, oldest first.
type pointers []pointer

func (ps *pointers) add(p pointer) {
	ps.remove(p)
	*ps = append(*ps, p)
}

func (ps *pointers) remove(p pointer) {
	*ps = slices.DeleteFunc(*ps, func(other pointer) bool { return other == p })
}

// latest returns where the newest that is still down is. So a second thumb takes over from the
// first, and hands back if it lifts.
func (ps *pointers) latest(in *input.State) (at vec, down bool) {
	for len(*ps) > 0 {
		last := len(*ps) - 1
		at, down = (*ps)[last].position(in)
		if down {
			return at, true
		}
		*ps = (*ps)[:last]
	}
	return vec{}, false
}
