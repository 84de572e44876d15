package scene

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/graph"
)

// grip is a pressed pointer's hold on one node of its path.
//
// A node that its listeners move is carried: it is also told what its cameras and parents move under
// the pointer. One that stays is not, as it may well be the listener that pans the camera.
type grip struct {
	carried bool
	parent  *graph.Node
	at      mgl32.Vec2 // in the parent's space: the pointer, as far as the node has been told

	// From before the listeners ran.
	own, around graph.Matrix // the node's transform, and its parent's global one
}

// inParent converts a located stop's pointer to the space of its node's parent.
func (s *stop) inParent() mgl32.Vec2 { return apply(s.node.Parent().Global().Invert(), s.global) }

// grip takes hold of the nodes that a press is on.
func (p *press) grip(root *graph.Node) {
	p.on.locate(root, p.from, p.from)
	for i := range p.on {
		var g grip
		s := &p.on[i]
		if !s.node.Destroyed() {
			g.parent, g.at = s.node.Parent(), s.inParent()
		}
		p.grips = append(p.grips, g)
	}
}

func (s *EventSystem) followDrags() {
	s.follow(&s.mouse)
	for _, finger := range s.fingers {
		s.follow(finger)
	}
}

func (s *EventSystem) follow(p *pointer) {
	for i := range p.presses {
		held := &p.presses[i]
		if held.dragging {
			s.drag(p, held, input.MouseLeft+input.Button(i))
		}
	}
}

// drag sends the Drag events that are due for a press.
func (s *EventSystem) drag(p *pointer, held *press, button input.Button) {
	// The first can show that a node is carried, and so is owed what has moved since the press.
	for again := true; again && held.measure(s.root, p.at); {
		s.event = Event{Type: Drag, Button: button, Screen: p.at, Touch: p.touch, TouchID: p.id, Dragged: held.shown}
		s.bubble(held.on)
		held.from = p.at
		again = held.regrip()
	}
}

// measure gives each stop its Delta, and reports whether there is anything to tell.
func (p *press) measure(root *graph.Node, to mgl32.Vec2) (moved bool) {
	const noise = 1e-6 // of float32, relative to a position
	p.on.locate(root, p.from, to)
	for i := range p.on {
		s, g := &p.on[i], &p.grips[i]
		if s.node.Destroyed() {
			continue
		}
		at, parent := s.inParent(), s.node.Parent()
		if parent != g.parent {
			g.parent, g.at = parent, at.Sub(s.delta)
		}
		owed := at.Sub(g.at)
		if g.carried && owed.Len() > noise*at.Len() {
			s.delta, moved = owed, true
		}
		g.at = g.at.Add(s.delta)
		g.own, g.around = graph.Widen(s.node.Store.Local(s.node.Slot)), parent.Global()
	}
	return moved || to != p.from
}

// regrip looks at what the listeners have moved, and reports whether a node is newly carried.
func (p *press) regrip() (newly bool) {
	for i := range p.on {
		s, g := &p.on[i], &p.grips[i]
		if s.node.Destroyed() || s.node.Parent() != g.parent {
			continue
		}
		moved := graph.Widen(s.node.Store.Local(s.node.Slot)) != g.own
		if !moved && g.parent.Global() != g.around { // as a title bar moves its window
			moved = true
			g.at = apply(g.parent.Global().Invert().Mul(g.around), g.at)
		}
		newly = newly || moved && !g.carried
		g.carried = g.carried || moved
	}
	return newly
}
