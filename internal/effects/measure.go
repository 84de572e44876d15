package effects

import (
	"image"
	"math"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/passes"
	"github.com/warren2d/warren/internal/shading"
)

// Setting is all, besides a transform, that decides which pixels a node is drawn on.
type Setting struct {
	View        passes.View
	Resolution  float32
	RoundPixels bool

	shapesOnly bool // it is drawn into the stencil, where effects do not count
}

// drawn returns the logical pixels that a node and its descendants can reach, through their masks and
// filters, given the transform inside the node. It follows the draw order, and visits all of them.
func (s *Setting) drawn(n *graph.Node, m *graph.Matrix) Box {
	if !n.Has(graph.HasEffects) || s.shapesOnly {
		return s.content(n, m)
	}
	mask := s.maskBounds(n, m)
	input, err := inputOf(n.Rare().Effects.Filters, s)
	switch {
	case err != nil:
		return Nowhere
	case !input.enabled:
		return s.content(n, m).Intersect(mask)
	}
	return s.filtered(n, m, input, mask).Intersect(mask)
}

// filtered returns the bounds of the picture that a node's filters are given, cut to a box and padded.
func (s *Setting) filtered(n *graph.Node, m *graph.Matrix, input filterInput, within Box) Box {
	area := BoxOf(n.Rare().Effects.FilterArea, m)
	if n.Rare().Effects.FilterArea.Empty() {
		inner := *s
		inner.Resolution = input.resolution
		area = within
		if !inner.fills(n, m, within) {
			area = inner.content(n, m)
		}
	}
	if area == Nowhere || within == Nowhere {
		return Nowhere
	}
	if input.padding == 0 && input.resolution == s.Resolution {
		return area.cut(within) // so that such a filter changes no bounds around it
	}
	scale := float64(input.resolution)
	return area.cut(within).times(scale).outward().Pad(input.padding).times(1 / scale)
}

// maskBounds returns the box outside which a node's mask hides all.
func (s *Setting) maskBounds(n *graph.Node, m *graph.Matrix) Box {
	mask := n.Mask()
	if mask == nil || n.Rare().Effects.Inverse {
		return Everywhere
	}
	inside, inner := *m, *s
	intoMask(&inside, n, s.View.Camera)
	inner.View.Camera = nil // a mask is the same in all
	switch MaskKindOf(n) {
	case EmptyMask:
		return Nowhere
	case SpriteMask:
		return s.own(mask, &inside)
	case ShapeMask:
		inner.shapesOnly = true
	}
	return inner.drawn(mask, &inside)
}

// content is drawn without the node's own effects.
func (s *Setting) content(n *graph.Node, m *graph.Matrix) Box {
	var inside graph.Matrix // outside the loops, which keeps it off the heap
	bounds := s.own(n, m)
	for member := range n.Rare().Members.All() {
		switch {
		case member.Has(graph.Unseen):
		case member.Root() != n.Root(): // it may be seen through a camera
			return Everywhere
		default:
			inside = m.Mul(member.ToIn(n, s.View.Camera))
			if !inside.Finite() { // the layer is flattened, which its members are not
				return Everywhere
			}
			bounds = bounds.Union(s.descendant(member, &inside))
		}
	}
	for child := range n.Links().Children.All() {
		pose := child.Pose()
		if pose.Flags&(graph.Unseen|graph.Layered) != 0 {
			continue
		}
		inside = *m
		at := &child.Store.Position[child.Slot]
		if pose.OnlyMoved() {
			inside.TX, inside.TY = m.Apply(float64(at[0]), float64(at[1]))
		} else {
			inside = m.Mul(child.LocalIn(s.View.Camera))
		}
		bounds = bounds.Union(s.descendant(child, &inside))
	}
	return bounds
}

// cached is the recording of a group that may have a cache.
type cached interface{ CacheOf() *Cache }

// descendant is drawn for a node that is not the root of the drawing, and so may show a cache.
func (s *Setting) descendant(n *graph.Node, m *graph.Matrix) Box {
	group := n.Rooted()
	if group != nil && n.ExcludedBy(s.View.Camera) {
		return Nowhere
	}
	if group == nil || group.Cache == nil || s.shapesOnly {
		return s.drawn(n, m)
	}
	recording, ok := group.Recording.(cached)
	if !ok || group.Cache.Stale || !recording.CacheOf().shown {
		if s.lines(n, m) {
			return s.drawn(n, m)
		}
		return s.drawn(n, m).Union(s.stretched(n, s.local(n), m))
	}
	cache := recording.CacheOf()
	if cache.layout.aligned {
		return cache.layout.drawn.Under(m)
	}
	return s.stretched(n, cache.bounds, m)
}

