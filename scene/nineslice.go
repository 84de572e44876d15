package scene

import (
	"cmp"
	"fmt"

	"github.com/warren2d/warren/texture"
)

// NineSliceSprite stretches a texture to a size, but keeps its corners as they are and stretches
// its edges only along their length. Where the size has no room for the borders, they all shrink
// alike. The zero value has no texture and no borders.
type NineSliceSprite struct {
	panel
	borders texture.Borders
}

// NewNineSliceSprite returns a sprite with the texture's size, default anchor and default borders,
// or borders of 10 if it has none. t may be nil.
func NewNineSliceSprite(t *texture.Texture) *NineSliceSprite {
	s := new(NineSliceSprite)
	s.SetTexture(t)
	if t != nil {
		s.anchor, s.borders = t.Frame().Anchor, t.Frame().Borders
	}
	s.borders = cmp.Or(s.borders, texture.Borders{Left: 10, Top: 10, Right: 10, Bottom: 10})
	return s
}

// SetTexture changes the texture, and keeps the size, anchor and borders.
func (s *NineSliceSprite) SetTexture(t *texture.Texture) { s.setTexture(s, t) }

// Borders returns the widths of the fixed edges.
func (s *NineSliceSprite) Borders() texture.Borders { return s.borders }

// SetBorders sets the widths of the fixed edges, measured on the picture before trimming. It panics
// if one is negative or not a number.
func (s *NineSliceSprite) SetBorders(b texture.Borders) {
	if !(min(b.Left, b.Top, b.Right, b.Bottom) >= 0) {
		panic(fmt.Sprintf("scene: a nine-slice sprite cannot have the borders %v", b))
	}
	change(&s.Container, &s.borders, b)
}
