package app

import (
	"image/color"

	"github.com/warren2d/warren"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// view is the tree that is rendered: the stage, scaled if need be, then the bars and the overlay.
type view struct {
	layout
	root   *scene.Container
	stage  *scene.Container
	camera *scene.Camera    // nil unless the stage is scaled, or rounded as one; it leaves the stage's global coordinates its own
	above  *scene.Container // the bars and the overlay
	sides  [4]*scene.Sprite
	crisp  *scene.RenderLayer // made on first use
	smooth *scene.Camera
}

func (a *App) compose() {
	v := &a.view
	v.above = scene.NewContainer()
	v.root = scene.NewContainer(v.above)
	if a.config.Scaling != NoScaling || a.config.Options.RoundPixels {
		v.camera = scene.NewCamera(nil, geom.Rect{})
		v.root.AddChildAt(v.camera, 0)
	}
	tint := a.config.Bars
	if tint == nil {
		tint = color.Black
	}
	for i := range v.sides {
		v.sides[i] = scene.NewSprite(texture.White())
		v.sides[i].SetTint(tint)
		v.sides[i].SetLabel("bar")
		v.above.AddChild(v.sides[i])
	}
	v.above.AddChild(a.Overlay)
	v.show(a.Stage)
	a.pointers = scene.NewEventSystem(v.root)
}

// show follows a game that replaces its stage.
func (v *view) show(stage *scene.Container) {
	switch {
	case stage == v.stage && !stage.Destroyed():
		return
	case stage == nil || stage.Destroyed():
		panic("app: App.Stage is nil or destroyed")
	case v.camera != nil:
		v.camera.SetWorld(stage)
	default:
		if v.stage != nil && !v.stage.Destroyed() {
			v.root.RemoveChild(v.stage)
		}
		stage.SetRenderGroup(true) // as a root would be, so that moving it is free
		v.root.AddChildAt(stage, 0)
	}
	graph.Of(stage).EditRare().IsStage = true
	v.stage = stage
}

// fit adapts the renderer and the view to a window.
func (a *App) fit(w window) {
	a.window = w
	a.Renderer.Resize(w.pixels.X, w.pixels.Y, w.resolution)
	v := &a.view
	v.layout = a.config.Scaling.layout(a.config.Width, a.config.Height, w)
	a.Renderer.SetPassScope(warren.PassScope{Viewport: v.viewport, Zoom: v.zoom, Above: v.above})
	if v.camera != nil {
		zoom := float64(v.zoom)
		v.camera.SetViewport(v.viewport)
		v.camera.SetZoom(zoom)
		v.camera.LookAt(float64(v.viewport.W)/2/zoom, float64(v.viewport.H)/2/zoom)
	}
	for i, bar := range v.bars(w.logicalSize()) {
		v.sides[i].SetVisible(min(bar.W, bar.H)*w.resolution > 0.5)
		v.sides[i].SetPosition(bar.X, bar.Y)
		v.sides[i].SetScale(bar.W, bar.H)
	}
}
