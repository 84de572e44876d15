package graph

import "github.com/warren2d/warren/geom"

// Own returns the bounds of what the node itself draws, in its own space.
func (n *Node) Own() geom.Rect {
	switch p, links := n.Pose(), n.Links(); p.Kind {
	case Sprite:
		if t := links.Texture; t != nil {
			return geom.R(-n.Anchor()[0]*t.Width(), -n.Anchor()[1]*t.Height(), t.Width(), t.Height())
		}
	case View, Camera:
		return n.Content().ContentBounds()
	}
	return geom.Rect{}
}

// overhanging is content that may draw past its ContentBounds, as text does with italics and strokes.
type overhanging interface{ DrawnBounds() geom.Rect }

// Drawn returns the bounds of all that the node itself may draw, in its own space. They can reach
// past Own, which is what layout and hit tests go by.
func (n *Node) Drawn() geom.Rect {
	if n.Pose().Kind == View {
		if content, ok := n.Content().(overhanging); ok {
			return content.DrawnBounds()
		}
	}
	return n.Own()
}

// Bounds returns the bounds of the node and its visible descendants, cut by their masks, given the
// transform from the node's space. With drawn set it follows the draw order instead of the tree,
// through layers and past what is not renderable, as the area of a filter does.
func (n *Node) Bounds(m geom.Affine, drawn bool) geom.Rect {
	var bounds geom.Rect
	finite := m.Finite()
	own := n.Own()
	if drawn {
		own = n.Drawn()
	}
	if own != (geom.Rect{}) && finite {
		bounds = m.ApplyRect(own)
	}
	skip := Hidden | Masking
	if drawn {
		skip = Unseen | Layered
		for member := range n.Rare().Members.All() {
			if !member.Has(Unseen) {
				bounds = bounds.Union(member.Bounds(m.Mul(member.To(n).Affine()), true))
			}
		}
	}
	for child := range n.Links().Children.All() {
		if p := child.Pose(); p.Flags&(skip|HasEffects) == 0 && p.Kind == Sprite && p.OnlyMoved() && child.Links().Children == nil {
			at, own := &child.Store.Position[child.Slot], child.Own()
			if moved := geom.R(own.X+at[0], own.Y+at[1], own.W, own.H); own.W != 0 && (moved.X+moved.Y)*0 == 0 && finite {
				bounds = bounds.Union(m.ApplyRect(moved))
			}
		} else if p.Flags&skip == 0 {
			bounds = bounds.Union(child.Bounds(m.Mul(child.Store.Local(child.Slot)), drawn))
		}
	}
	if n.Has(HasEffects) {
		if mask := n.Mask(); mask != nil && !n.Rare().Effects.Inverse {
			bounds = bounds.Intersect(mask.Bounds(m.Mul(mask.To(n).Affine()), false))
		}
	}
	return bounds
}
