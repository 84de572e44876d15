package visibility

import "github.com/warren2d/warren/internal/graph"

// Detour can take over parts of a search. It is an interface so that only pixel-art games link Lift.
type Detour interface {
	// takes reports whether a layer's member is to be left out of the plan, and if so whether the groups
	// have changed.
	takes(f *Finder, member *graph.Node, inside graph.Context, w window) (taken, regrouped bool)
	// replaces reports whether find takes the place of a search of a camera's world.
	replaces(camera *graph.Node) bool
	// find is given the context inside that camera, and the window inside its world.
	find(f *Finder, inside graph.Context, w window) (regrouped bool)
}

// Lift divides a pixel-art stage between two drawings. The first has the stage as its root, at its own size,
// and leaves out the members of layers above the stage. The second has the window's tree as its root, and
// finds those members alone where a camera shows the stage. So no group is seen at both scales, which
// would have text and shapes built anew for each in every frame.
type Lift struct {
	camera  *graph.Node // that shows the stage
	smooth  *graph.Node
	search  uint64 // that noted the members
	members []lifted
	left    map[*graph.Node]bool // descendants of those that layers keep on the stage

	descents graph.Descents
}

// lifted is one view of a member, in the stage's coordinates.
type lifted struct {
	root   *graph.Node
	inside graph.Context
	camera Camera // the innermost, if any
}

// Start comes before the first drawing. It is given the camera that shows the stage, the smooth one if
// any, and the group that holds the layers, if any.
func (l *Lift) Start(camera, smooth, above *graph.Node) {
	l.camera, l.smooth = camera, smooth
	if l.left == nil {
		l.left = map[*graph.Node]bool{}
	}
	if above != nil {
		groupMembers(above.Rooted())
	}
}

// Finish follows the second drawing, and lets go of the scene.
func (l *Lift) Finish() {
	clear(l.members)
	clear(l.left)
	l.descents.Forget()
	l.camera, l.smooth, l.search = nil, nil, 0
	l.members = l.members[:0]
}

// groupMembers does early what a search of the layers would, as only a group can be left out.
func groupMembers(g *graph.Group) (regrouped bool) {
	regrouped = g.GroupForeignMembers()
	for slot := range g.StandIns.All() {
		regrouped = groupMembers(g.Node(slot).Rooted()) || regrouped
	}
	return regrouped
}

// maxLayerDepth ends the way up from layers that are each other's members, and so are never drawn.
const maxLayerDepth = 64

// above reports whether a node is drawn in the window's tree, by way of any layers.
func (l *Lift) above(n *graph.Node) bool {
	for layers := 0; layers < maxLayerDepth; {
		switch {
		case n.Has(graph.Layered):
			n = n.Layer()
			layers++
		case n.Parent() != nil:
			n = n.Parent()
		default:
			return n == l.camera.Root()
		}
	}
	return false
}

func (l *Lift) takes(f *Finder, member *graph.Node, inside graph.Context, w window) (taken, regrouped bool) {
	if f.plan.Root != l.camera.World() {
		return f.plan.Root == l.camera.Root() && l.left[member], false
	}
	if !l.above(member) {
		return false, false
	}
	if groupMembers(member.Rooted()) {
		return true, true
	}
	if l.search != f.search {
		clear(l.members)
		clear(l.left)
		l.search, l.members = f.search, l.members[:0]
	}
	m := lifted{root: member, inside: inside}
	if w.camera != 0 {
		m.camera = f.cameras[w.camera-1]
	}
	if l.smooth == nil || m.camera.Node != l.smooth { // the view is seen rounded, and what is in it must keep step
		x, y := w.view.Shift(w.resolution)
		shift := graph.Matrix{A: 1, D: 1, TX: x, TY: y}
		m.inside.Matrix, m.camera.World = shift.Mul(m.inside.Matrix), shift.Mul(m.camera.World)
	}
	l.members = append(l.members, m)
	return true, l.findLeft(f, member.Rooted(), inside, w)
}

// findLeft adds the descendants of a lifted group that the stage's layers draw.
func (l *Lift) findLeft(f *Finder, g *graph.Group, inside graph.Context, w window) (regrouped bool) {
	if !g.Root.Links().Children.HasLayered() {
		return false
	}
	for _, nested := range g.Nested {
		n := nested.Root
		context, shown := l.descents.Shown(inside, g.Root, n)
		l.descents.Forget()
		switch {
		case !shown:
		case l.above(n):
			regrouped = l.findLeft(f, nested, context, w)
		default:
			l.left[n] = true
			nested.Escape() // the lifted group is not culled before the second drawing
			regrouped = f.findNested(nested, context, w)
		}
		if regrouped {
			return true
		}
	}
	return false
}

func (l *Lift) replaces(camera *graph.Node) bool { return camera == l.camera }

func (l *Lift) find(f *Finder, inside graph.Context, w window) (regrouped bool) {
	toWindow := inside.Matrix.Mul(l.camera.View())
	for _, m := range l.members {
		if m.root.Destroyed() || m.root.Rooted() == nil { // by a pass, between the drawings
			continue
		}
		seen := w
		if m.camera.Node != nil {
			c := m.camera
			c.Matrix, c.World = toWindow.Mul(c.Matrix), toWindow.Mul(c.World)
			f.cameras = append(f.cameras, c)
			seen.camera, seen.view = len(f.cameras), w.view.Through(c.Node, &c.Matrix, &c.World)
		}
		m.inside.Matrix = toWindow.Mul(m.inside.Matrix)
		regrouped = f.find(m.root.Rooted(), m.inside, seen) || regrouped
	}
	return regrouped
}
