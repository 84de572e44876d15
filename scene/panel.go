package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/texture"
)

// panel is a rectangle that a texture fills, with a size that is apart from the node's scale.
type panel struct {
	Container
	texture      *texture.Texture
	anchor, size mgl32.Vec2
	sized        [2]bool
}

// change stores a field of a view, and has the view packed again if that made a difference.
func change[T comparable](c *Container, field *T, value T) {
	if n := c.node(); *field != value {
		*field = value
		n.Restyle()
	}
}

// setTexture gives the first texture's size to a panel that has none.
func (p *panel) setTexture(self View, t *texture.Texture) {
	InitView(self)
	change(&p.Container, &p.texture, t)
	if t == nil {
		return
	}
	for axis, sized := range p.sized {
		if !sized {
			p.resize(axis, t.Frame().Size[axis])
		}
	}
}

func (p *panel) resize(axis int, length float32) {
	change(&p.Container, &p.size[axis], length)
	p.sized[axis] = true
}

func (p *panel) asPanel() *panel { return p }

// Texture returns the texture, or nil.
func (p *panel) Texture() *texture.Texture { return p.texture }

// Anchor returns the anchor.
func (p *panel) Anchor() mgl32.Vec2 { return p.anchor }

// SetAnchor chooses the point of the rectangle, from (0, 0) to (1, 1), that lies at the position.
func (p *panel) SetAnchor(x, y float32) { change(&p.Container, &p.anchor, mgl32.Vec2{x, y}) }

// SetWidth changes the width of the rectangle, even before there is a texture. See Container.SetWidth.
func (p *panel) SetWidth(width float32) { p.resize(0, width) }

// SetHeight is SetWidth for the height.
func (p *panel) SetHeight(height float32) { p.resize(1, height) }

// SetSize calls SetWidth and SetHeight.
func (p *panel) SetSize(width, height float32) {
	p.SetWidth(width)
	p.SetHeight(height)
}

// Width returns the width of the rectangle.
func (p *panel) Width() float32 { return p.size[0] }

// Height returns the height of the rectangle.
func (p *panel) Height() float32 { return p.size[1] }

// ContentBounds returns the rectangle that is filled.
func (p *panel) ContentBounds() geom.Rect {
	w, h := p.size.Elem()
	return geom.R(min(w, 0)-p.anchor[0]*w, min(h, 0)-p.anchor[1]*h, mgl32.Abs(w), mgl32.Abs(h))
}

// panelOf returns the panel that a node is, or nil.
func panelOf(n *graph.Node) *panel {
	if p, ok := n.Content().(interface{ asPanel() *panel }); ok {
		return p.asPanel()
	}
	return nil
}
