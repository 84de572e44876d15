package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/texture"
)

// TilingSprite fills a rectangle with copies of a texture, which may be any frame of a sheet. Its
// cost does not depend on the number of tiles. The zero value has no texture.
type TilingSprite struct {
	panel
	tilePosition, tileScale mgl32.Vec2
	tileRotation            float32
	scaled, anchored        bool
}

// NewTilingSprite returns a sprite of the texture's size. t may be nil.
func NewTilingSprite(t *texture.Texture) *TilingSprite {
	s := new(TilingSprite)
	s.SetTexture(t)
	return s
}

// SetTexture changes the texture, and keeps the size and anchor.
func (s *TilingSprite) SetTexture(t *texture.Texture) { s.setTexture(s, t) }

// TilePosition returns the offset of the pattern.
func (s *TilingSprite) TilePosition() mgl32.Vec2 { return s.tilePosition }

// SetTilePosition scrolls the pattern, in the node's own units.
func (s *TilingSprite) SetTilePosition(x, y float32) {
	change(&s.Container, &s.tilePosition, mgl32.Vec2{x, y})
}

// TileScale returns the scale of the pattern.
func (s *TilingSprite) TileScale() mgl32.Vec2 {
	if !s.scaled {
		return mgl32.Vec2{1, 1}
	}
	return s.tileScale
}

// SetTileScale scales the pattern about its origin. With a scale of zero nothing is drawn.
func (s *TilingSprite) SetTileScale(x, y float32) {
	change(&s.Container, &s.scaled, true)
	change(&s.Container, &s.tileScale, mgl32.Vec2{x, y})
}

// TileRotation returns the angle of the pattern.
func (s *TilingSprite) TileRotation() float32 { return s.tileRotation }

// SetTileRotation turns the pattern clockwise about its origin.
func (s *TilingSprite) SetTileRotation(radians float32) {
	change(&s.Container, &s.tileRotation, radians)
}

// ApplyAnchorToTexture reports whether the pattern starts at the anchor.
func (s *TilingSprite) ApplyAnchorToTexture() bool { return s.anchored }

// SetApplyAnchorToTexture has the pattern start at the anchor, and not at the top left corner.
func (s *TilingSprite) SetApplyAnchorToTexture(on bool) { change(&s.Container, &s.anchored, on) }
