package warren_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	rt "github.com/warren2d/warren/internal/testkit/rendertest"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

func TestWorkOnASubtreeLeavesItsBatchWhole(t *testing.T) {
	r, _ := rt.Record(t, warren.Options{})
	playing := func() *scene.AnimatedSprite {
		s := scene.NewAnimatedSprite([]*texture.Texture{texture.White(), texture.White()}, time.Second)
		s.On(scene.Click, func(*scene.Event) {})
		s.Play()
		return s
	}
	inside, outside := playing(), playing()
	part := scene.NewContainer(inside)
	stage := scene.NewContainer(scene.NewSprite(texture.White()), part, outside)
	rt.Render(t, r, stage)

	scene.Advance(part, 1)
	hit := scene.NewEventSystem(part).HitTest(mgl32.Vec2{0.5, 0.5})
	if inside.CurrentFrame() != 1 || outside.CurrentFrame() != 0 || hit != inside {
		t.Errorf("the frames are %d and %d, and the hit is inside: %v", inside.CurrentFrame(), outside.CurrentFrame(), hit == inside)
	}
	if stats := rt.Render(t, r, stage); stats.DrawCalls != 1 {
		t.Errorf("%d draws", stats.DrawCalls)
	}

	camera := scene.NewCamera(part, geom.R(0, 0, 9, 9))
	stage.AddChild(camera)
	rt.Render(t, r, stage)
	camera.RemoveFromParent()
	for range 200 {
		rt.Render(t, r, stage)
	}
	if draws := r.Stats().DrawCalls; draws != 1 {
		t.Errorf("%d draws, long after a camera has stopped showing the subtree", draws)
	}
}

func TestALayerWithNestedMembersCanBeEmptied(t *testing.T) {
	for name, empty := range map[string]func(stage *scene.Container, layer *scene.RenderLayer){
		"DetachAll": func(_ *scene.Container, layer *scene.RenderLayer) { layer.DetachAll() },
		"Destroy":   func(_ *scene.Container, layer *scene.RenderLayer) { layer.Destroy() },
	} {
		r, _ := rt.Record(t, warren.Options{})
		layer, shadow := scene.NewRenderLayer(), scene.NewSprite(texture.White())
		hero := scene.NewContainer(shadow, scene.NewSprite(texture.White()))
		stage := scene.NewContainer(layer, hero)
		layer.Attach(shadow, hero)
		rt.Render(t, r, stage)
		empty(stage, layer)
		if quads := rt.Render(t, r, stage).Quads; quads != 2 {
			t.Errorf("after %s, %d quads", name, quads)
		}
		stage.Destroy()
	}
}

func TestANodeBetweenALayersMemberAndACacheCanBecomeAGroup(t *testing.T) {
	for siblings := range 12 {
		r, _ := rt.Record(t, warren.Options{})
		badge := scene.NewContainer(scene.NewSprite(texture.White()))
		badge.CacheAsTexture(0)
		body := scene.NewContainer(scene.NewSprite(texture.White()), badge)
		hero, layer, stage := scene.NewContainer(body), scene.NewRenderLayer(), scene.NewContainer()
		for range siblings {
			stage.AddChild(scene.NewContainer())
		}
		stage.AddChild(hero, layer)
		layer.Attach(hero)
		rt.Render(t, r, stage)
		body.SetRenderGroup(true)
		rt.Render(t, r, stage)
		if quads := rt.Render(t, r, stage).Quads; quads != 2 {
			t.Errorf("with %d siblings, %d quads", siblings, quads)
		}
	}
}
