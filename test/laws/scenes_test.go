package laws

import (
	"slices"

	"github.com/warren2d/warren/blend"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/test/edittest"
)

// sample is one of the edit test's scenes, never yet rendered.
type sample struct {
	*edittest.Copy
	nodes  []scene.Node
	picked scene.Node
}

// sample returns a scene after a few frames of edits. Most are small, and have effects.
func (t *trial) sample() *sample {
	// The last digit of a seed chooses the layout, and an odd one has effects.
	digit := oneOf[uint64](t, 5, 5, 5, 5, 5, 0, 7)
	if t.oneIn(40) {
		digit = oneOf[uint64](t, 1, 3, 9)
	}
	seed := 10*uint64(t.Uint32()) + digit
	if seed%21 == 13 { // those are ten times as large
		seed += 10
	}
	edited := edittest.New(edittest.Config{Seed: seed, Burst: 40})
	for range 2 + t.IntN(6) {
		edited.Step()
	}
	s := &sample{Copy: edited.Fresh()}
	for _, n := range edited.Nodes() {
		s.nodes = append(s.nodes, s.Node(n))
	}
	if t.oneIn(3) { // ties between pixels
		for _, n := range s.nodes {
			c := n.Base()
			c.SetPosition(float32(int(2*c.X()))/2, float32(int(2*c.Y()))/2)
		}
	}
	s.Stage.SetPosition(s.Stage.X()+t.nudge, s.Stage.Y()+t.nudge)
	t.sampled = s
	return s
}

// under returns a node and all that is drawn through it.
func under(n scene.Node, found []scene.Node) []scene.Node {
	if slices.ContainsFunc(found, func(other scene.Node) bool { return other.Base() == n.Base() }) {
		return found
	}
	found = append(found, n)
	for child := range n.Base().Children() {
		if _, row := child.(*scene.TileRow); !row { // which is part of its layer
			found = under(child, found)
		}
	}
	switch n := n.(type) {
	case *scene.RenderLayer:
		for member := range n.Members() {
			found = under(member, found)
		}
	case *scene.Camera:
		if n.World() != nil {
			found = under(n.World(), found)
		}
	}
	return found
}

// pick returns a node that suits, most often one that is on the screen, or nil.
func (t *trial) pick(s *sample, suits func(scene.Node) bool) scene.Node {
	var picked scene.Node
	screen := geom.R(0, 0, side, side)
	for range 40 {
		n := oneOf(t, s.nodes...)
		if n.Base() == s.Stage || !suits(n) {
			continue
		}
		picked = n
		if n.Base().Bounds().Overlaps(screen) && (n.Base().ChildCount() > 0 || t.oneIn(3)) {
			break
		}
	}
	s.picked = picked
	return picked
}

// zoomed returns a camera that shows the screen's worth of a root, magnified about its corner.
func zoomed(root scene.Node, viewport geom.Rect, zoom float64) *scene.Camera {
	camera := scene.NewCamera(root, viewport)
	camera.SetZoom(zoom)
	camera.LookAt(float64(viewport.W)/2/zoom, float64(viewport.H)/2/zoom)
	return camera
}

// withoutAdvanced replaces the advanced blend modes.
func (s *sample) withoutAdvanced() {
	for _, n := range s.nodes {
		if n.Base().BlendMode().Advanced() {
			n.Base().SetBlendMode(blend.Screen)
		}
	}
}
