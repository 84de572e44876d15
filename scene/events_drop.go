package scene

import (
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/graph"
)

// draggedNode returns the innermost node on a path that listens to dragging, or nil.
func (p path) draggedNode() *graph.Node {
	for i := range p {
		if p[i:i+1].listensTo(DragStart, Drag, DragEnd) {
			return p[i].node
		}
	}
	return nil
}

func (s *EventSystem) aimDrags(p *pointer) {
	for i := range p.presses {
		if p.presses[i].dragging {
			s.aim(p, &p.presses[i], input.MouseLeft+input.Button(i))
		}
	}
}

// aim finds what lies under a drag, and tells the nodes for which that has changed.
func (s *EventSystem) aim(p *pointer, held *press, button input.Button) {
	s.retarget(p, held, button, s.pickBeneath(p, held.dragged))
}

// pickBeneath is a hit test that passes through a node and its descendants. It finds nothing for a node
// that is gone, as there is then nothing to drop.
func (s *EventSystem) pickBeneath(p *pointer, n *graph.Node) path {
	if n.Destroyed() {
		return nil
	}
	own := interactionOf(n)
	ignored := own.ignored
	own.ignored = true
	defer func() { own.ignored = ignored }()
	return s.picker.pick(s.root, p.at)
}

func (s *EventSystem) retarget(p *pointer, held *press, button input.Button, found path) {
	old, now := held.under, append(s.spare[:0], found...)
	held.under, s.spare = now, old
	shared := old.shared(now)
	for i := range len(old) - shared {
		s.send(held.event(DragLeave, button), p, old, old[i:i+1])
	}
	for i := len(now) - shared - 1; i >= 0; i-- {
		s.send(held.event(DragEnter, button), p, now, now[i:i+1])
	}
	clear(old)
}

// drop offers the dragged node to those under it, and returns the innermost that listens, or nil.
func (s *EventSystem) drop(p *pointer, held *press, button input.Button) (target Node) {
	s.aim(p, held, button)
	for i, stop := range held.under {
		if held.under[i : i+1].listensTo(Drop) {
			target = outer(stop.node)
			break
		}
	}
	s.send(held.event(Drop, button), p, held.under, held.under)
	return target
}

// endDrag tells the nodes under a drag that it has left, and then those that it began on.
func (s *EventSystem) endDrag(p *pointer, held *press, button input.Button, target Node) {
	s.retarget(p, held, button, nil)
	end := held.event(DragEnd, button)
	end.DropTarget = target
	s.send(end, p, held.on, held.on)
}

// event returns an event of a drag.
func (p *press) event(eventType EventType, button input.Button) Event {
	return Event{Type: eventType, Button: button, Dragged: p.shown}
}