// stretched returns the pixels of a cache of some bounds that does not line up with them.
func (s *Setting) stretched(root *graph.Node, bounds Box, m *graph.Matrix) Box {
	bounds = bounds.Under(m)
	if s.rounds(root) && bounds != Nowhere {
		return bounds.Pad(passes.RoundingReach / float64(s.Resolution))
	}
	return bounds
}

// local returns the whole units of a node's own space that it draws on, if its picture is then stretched.
func (s *Setting) local(n *graph.Node) Box {
	zoom := float64(s.View.Zoom)
	inner := *s
	inner.View = passes.View{Zoom: s.View.Zoom}
	bounds := inner.drawn(n, &graph.Matrix{A: zoom, D: zoom})
	if bounds.Empty() {
		return Nowhere
	}
	return bounds.times(1 / zoom).outward()
}

// Around returns the pixels, on the grid of a node's own space, of a rectangle and of all that the node
// draws, in whole units. What only the GPU can measure is left out.
func (s *Setting) Around(n *graph.Node, r geom.Rect) image.Rectangle {
	bounds := s.local(n)
	if bounds.unbounded() {
		bounds = Nowhere
	}
	if !r.Empty() {
		bounds = bounds.Union(BoxOf(r, &graph.Identity).outward())
	}
	if bounds.Empty() {
		return image.Rectangle{}
	}
	return bounds.pixels(s.Resolution)
}

// own returns the bounds of what the node itself draws.
func (s *Setting) own(n *graph.Node, m *graph.Matrix) Box {
	r := n.Drawn()
	kind := n.Pose().Kind
	switch {
	case r.W == 0 && r.H == 0:
		return Nowhere
	case n.Has(graph.HasShader) && (*shading.Shader)(n.Rare().Shader).Program().Places():
		return Everywhere
	case kind == graph.Camera || !s.rounds(n):
		return BoxOf(r, m)
	case kind == graph.Sprite && upright(m):
		return s.roundQuad(BoxOf(n.Texture().Quad(*n.Anchor()), m), m)
	case upright(m) && isRectangle(n):
		return s.roundCorners(BoxOf(r, m), m)
	}
	return BoxOf(r, m).Pad(passes.RoundingReach / float64(s.Resolution))
}

func upright(m *graph.Matrix) bool { return m.B == 0 && m.C == 0 }

func (s *Setting) rounds(n *graph.Node) bool { return s.RoundPixels || n.Has(graph.Rounded) }

// roundOrigin returns the pixel of the grid that a transform's origin is rounded to.
func (s *Setting) roundOrigin(m *graph.Matrix) (x, y float64) {
	dx, dy := s.View.Shift(s.Resolution)
	return passes.Round(m.TX*float64(s.Resolution) + dx), passes.Round(m.TY*float64(s.Resolution) + dy)
}

// roundCorners rounds a box as the batch shader does the vertices of a node with some transform.
func (s *Setting) roundCorners(b Box, m *graph.Matrix) Box {
	if b == Nowhere {
		return b
	}
	scale := float64(s.Resolution)
	x, y := s.roundOrigin(m)
	return Box{
		x + passes.Round((b.left-m.TX)*scale), y + passes.Round((b.top-m.TY)*scale),
		x + passes.Round((b.right-m.TX)*scale), y + passes.Round((b.bottom-m.TY)*scale),
	}.times(1 / scale)
}

// roundQuad is roundCorners for a quad, whose size is rounded up so that neighbours leave no gap.
func (s *Setting) roundQuad(b Box, m *graph.Matrix) Box {
	if b == Nowhere {
		return b
	}
	const sizeSlack = 1.0 / 64
	scale := float64(s.Resolution)
	w, h := b.size()
	b = s.roundCorners(b, m)
	b.right, b.bottom = b.left+math.Ceil(w*scale-sizeSlack)/scale, b.top+math.Ceil(h*scale-sizeSlack)/scale
	return b
}
