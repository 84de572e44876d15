package laws

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
)

func (t *trial) scatter(c *scene.Container) {
	c.SetPosition(t.between(0, 30), t.between(0, 30))
	c.SetRotation(oneOf(t, 0, t.between(-0.5, 0.5)))
}

// buttons returns a tree of boxes that listen, each with its number in its colour, under all kinds of mask.
func (t *trial) buttons(depth int, all *[]*scene.Sprite, layer *scene.RenderLayer) scene.Node {
	if depth == 0 {
		s := box(0, 0, t.between(15, 45), t.between(15, 45), uint32(len(*all)+1)<<16)
		s.On(scene.Click, func(*scene.Event) {})
		t.scatter(s.Base())
		*all = append(*all, s)
		if t.oneIn(8) {
			layer.Attach(s)
		}
		return s
	}
	c, filmed := scene.NewContainer(), t.oneIn(5)
	t.scatter(c)
	for range 1 + t.IntN(3) {
		c.AddChild(t.buttons(depth-1, all, layer))
	}
	c.SetRenderGroup(t.oneIn(4))
	c.SetVisible(!t.oneIn(10))
	if t.oneIn(2) {
		mask := oneOf[scene.Node](t, box(0, 0, 40, 50, 0xffffff), scene.NewGraphics().Rect(0, 0, 40, 50).FillRGB(0, 1), scene.NewGraphics().Circle(20, 20, 25).FillRGB(0, 1))
		t.scatter(mask.Base())
		mask.Base().SetVisible(!t.oneIn(5))
		mask.Base().SetRenderable(!t.oneIn(10))
		c.AddChild(mask)
		c.SetMask(mask)
		c.SetMaskOptions(scene.MaskOptions{Inverse: t.oneIn(3), AlphaChannel: t.oneIn(3)})
	}
	if !filmed {
		return c
	}
	camera := scene.NewCamera(c, geom.R(0, 0, 70, 70))
	camera.SetZoom(float64(t.between(0.7, 1.5)))
	camera.SetRoll(oneOf(t, 0, t.Float64()))
	if depth > 1 { // only the innermost camera clips what a layer takes out of its world
		camera.SetViewport(geom.R(-side, -side, 3*side, 3*side))
	}
	return camera
}

func hitsAreDrawn(t *trial) error {
	var all []*scene.Sprite
	layer := scene.NewRenderLayer()
	root := scene.NewContainer(t.buttons(2, &all, layer), t.buttons(1, &all, layer), layer)
	img, events := t.frame(t.renderer(setup{}), root), scene.NewEventSystem(root)
	t.got, t.want = img, img
	wrong := 0
	for range 200 {
		p := image.Pt(1+t.IntN(t.pixels()-2), 1+t.IntN(t.pixels()-2))
		drawn, onEdge := img.RGBAAt(p.X, p.Y), false
		for i := range 9 {
			onEdge = onEdge || img.RGBAAt(p.X+i%3-1, p.Y+i/3-1) != drawn
		}
		hit := backdrop
		if n := events.HitTest(mgl32.Vec2{float32(p.X) + 0.5, float32(p.Y) + 0.5}.Mul(1 / t.resolution)); n != nil {
			for i, s := range all {
				if s.Base() == n.Base() {
					hit = rt.RGB(uint32(i+1) << 16)
				}
			}
		}
		if !onEdge && hit != drawn {
			wrong++
		}
		if wrong > 1 { // one may be on a sliver that covers no pixel's centre
			return fmt.Errorf("at pixel %v, %v is drawn and %v is hit", p, drawn, hit)
		}
	}
	return nil
}

// dragsHold drags a card as the manual shows, while all that is above it moves.
func dragsHold(t *trial) error {
	card := box(0, 0, 200, 200, 0xffffff)
	card.SetAnchor(0.5, 0.5)
	moved := oneOf(t, card.Base(), scene.NewContainer(card)) // as a title bar moves its window
	card.On(scene.Drag, func(e *scene.Event) { moved.SetPosition(moved.Position().Add(e.Delta).Elem()) })
	hand := scene.NewContainer(moved)
	world := scene.NewContainer(hand)
	camera := scene.NewCamera(world, geom.R(0, 0, side, side))
	events, touch := scene.NewEventSystem(scene.NewContainer(camera)), t.oneIn(2)
	at := mgl32.Vec2{t.between(20, 70), t.between(20, 70)}
	send := func(mouse, finger input.Kind) {
		e := input.Event{Kind: mouse, Button: input.MouseLeft, Position: at}
		if touch {
			e.Kind = finger
		}
		events.Handle(e)
	}
	held := card.ToLocal(camera.ToWorld(at))
	send(input.Press, input.TouchStart)
	for step := range 8 {
		switch t.IntN(5) {
		case 0:
			camera.Pan(t.Float64()*20, -t.Float64()*20)
		case 1:
			camera.SetZoom(0.5 + 2*t.Float64())
			camera.SetRoll(t.Float64())
		case 2:
			t.scatter(hand)
		case 3:
			t.scatter(world)
		}
		if step == 0 || t.oneIn(2) {
			at = at.Add(mgl32.Vec2{t.between(5, 9), t.between(-9, 9)})
			send(input.MouseMove, input.TouchMove)
		} else {
			events.Refresh()
		}
		if got := camera.ToScreen(card.ToGlobal(held)); got.Sub(at).Len() > 0.01 {
			return fmt.Errorf("after step %d the card is held at %v, and the pointer is at %v", step, got, at)
		}
	}
	return nil
}
