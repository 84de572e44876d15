// Package mapview builds and moves the nodes that draw a map, for the packages that read Tiled's
// and LDtk's.
package mapview

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/texture"
)

// Scroller places the layers of a view that depend on the camera. Other layers cost it nothing.
type Scroller struct {
	drifting  []drifting
	repeating []repeating
}

type drifting struct {
	node        *scene.Container
	rest, drift mgl32.Vec2
}

type repeating struct {
	parent         *scene.Container
	sprite         *scene.TilingSprite
	image          *texture.Texture
	alongX, alongY bool
}

// AddParallax has a node lie at rest when the camera looks at the view's origin, and move in its
// parent by drift for each pixel that the camera moves.
func (s *Scroller) AddParallax(node *scene.Container, rest, drift mgl32.Vec2) {
	if drift != (mgl32.Vec2{}) {
		s.drifting = append(s.drifting, drifting{node, rest, drift})
	}
}

// AddRepeating adds an image to a parent, which repeats without end along the given axes.
func (s *Scroller) AddRepeating(parent *scene.Container, image *texture.Texture, alongX, alongY bool) {
	sprite := scene.NewTilingSprite(image)
	parent.AddChild(sprite)
	s.repeating = append(s.repeating, repeating{parent, sprite, image, alongX, alongY})
}

// Follow calls Look before each frame with what a camera shows of the view. A nil camera stops that.
func (s *Scroller) Follow(view *scene.Container, camera *scene.Camera) {
	if camera == nil {
		view.SetOnRender(nil)
		return
	}
	view.SetOnRender(func() {
		if len(s.drifting)+len(s.repeating) > 0 && !camera.Destroyed() {
			s.Look(view, view.GlobalTransform().Invert().ApplyRect(camera.Shown()))
		}
	})
}

// Look places the layers for a camera that shows the given part of the view.
func (s *Scroller) Look(view *scene.Container, shown geom.Rect) {
	x, y := shown.X+shown.W/2, shown.Y+shown.H/2
	for _, d := range s.drifting {
		if !d.node.Destroyed() {
			d.node.SetPosition(d.rest[0]+x*d.drift[0], d.rest[1]+y*d.drift[1])
		}
	}
	s.Cover(view, shown)
}

// Cover lays whole copies of the repeating images over a part of the view, so that they seldom
// have to change.
func (s *Scroller) Cover(view *scene.Container, shown geom.Rect) {
	for _, r := range s.repeating {
		if r.sprite.Destroyed() {
			continue
		}
		area := r.parent.GlobalTransform().Invert().Mul(view.GlobalTransform()).ApplyRect(shown)
		x, width := span(r.alongX, area.X, area.W, r.image.Width())
		y, height := span(r.alongY, area.Y, area.H, r.image.Height())
		r.sprite.SetPosition(x, y)
		r.sprite.SetSize(width, height)
	}
}

func span(repeats bool, from, length, size float32) (start, extent float32) {
	if !repeats {
		return 0, size
	}
	start = float32(math.Floor(float64(from/size))) * size
	return start, float32(math.Ceil(float64(length/size))+1) * size
}
