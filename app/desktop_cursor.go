//go:build !js

package app

import (
	"image"
	"math"

	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/warren2d/warren/input"
)

// desktopCursor is the state of the mouse pointer. It belongs to the main thread, and outlasts a window.
type desktopCursor struct {
	shape  input.Cursor
	images map[input.Cursor]cursorImage
	made   map[cursorKey]*glfw.Cursor

	captured bool
	virtual  mgl64.Vec2 // GLFW's position for a captured cursor, which has no bounds
	entered  bool       // in this poll; X11 then reports the true position, which is no motion
}

type cursorKey struct {
	shape input.Cursor
	zoom  int
}

var cursorShapes = map[input.Cursor]glfw.StandardCursor{
	input.CursorPointer:   glfw.HandCursor,
	input.CursorText:      glfw.IBeamCursor,
	input.CursorCrosshair: glfw.CrosshairCursor,
	input.CursorResizeX:   glfw.HResizeCursor,
	input.CursorResizeY:   glfw.VResizeCursor,
}

func (d *desktop) setCursor(shape input.Cursor) {
	d.main.post(func() {
		d.cursor.shape = shape
		d.showCursor()
	})
}

func (d *desktop) addCursor(shape input.Cursor, picture cursorImage) {
	d.main.call(func() { d.cursor.images[shape] = picture })
}

func (d *desktop) setCaptured(on bool) {
	if on == d.cursor.captured {
		return
	}
	d.main.call(func() {
		d.cursor.captured = on
		d.showCursor()
	})
}

// captured needs no lock, since the field changes only while the game's goroutine waits.
func (d *desktop) captured() bool { return d.cursor.captured }

// The rest of this file runs on the main thread.

func (d *desktop) showCursor() {
	c := &d.cursor
	switch {
	case c.captured:
		d.window.SetInputMode(glfw.CursorMode, glfw.CursorDisabled)
		c.virtual[0], c.virtual[1] = d.window.GetCursorPos()
	case c.shape == input.CursorNone:
		d.window.SetInputMode(glfw.CursorMode, glfw.CursorHidden)
	default:
		d.window.SetInputMode(glfw.CursorMode, glfw.CursorNormal)
		d.window.SetCursor(c.find(cursorKey{c.shape, max(int(math.Round(d.monitor().scale)), 1)}))
	}
}

// find returns nil for the arrow.
func (c *desktopCursor) find(key cursorKey) *glfw.Cursor {
	if c.made[key] != nil {
		return c.made[key]
	}
	if shape, ok := cursorShapes[key.shape]; ok {
		c.made[key] = glfw.CreateStandardCursor(shape)
	}
	if picture, ok := c.images[key.shape]; ok {
		hotspot := picture.hotspot.Mul(key.zoom)
		c.made[key] = glfw.CreateCursor(enlarge(picture.pixels, key.zoom), hotspot.X, hotspot.Y)
	}
	return c.made[key]
}

func enlarge(small *image.NRGBA, zoom int) *image.NRGBA {
	large := image.NewNRGBA(image.Rectangle{Max: small.Rect.Max.Mul(zoom)})
	for y := range large.Rect.Dy() {
		for x := range large.Rect.Dx() {
			large.SetNRGBA(x, y, small.NRGBAAt(x/zoom, y/zoom))
		}
	}
	return large
}

// followEntry makes up for GLFW, which on Wayland drops the position at which the cursor enters. A click
// in a window that has opened under a still mouse would land in its corner.
func (d *desktop) followEntry() {
	at, ok := takeEntry(d.window)
	if ok && !d.cursor.captured {
		d.cursorAt = at
		d.inbox.send(input.Event{Kind: input.MouseMove, Position: at.Mul(d.cursorScale)})
	}
}

// listenToCapture comes between GLFW and the callbacks of listenToInput. It turns the positions of a
// captured cursor into motion.
func (d *desktop) listenToCapture() {
	c := &d.cursor
	moved, crossed := d.window.SetCursorPosCallback(nil), d.window.SetCursorEnterCallback(nil)
	d.window.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if c.captured && entered {
			c.entered = true
			return
		}
		crossed(w, entered)
	})
	d.window.SetCursorPosCallback(func(w *glfw.Window, x, y float64) {
		if !c.captured {
			moved(w, x, y)
			return
		}
		motion := mgl32.Vec2{float32(x - c.virtual[0]), float32(y - c.virtual[1])}
		if !c.entered {
			d.inbox.send(input.Event{Kind: input.MouseMove, Position: d.cursorAt.Mul(d.cursorScale), Delta: motion.Mul(d.cursorScale)})
		}
		c.virtual, c.entered = mgl64.Vec2{x, y}, false
	})
}
