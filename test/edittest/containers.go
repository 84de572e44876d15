package edittest

import (
	"fmt"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

var containerKind = addKind("container", func(dice) *scene.Container { return scene.NewContainer() })

var layerKind = addKind("layer", func(dice) *scene.RenderLayer { return scene.NewRenderLayer() })

var cameraKind = addKind("camera", func(d dice) *scene.Camera { return scene.NewCamera(nil, d.area()) }, edits[*scene.Camera]{
	"LookAt":      func(d dice, c *scene.Camera) { c.LookAt(float64(d.between(0, size)), float64(d.between(0, size))) },
	"Pan":         func(d dice, c *scene.Camera) { c.Pan(float64(d.near()), float64(d.near())) },
	"SetZoom":     func(d dice, c *scene.Camera) { c.SetZoom(float64(d.between(0.4, 1.6))) },
	"SetRoll":     func(d dice, c *scene.Camera) { c.SetRoll(float64(oneOf(d, 0, d.between(-3, 3)))) },
	"SetViewport": func(d dice, c *scene.Camera) { c.SetViewport(d.area()) },
})

// area returns a rectangle about a node's origin.
func (d dice) area() geom.Rect {
	return geom.R(d.between(-20, 0), d.between(-20, 0), d.between(16, 48), d.between(16, 48))
}

// windowKind is the rectangle that masks a list or a whole world.
var windowKind = addKind("window", func(dice) *scene.Graphics { return scene.NewGraphics().Rect(0, 0, 40, 40).FillRGB(0xffffff, 1) })

// ticker is a node type of a user's, which fades by the time that its hook is given.
type ticker struct {
	*scene.Sprite
	seconds float32
}

func newTicker(d dice) *ticker {
	t := &ticker{Sprite: scene.NewSprite(d.texture())}
	scene.OnAdvance(t, t.advance)
	scene.OnDestroy(t, func() { t.seconds = -1 })
	return t
}

func (t *ticker) advance(dt float32) {
	t.seconds += dt
	t.SetFlashRGB(uint32(t.seconds * 256 * 40))
}

func init() {
	k := addKind("ticker", newTicker)
	k.advance = func(n scene.Node, dt float32) { n.(*ticker).advance(dt) }
	k.state = func(n scene.Node) string { return fmt.Sprint(n.(*ticker).seconds, " seconds") }
}

// pointerEdits suit every kind. They change no picture, and hit tests show the most of them.
var pointerEdits = edits[*scene.Container]{
	"On":               func(_ dice, c *scene.Container) { c.On(scene.Click, func(*scene.Event) {}) },
	"On, and off":      func(_ dice, c *scene.Container) { c.On(scene.PointerDown, func(*scene.Event) {})() },
	"SetPointerEvents": func(d dice, c *scene.Container) { c.SetPointerEvents(!d.oneIn(3)) },
	"SetHitArea":       func(d dice, c *scene.Container) { c.SetHitArea(oneOf[scene.HitArea](d, nil, d.area())) },
	"SetCursor":        func(d dice, c *scene.Container) { c.SetCursor(input.Cursor(d.IntN(2))) },
	"SetLabel":         func(d dice, c *scene.Container) { c.SetLabel(oneOf(d, "", "label")) },
}.sorted("pointer", scene.Node.Base)
