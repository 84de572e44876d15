package edittest

import (
	"fmt"
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// view is a way in which the stage shows the root: through a camera, or by the transform of one of the two.
type view struct {
	node       *entry
	center     mgl32.Vec2
	zoom, roll float32
}

func (s *Scene) buildViews() {
	stage := s.world.entries[stageID]
	start := view{center: mgl32.Vec2{size / 2, size / 2}, zoom: 1}
	cameras := oneOf(s.dice, 0, 0, 1, 2)
	for i := range cameras {
		start.node = s.addFixed(cameraKind, stage, mgl32.Vec2{})
		s.views = append(s.views, start)
		viewport := geom.R(float32(i*size/cameras), 0, float32(size/cameras), size)
		s.onPair(start.node, s.root(), fmt.Sprint("SetViewport", viewport, " and SetWorld, to"), func(t turn) {
			t.node.node.(*scene.Camera).SetWorld(t.other.node)
			t.editContent(func(_ dice, n scene.Node) { n.(*scene.Camera).SetViewport(viewport) })
		})
		s.show(start)
	}
	if cameras > 0 {
		return
	}
	s.onPair(s.root(), stage, "AddChild, to", func(t turn) { t.other.base().AddChild(t.node.node) })
	start.node = oneOf(s.dice, stage, s.root(), s.root())
	s.views = append(s.views, start)
	if start.node == stage {
		return
	}
	if s.oneIn(3) {
		s.on(s.root(), "SetRenderGroup(true)", func(t turn) { t.node.base().SetRenderGroup(true) })
	}
	if s.oneIn(2) {
		s.onPair(s.root(), s.addFixed(windowKind, stage, mgl32.Vec2{6, 10}), "SetMask, to twice the size of", func(t turn) {
			t.other.base().SetScale(2, 2)
			t.node.base().SetMask(t.other.node)
		})
	}
}

// moveView pans a little or far, zooms or rolls. It also jumps to nodes, which may have been edited unseen.
func (s *Scene) moveView() {
	v := &s.views[s.IntN(len(s.views))]
	switch s.IntN(10) {
	case 0, 1, 2:
		v.center = v.center.Add(s.within(5))
	case 3, 4:
		v.center = v.center.Add(s.within(30))
	case 5, 6:
		v.zoom = oneOf(s.dice, 1, s.between(0.8, 1.25), s.between(0.3, 2))
	case 7:
		v.roll = oneOf(s.dice, 0, 0, s.between(-3, 3))
	default:
		e := s.pickFrom(oneOf(s.dice, &s.recent, &s.loose))
		if e == nil {
			return
		}
		if at, shown := s.whereIs(e); shown && at.Len() < 1000 {
			v.center = at.Add(s.within(20))
		}
	}
	s.show(*v)
}

func (s *Scene) show(v view) {
	if v.node == nil {
		return
	}
	name := fmt.Sprintf("look at %v, with zoom %v and roll %v", v.center, v.zoom, v.roll)
	isCamera := v.node.kind == cameraKind
	s.do(step{name: name, node: v.node.id, other: noNode, viewOnly: isCamera, play: func(t turn) {
		if isCamera {
			t.editContent(func(_ dice, n scene.Node) { v.aim(n.(*scene.Camera)) })
			return
		}
		c := t.node.base()
		c.SetPivot(v.center.Elem())
		c.SetPosition(size/2, size/2)
		c.SetScale(v.zoom, v.zoom)
		c.SetRotation(-v.roll)
	}})
}

func (v view) aim(c *scene.Camera) {
	c.LookAt(float64(v.center.X()), float64(v.center.Y()))
	c.SetZoom(float64(v.zoom))
	c.SetRoll(float64(v.roll))
}

var screenEdits = []step{
	{name: "Resize", viewOnly: true, play: func(t turn) {
		t.screen.resolution = oneOf[float32](t.dice, 1, 1, 1.25, 1.5, 2)
		t.screen.pixels = image.Pt(64+t.IntN(80), 64+t.IntN(80))
	}},
	{name: "SetBackground", viewOnly: true, play: func(t turn) {
		t.screen.background = oneOf[color.Color](t.dice, color.Gray{Y: 60}, color.Gray{Y: 90}, t.color())
	}},
	{name: "idle", viewOnly: true, play: func(t turn) { t.screen.now += oneOf(t.dice, 40*time.Second, time.Hour) }},
	{name: "RenderTo", play: func(t turn) {
		c := t.node.base()
		options := warren.DrawOptions{Transform: geom.Translate(canvasSize/2-c.X(), canvasSize/2-c.Y())}
		if t.oneIn(2) {
			options.Background = t.color()
		}
		t.screen.draw = &draw{node: t.node.id, toScratch: options, keep: t.oneIn(2)}
	}},
}

func (s *Scene) editScreen() {
	s.editScreenAs(oneOf(s.dice, screenEdits...))
}

func (s *Scene) editScreenAs(edit step) {
	edit.node, edit.other = noNode, noNode
	if !edit.viewOnly {
		e := s.pick()
		if e == nil {
			return
		}
		edit.node = e.id
	}
	s.do(edit)
}
