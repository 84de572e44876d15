package apptest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/scene"
)

// CenterOf returns where the middle of a node's bounds is in the window, as it was laid out in the last
// frame. The node may be on the stage, in the overlay, or in the world of a camera there; of several
// cameras the first counts.
func (g *Game) CenterOf(node scene.Node) mgl32.Vec2 {
	g.t.Helper()
	n := node.Base()
	bounds := n.LocalBounds()
	center := n.ToGlobal(point{bounds.X + bounds.W/2, bounds.Y + bounds.H/2})
	if at, found := locate(g.App.Stage, n, center); found {
		return g.App.ToWindow(at)
	}
	at, found := locate(g.App.Overlay, n, center)
	if !found {
		g.t.Fatalf("apptest: the node %q is neither on the stage nor in the overlay", n.Label())
	}
	return at
}

// locate converts a global point of a node's tree to one of another tree that shows the node.
func locate(tree, node *scene.Container, p point) (at point, found bool) {
	if tree == node {
		return p, true
	}
	for child := range tree.Children() {
		if at, found := locate(child.Base(), node, p); found {
			return at, true
		}
		camera, ok := child.(*scene.Camera)
		if !ok || camera.World() == nil {
			continue
		}
		world := camera.World().Base()
		if at, found := locate(world, node, p); found {
			if world.Parent() != nil {
				at = world.Parent().ToLocal(at)
			}
			return camera.ToScreen(at), true
		}
	}
	return point{}, false
}
