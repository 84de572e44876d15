// Package mapview builds and moves the nodes that draw a map, for the packages that read Tiled's
// and LDtk's.
package mapview

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
)

// Scroller gives layers their parallax, which each camera then works out for itself. Their positions are
// those for one point of view, which is all that there is to see without a camera.
type Scroller struct {
	drifting []drifting // parents first
	stop     func()     // ends Follow
}

type drifting struct {
	node        *scene.Container
	rest, drift mgl32.Vec2
}

// AddParallax has a node pass by at factor times its parent's speed, given that against the view's. It
// lies at rest when the camera looks at the view's origin. Look must follow.
func (s *Scroller) AddParallax(node *scene.Container, rest, factor, outer mgl32.Vec2) {
	drift := mgl32.Vec2{outer[0] * (1 - factor[0]), outer[1] * (1 - factor[1])}
	if drift != (mgl32.Vec2{}) {
		node.SetParallax(factor.Elem())
		s.drifting = append(s.drifting, drifting{node, rest, drift})
	}
}

// Follow calls Look before each frame with what a camera shows of the view. A nil camera stops that.
func (s *Scroller) Follow(view *scene.Container, camera *scene.Camera) {
	if s.stop != nil {
		s.stop()
	}
	if camera == nil || len(s.drifting) == 0 {
		return
	}
	s.stop = scene.OnRender(view, func() {
		if !camera.Destroyed() {
			s.Look(view, view.GlobalTransform().Invert().ApplyRect(camera.Shown()))
		}
	})
}

// Look puts the layers where a camera sees them that shows the given part of the view.
func (s *Scroller) Look(view *scene.Container, shown geom.Rect) {
	center := mgl32.Vec2{shown.X + shown.W/2, shown.Y + shown.H/2}
	if (center[0]+center[1])*0 != 0 {
		return
	}
	for _, d := range s.drifting {
		if !d.node.Destroyed() {
			d.node.SetPosition(d.rest[0]+center[0]*d.drift[0], d.rest[1]+center[1]*d.drift[1])
			d.node.SetParallaxOrigin(into(d.node.Parent(), view, center).Elem())
		}
	}
}

// into converts a point of the view to the space of a node in it.
func into(n, view *scene.Container, p mgl32.Vec2) mgl32.Vec2 {
	if n == view || n == nil {
		return p
	}
	return n.Transform().Invert().Apply(into(n.Parent(), view, p))
}
