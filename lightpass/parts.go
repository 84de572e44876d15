package lightpass

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/scene"
)

// Part is a node that InitPart was called for, as one view shows it.
type Part struct {
	Node  scene.Node // as InitPart was given it
	Color mgl32.Vec4 // its tint and alpha, with those of its ancestors below the lit node; premultiplied

	toPixels graph.Matrix
}

// Transform returns the way to the pass's pixels from the node's space, counted from a point of that. A point near
// the view keeps it exact far from the origin. Where the node or its parent snaps to pixels, so does its origin.
func (p *Part) Transform(from mgl32.Vec2) geom.Affine {
	m := p.toPixels
	m.TX, m.TY = m.Apply(float64(from[0]), float64(from[1]))
	return m.Affine()
}

// Parts yields those under the lit node that are shown and that the camera does not exclude, in view or not, and that have no nearer lit ancestor. It looks
// at no other nodes. The part is valid until the next.
func (p *Pass) Parts(yield func(*Part) bool) {
	resolution := float64(p.enc.Surface.Resolution)
	s := &p.search
	*s = search{top: p.content.Node, inside: p.content.Inside, rounds: p.x.RoundsPixels()}
	s.inside.Tint, s.inside.Alpha = rgba.White, 1 // the content has those already
	s.toPixels = graph.Matrix{A: resolution, D: resolution, TX: -float64(p.area.Min.X), TY: -float64(p.area.Min.Y)}
	s.shiftX, s.shiftY = p.enc.View.Shift(p.enc.Surface.Resolution)
	s.visit(s.top.Store.Group, yield)
}

// search is the state of Parts.
type search struct {
	top            *graph.Node
	inside         graph.Context
	toPixels       graph.Matrix // from logical ones
	rounds         bool
	shiftX, shiftY float64
	part           Part

	// Most parts have the same parent as the last.
	parent   *graph.Node
	inParent graph.Context
	shown    bool
}

func (s *search) visit(g *graph.Group, yield func(*Part) bool) bool {
	for slot := range g.LightParts.All() {
		if s.place(g.Node(slot)) && !yield(&s.part) {
			return false
		}
	}
	for nested := range g.NestedWith(graph.HasLightParts) {
		if !s.visit(nested, yield) {
			return false
		}
	}
	return true
}

// place fills in the part for a node, and reports whether it counts.
func (s *search) place(n *graph.Node) bool {
	parent := n.Parent()
	if parent == nil || n.Has(graph.Unseen) {
		return false
	}
	if parent != s.parent {
		s.parent = parent
		s.shown = s.descend(parent)
	}
	if !s.shown {
		return false
	}
	inside := s.inParent.Enter(n)
	if inside.Excluded {
		return false
	}
	inside.Matrix = s.toPixels.Mul(inside.Matrix)
	if s.rounds || n.Has(graph.Rounded) || parent.Has(graph.Rounded) {
		inside.Matrix.TX = passes.Round(inside.Matrix.TX + s.shiftX)
		inside.Matrix.TY = passes.Round(inside.Matrix.TY + s.shiftY)
	}
	s.part = Part{n.Rare().Effects.LightPart.(scene.Node), rgba.Premultiplied(inside.Tint, inside.Alpha), inside.Matrix}
	return true
}

// descend sets inParent to the context inside a node, and reports whether the parts under that count.
func (s *search) descend(n *graph.Node) bool {
	if n == s.top {
		s.inParent = s.inside
		return true
	}
	if n == nil || n.Has(graph.Unseen) || hasLighting(n) || !s.descend(n.Parent()) {
		return false
	}
	s.inParent = s.inParent.Enter(n)
	return true
}

func hasLighting(n *graph.Node) bool {
	l, ok := n.Lighter().(*lighter)
	return ok && l.lighting != nil
}
