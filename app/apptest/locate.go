package apptest

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/scene"
)

// CenterOf returns where the middle of a node's bounds is in the window, as it was laid out in the last
// frame. The node may be on the stage, in the overlay, or in the world of a camera there; of several
// cameras the first that does not exclude it counts.
func (g *Game) CenterOf(node scene.Node) mgl32.Vec2 {
	g.t.Helper()
	n := node.Base()
	bounds := n.LocalBounds()
	center := n.ToGlobal(point{bounds.X + bounds.W/2, bounds.Y + bounds.H/2})
	if at, found := locate(g.App.Stage, n, nil, center); found {
		return g.App.ToWindow(at)
	}
	at, found := locate(g.App.Overlay, n, nil, center)
	if !found {
		g.t.Fatalf("apptest: the node %q is neither on the stage nor in the overlay", n.Label())
	}
	return at
}

// locate converts a global point of a node's tree to one of another tree that shows the node. That tree
// is seen through a camera, which may be nil.
func locate(tree, node *scene.Container, through *graph.Node, p point) (at point, found bool) {
	if graph.Of(tree).ExcludedBy(through) {
		return point{}, false
	}
	if tree == node {
		return p.Add(drift(node, through)), true
	}
	for child := range tree.Children() {
		if at, found := locate(child.Base(), node, through, p); found {
			return at, true
		}
		camera, ok := child.(*scene.Camera)
		if !ok || camera.World() == nil || graph.Of(camera.Base()).ExcludedBy(through) {
			continue
		}
		world := camera.World().Base()
		if at, found := locate(world, node, graph.Of(camera.Base()), p); found {
			if world.Parent() != nil {
				at = world.Parent().ToLocal(at)
			}
			return camera.ToScreen(at).Add(drift(camera.Base(), through)), true
		}
	}
	return point{}, false
}

// drift returns how far parallax moves a node, as a camera shows it.
func drift(node *scene.Container, camera *graph.Node) point {
	x, y := graph.Of(node).DriftIn(camera)
	return point{float32(x), float32(y)}
}
