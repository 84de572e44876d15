// Package lightpass is the part of the renderer that lighting is built on. A game uses package lights, and needs
// this one only to write lights of another kind.
//
// Each time that a lit node is drawn, its Lighting draws a picture of the light that falls on it. The node's
// content is then drawn as it otherwise would be, in the same batches, times that picture and plus its glow maps.
package lightpass

import (
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// Lighting works out the light on a node's content.
type Lighting interface {
	// Light draws into pass.Light. It is called on the goroutine that renders, once for each view of the node, and
	// must not change the scene. The pass is valid only during the call.
	Light(pass *Pass) error
}

// Set has a node and its descendants lit. Nil removes the lighting. A batch ends at each edge of the node.
func Set(node scene.Node, lighting Lighting) {
	edit(node, func(l *lighter) { l.lighting = lighting })
}

// SetUnlit has a node and its descendants drawn as they are, whatever lighting it or an ancestor has.
// A batch ends at each edge of the node, unless it is a sprite with no children and no shader.
func SetUnlit(node scene.Node, on bool) {
	edit(node, func(l *lighter) { l.unlit = on })
}

// IsUnlit reports what SetUnlit set.
func IsUnlit(node scene.Node) bool {
	l, ok := handle(node).Lighter().(*lighter)
	return ok && l.unlit
}

// InitPart is called by the constructor of a light, an occluder or another node that a Lighting needs to know of.
// Pass.Parts then yields it.
func InitPart(node scene.Node) {
	n := handle(node)
	n.EditEffects().LightPart = node.(graph.Self)
	n.Rewatch()
}

func handle(node scene.Node) *graph.Node {
	if node == nil || node.Base() == nil {
		panic("lightpass: the node is nil")
	}
	node.Base().Visible() // sets a zero node up, and panics for a destroyed one
	return graph.Of(node.Base())
}

func edit(node scene.Node, change func(*lighter)) {
	n := handle(node)
	l, ok := n.Lighter().(*lighter)
	if !ok {
		l = new(lighter)
	}
	change(l)
	effects := n.EditEffects()
	effects.Lighter = nil
	if l.lighting != nil || l.unlit {
		effects.Lighter = l
	}
	n.EffectsChanged()
	n.Restyle()
}
