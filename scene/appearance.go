package scene

import (
	"fmt"
	"image/color"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/shaders"
)

// Alpha returns the node's own opacity.
func (c *Container) Alpha() float32 { return c.node().Pose().Alpha }

// SetAlpha sets the opacity, which multiplies down the tree and is kept within 0..1 at each node.
func (c *Container) SetAlpha(alpha float32) {
	n := c.node()
	s, slot := n.Store, n.Slot
	s.Pose[slot].Alpha = alpha
	s.NoteAlpha(alpha)
	s.Move(slot)
}

// Tint returns the node's own tint.
func (c *Container) Tint() color.NRGBA { return rgba.Unpack(c.node().Pose().Tint) }

// SetTint multiplies the colours of the node and its descendants. The colour's alpha is ignored,
// and nil is white.
func (c *Container) SetTint(tint color.Color) { c.setTint(rgba.Pack(tint) | 0xff<<24) }

// SetTintRGB is SetTint for 0xRRGGBB. Putting a computed colour into a color.Color allocates, and
// this does not.
func (c *Container) SetTintRGB(rgb uint32) { c.setTint(rgba.FromHex(rgb)) }

func (c *Container) setTint(tint uint32) {
	n := c.node()
	s, slot := n.Store, n.Slot
	s.Pose[slot].Tint = tint
	s.Move(slot)
}

// BlendMode returns the node's own blend mode.
func (c *Container) BlendMode() blend.Mode { return c.node().Pose().Blend }

// SetBlendMode sets the blend mode of the node, and of the descendants that inherit theirs.
func (c *Container) SetBlendMode(mode blend.Mode) {
	if !mode.Valid() {
		panic(fmt.Sprintf("scene: %v is not a blend mode", mode))
	}
	if n := c.node(); n.Pose().Blend != mode {
		n.Pose().Blend = mode
		n.Store.Move(n.Slot)
		n.Restyle()
	}
}

// Visible reports the node's own visibility.
func (c *Container) Visible() bool { return !c.node().Has(graph.Hidden) }

// SetVisible shows or hides the node and its descendants. Hidden nodes have no bounds.
func (c *Container) SetVisible(on bool) { c.node().SetUnseen(graph.Hidden, !on) }

// Renderable reports whether the node is drawn when it is visible.
func (c *Container) Renderable() bool { return !c.node().Has(graph.Unrenderable) }

// SetRenderable is like SetVisible, but the node still counts in bounds.
func (c *Container) SetRenderable(on bool) { c.node().SetUnseen(graph.Unrenderable, !on) }

// RoundPixels reports whether the node's corners snap to pixels.
func (c *Container) RoundPixels() bool { return c.node().Has(graph.Rounded) }

// SetRoundPixels snaps the corners of the node's own content to whole pixels of the target.
func (c *Container) SetRoundPixels(on bool) {
	if n := c.node(); n.Set(graph.Rounded, on) {
		n.Restyle()
	}
}

// Shader returns the node's shader, or nil.
func (c *Container) Shader() *shaders.Shader { return c.node().Rare().Shader }

// SetShader draws the node's own content with a user's shader. Nil brings Warren's back.
func (c *Container) SetShader(shader *shaders.Shader) {
	n := c.node()
	n.EditRare().Shader = shader
	fitAttributes(n.Rare(), shader)
	n.Set(graph.HasShader, shader != nil)
	nameSpriteForPipe(n)
	if playback := n.Store.Playback(n.Slot); playback != nil {
		playback.Player.Retime(n.Clock()) // the GPU does not step what a pipe draws
	}
	n.Restyle()
}
