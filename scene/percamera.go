package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/graph"
)

// Parallax returns the factors that SetParallax gave the node itself.
func (c *Container) Parallax() mgl32.Vec2 {
	if p := c.node().Rare().PerCamera; p != nil {
		return p.Factor
	}
	return mgl32.Vec2{1, 1}
}

// SetParallax says how fast the node passes by as a camera pans: 1, the default, is with its parent, 0.5
// half as fast, as a distant hill does, and 0 not at all. Factors multiply down the tree.
//
// Each camera draws and hits the node where it sees it, while Position, Bounds and ToGlobal do not change.
// The node takes a draw of its own, as a render group does, and a pan uploads nothing.
func (c *Container) SetParallax(x, y float32) {
	if (x+y)*0 != 0 {
		panic(fmt.Sprintf("scene: the parallax %v, %v is not finite", x, y))
	}
	if factor := (mgl32.Vec2{x, y}); factor != c.Parallax() {
		c.node().EditPerCamera().Factor = factor
		c.node().PerCameraChanged()
	}
}

// ParallaxOrigin returns the point that SetParallaxOrigin was given.
func (c *Container) ParallaxOrigin() mgl32.Vec2 {
	if p := c.node().Rare().PerCamera; p != nil {
		return p.Origin
	}
	return mgl32.Vec2{}
}

// SetParallaxOrigin chooses the point of the parent, by default 0, 0, that a camera must look at for the
// node to be at its position.
func (c *Container) SetParallaxOrigin(x, y float32) {
	if origin := (mgl32.Vec2{x, y}); origin != c.ParallaxOrigin() {
		c.node().EditPerCamera().Origin = origin
	}
}

// Exclude has the camera neither draw nor hit some nodes of its world, or their descendants. Other cameras
// still do. Each takes a draw of its own, as a render group does, so put many in one container.
func (c *Camera) Exclude(nodes ...Node) { c.setExcluded(nodes, true) }

// Include undoes Exclude.
func (c *Camera) Include(nodes ...Node) { c.setExcluded(nodes, false) }

// Excludes reports whether the node itself was given to Exclude.
func (c *Camera) Excludes(n Node) bool { return handle(n).ExcludedBy(c.node()) }

func (c *Camera) setExcluded(nodes []Node, on bool) {
	camera := c.become(c, graph.Camera)
	for _, node := range nodes {
		handle(node) // which panics before anything changes
	}
	for _, node := range nodes {
		n := handle(node)
		if n.ExcludedBy(camera) == on {
			continue
		}
		p := n.EditPerCamera()
		p.ExcludedBy = slices.DeleteFunc(p.ExcludedBy, func(other *graph.Node) bool { return other == camera || other.Destroyed() })
		if on {
			p.ExcludedBy = append(p.ExcludedBy, camera)
		}
		n.PerCameraChanged()
	}
}
