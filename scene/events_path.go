package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/graph"
)

// path is the route of an event: its target, then outwards through the listening ancestors and the
// cameras that show it. It is kept across frames, so any node on it may have been destroyed.
type path []stop

type stop struct {
	node  *graph.Node
	world *graph.Node // for a camera that the path comes out of, what it shows

	global, delta mgl32.Vec2 // for the event in hand
}

// shared returns the number of stops, counted from the outermost, that two paths have in common.
func (p path) shared(q path) int {
	n := 0
	for n < min(len(p), len(q)) && p[len(p)-1-n].node == q[len(q)-1-n].node {
		n++
	}
	return n
}

func (p path) listensTo(types ...EventType) bool {
	for _, s := range p {
		for _, l := range interactionOf(s.node).listeners {
			if slices.Contains(types, l.eventType) {
				return true
			}
		}
	}
	return false
}

// locate works out, for each stop, where the pointer is and how far it has come. That is done before
// any listener can move a node.
func (p path) locate(root *graph.Node, from, to mgl32.Vec2) {
	from, to = aroundToGlobal(root, from), aroundToGlobal(root, to)
	var camera *graph.Node
	for i := len(p) - 1; i >= 0; i-- {
		s := &p[i]
		if s.node.Destroyed() {
			continue
		}
		x, y := s.node.DriftIn(camera) // which the node's own transforms know nothing of
		drift := mgl32.Vec2{float32(x), float32(y)}
		s.global, s.delta = to.Sub(drift), mgl32.Vec2{}
		if from != to {
			toParent := s.node.Parent().Global().Invert()
			s.delta = apply(toParent, to).Sub(apply(toParent, from))
		}
		if s.world != nil {
			camera, from, to = s.node, from.Sub(drift), s.global
			toWorld := s.node.Global().Mul(s.node.View()).Invert()
			from, to = aroundToGlobal(s.world, apply(toWorld, from)), aroundToGlobal(s.world, apply(toWorld, to))
		}
	}
}

// aroundToGlobal converts from the space that a root is drawn in, which is the global one unless the
// root has a parent.
func aroundToGlobal(root *graph.Node, p mgl32.Vec2) mgl32.Vec2 {
	if root.Destroyed() {
		return p
	}
	return apply(root.Parent().Global(), p)
}

// bubble calls the listeners along a located path.
func (p path) bubble(e *Event) {
	e.Target, e.stopped = nil, false
	for _, s := range p {
		if s.node.Destroyed() {
			continue
		}
		e.Current, e.Global = outer(s.node), s.global
		if e.Target == nil {
			e.Target = e.Current
		}
		if e.Type != Wheel {
			e.Delta = s.delta
		}
		for _, l := range interactionOf(s.node).listeners {
			if l.eventType == e.Type && l.call != nil && !s.node.Destroyed() {
				l.call(e)
			}
		}
		if e.stopped {
			return
		}
	}
}
