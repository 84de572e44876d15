package mapview

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// NewLayer adds the container of a layer to a parent.
func NewLayer(parent *scene.Container, name string, visible bool, offset mgl32.Vec2) *scene.Container {
	node := scene.NewContainer()
	parent.AddChild(node)
	node.SetLabel(name)
	node.SetVisible(visible)
	node.SetPosition(offset.Elem())
	return node
}

// Paint gives a node a tint whose alpha counts as opacity.
func Paint(node *scene.Container, tint color.NRGBA, opacity float32) {
	node.SetAlpha(opacity * float32(tint.A) / 255)
	tint.A = 255
	node.SetTint(tint)
}
