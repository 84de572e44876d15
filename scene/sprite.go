package scene

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/texture"
)

// Sprite draws a texture. The zero value has none, and draws nothing.
type Sprite struct{ Container }

// NewSprite returns a sprite with the texture's default anchor. t may be nil.
func NewSprite(t *texture.Texture) *Sprite {
	s := new(Sprite)
	s.setUp(s, t)
	return s
}

// setUp makes a sprite that is embedded in self.
func (s *Sprite) setUp(self graph.Self, t *texture.Texture) {
	n := s.become(self, graph.Sprite)
	n.Links().Texture = t
	if t != nil {
		*n.Anchor() = t.Frame().Anchor
	}
}

func (s *Sprite) sprite() *Sprite { return s }

// ContentBounds returns the rectangle of the texture, untrimmed, in the sprite's own space.
func (s *Sprite) ContentBounds() geom.Rect { return s.node().Own() }

// Texture returns the sprite's texture, or nil.
func (s *Sprite) Texture() *texture.Texture { return s.node().Texture() }

// SetTexture changes the texture, and keeps the anchor and any size that was set.
func (s *Sprite) SetTexture(t *texture.Texture) {
	n := s.become(s, graph.Sprite)
	playback := n.Store.Playback(n.Slot)
	if playback == nil {
		s.setTexture(t)
		return
	}
	a := playback.Player.(*animation) // which shows this until its next frame
	a.catchUp()
	s.setTexture(t)
	a.sleep()
}

func (s *Sprite) setTexture(t *texture.Texture) {
	n := s.node()
	links := n.Links()
	if links.Texture == t {
		return
	}
	links.Texture = t
	n.Restyle()
	if links.Rare != nil {
		n.KeepSize()
	}
}

// Anchor returns the sprite's anchor.
func (s *Sprite) Anchor() mgl32.Vec2 { return *s.node().Anchor() }

// SetAnchor chooses the point of the texture, from (0, 0) to (1, 1), that lies at the position.
func (s *Sprite) SetAnchor(x, y float32) {
	n := s.node()
	*n.Anchor() = mgl32.Vec2{x, y}
	n.Store.Move(n.Slot)
}

// Flash returns the colour that is added to the sprite.
func (s *Sprite) Flash() color.NRGBA { return rgba.Unpack(s.node().Rare().Flash | 0xff<<24) }

// SetFlash adds a colour, scaled by its alpha, to the sprite's pixels: white gives a white
// silhouette, and nil or black nothing. It does not end a batch.
func (s *Sprite) SetFlash(flash color.Color) {
	var r, g, b uint32
	if flash != nil {
		r, g, b, _ = flash.RGBA()
	}
	s.SetFlashRGB(r>>8<<16 | g>>8<<8 | b>>8)
}

// SetFlashRGB is SetFlash for 0xRRGGBB. It allocates only on a sprite's first flash.
func (s *Sprite) SetFlashRGB(rgb uint32) {
	n, flash := s.node(), rgba.FromHex(rgb)&0xffffff
	if n.Rare().Flash == flash {
		return
	}
	n.EditRare().Flash = flash
	n.Store.Move(n.Slot)
	if n.Set(graph.Flashes, true) {
		n.Restyle()
	}
}

// nameSpriteForPipe notes the *Sprite in a sprite that has a shader, as a pipe draws those.
func nameSpriteForPipe(n *graph.Node) {
	if n.Pose().Kind == graph.Sprite && n.Has(graph.HasShader) {
		n.EditRare().Inner = n.Inner().(interface{ sprite() *Sprite }).sprite()
	}
}
