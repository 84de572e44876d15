package scene

import (
	"sync/atomic"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/graph"
)

// dragThreshold is how far a pressed pointer moves before it is dragging and no longer clicking.
const dragThreshold = 4

// EventSystem turns mouse and touch input into events on the nodes of a tree, and of the worlds of
// its cameras. app.Run has one. It belongs to the tree's goroutine, and listeners must not call its
// Handle or Refresh.
type EventSystem struct {
	root     *graph.Node
	picker   picker
	mouse    pointer
	fingers  []*pointer // those not present are for reuse
	event    Event
	spare    path
	busy     bool
	consumed bool // a listener has consumed the input in hand
}

type pointer struct {
	present bool // the mouse is in the window, or the finger is down
	touch   bool
	id      int
	at      mgl32.Vec2
	over    path
	presses [input.MouseForward - input.MouseLeft + 1]press
}

// press captures the nodes that a button went down on.
type press struct {
	held, dragging bool
	on             path
	grips          []grip     // for each stop of on
	from           mgl32.Vec2 // where it began, or the last Drag ended

	// While dragging.
	dragged *graph.Node
	shown   Node // the same, as listeners see it, which outlasts its destruction
	under   path // what it would be dropped on
}

// dispatcher is the part of an EventSystem that finds nodes and calls their listeners.
type dispatcher struct {
	handle               func(*EventSystem, *pointer, input.Event)
	followDrags, refresh func(*EventSystem)
}

// dispatch is nil until some node is told about the pointer. Before that nothing can be hit, so a game
// that never listens neither runs the dispatcher nor links it.
var dispatch atomic.Pointer[dispatcher]

func startListening() {
	if dispatch.Load() == nil {
		dispatch.Store(&dispatcher{(*EventSystem).handle, (*EventSystem).followDrags, (*EventSystem).refresh})
	}
}

// NewEventSystem returns a system whose positions are in the space that root is drawn in.
func NewEventSystem(root Node) *EventSystem { return &EventSystem{root: adopt(root)} }

// HitTest returns the listening node that an event at a point would go to, or nil. It takes time in
// proportion to the nodes that listen, and to the descendants of those with no hit area.
func (s *EventSystem) HitTest(at mgl32.Vec2) Node {
	found := s.picker.pick(s.root, at)
	if len(found) > 0 {
		return outer(found[0].node)
	}
	return nil
}

// Cursor returns the cursor of the node that is being dragged, or else of the one under the mouse.
func (s *EventSystem) Cursor() input.Cursor {
	nodes := s.mouse.over
	for i := range s.mouse.presses {
		p := &s.mouse.presses[i]
		if p.dragging {
			nodes = p.on
		}
	}
	for _, stop := range nodes {
		cursor := interactionOf(stop.node).cursor
		if cursor != input.CursorAuto {
			return cursor
		}
	}
	return input.CursorAuto
}

// FollowDrags sends the Drag events that keep dragged nodes under pointers that lie still, after their
// cameras or parents have moved. It costs nothing while there is no drag.
func (s *EventSystem) FollowDrags() {
	s.enter()
	defer s.leave()
	d := dispatch.Load()
	if d != nil {
		d.followDrags(s)
	}
}

// Refresh sends the over, out, enter and leave events that are due because nodes have moved, come or
// gone under a mouse or a drag that lies still, after FollowDrags. It costs a hit test for each.
func (s *EventSystem) Refresh() {
	s.enter()
	defer s.leave()
	d := dispatch.Load()
	if d != nil {
		d.refresh(s)
	}
}

func (s *EventSystem) refresh() {
	s.followDrags()
	if s.mouse.present {
		s.hover(&s.mouse)
	}
	s.aimDrags(&s.mouse)
	for _, finger := range s.fingers {
		s.aimDrags(finger)
	}
}

// Handle sends the events that follow from a piece of input, and reports whether a listener consumed it.
// It passes over keys and gamepads.
func (s *EventSystem) Handle(e input.Event) (consumed bool) {
	s.enter()
	defer s.leave()
	p := s.pointerOf(e)
	if p == nil {
		return false
	}
	if e.HasPosition() {
		p.at, p.present = e.Position, true
	}
	d := dispatch.Load()
	if d != nil {
		d.handle(s, p, e)
	} else if e.Kind == input.TouchEnd || e.Kind == input.TouchCancel || e.Kind == input.MouseLeave {
		p.present = false
	}
	return s.consumed
}

func (s *EventSystem) handle(p *pointer, e input.Event) {
	if e.HasPosition() {
		s.hover(p)
	}
	switch e.Kind {
	case input.MouseMove, input.TouchMove:
		s.move(p)
	case input.Wheel:
		s.send(Event{Type: Wheel, Delta: e.Delta}, p, p.over, p.over)
	case input.Press:
		s.press(p, e.Button)
	case input.Release:
		s.release(p, e.Button)
	case input.TouchStart:
		s.press(p, input.MouseLeft)
	case input.TouchEnd:
		s.release(p, input.MouseLeft)
		s.withdraw(p)
	case input.TouchCancel:
		s.cancel(p)
		s.withdraw(p)
	case input.MouseLeave:
		s.withdraw(p)
	case input.Blur:
		s.cancel(p)
	}
}

func (s *EventSystem) enter() {
	if s.busy {
		panic("scene: a listener called its own EventSystem")
	}
	s.busy = true
}

func (s *EventSystem) leave() { s.busy, s.consumed, s.event = false, false, Event{} }

// pointerOf returns the pointer that an event is about, or nil.
func (s *EventSystem) pointerOf(e input.Event) *pointer {
	switch e.Kind {
	case input.TouchStart, input.TouchMove, input.TouchEnd, input.TouchCancel:
		return s.finger(e.ID, e.Kind == input.TouchStart)
	case input.MouseLeave, input.Blur:
		return &s.mouse
	}
	if e.HasPosition() {
		return &s.mouse
	}
	return nil
}

func (s *EventSystem) finger(id int, starting bool) *pointer {
	var unused *pointer
	for _, f := range s.fingers {
		if !f.present {
			unused = f
		} else if f.id == id {
			return f
		}
	}
	if !starting {
		return nil
	}
	if unused == nil {
		unused = &pointer{touch: true}
		s.fingers = append(s.fingers, unused)
	}
	unused.id = id
	return unused
}

// send delivers an event to a part of a route.
func (s *EventSystem) send(e Event, p *pointer, route, part path) {
	if part.listensTo(e.Type) {
		e.Screen, e.Touch, e.TouchID = p.at, p.touch, p.id
		s.event = e
		route.locate(s.root, p.at, p.at)
		s.bubble(part)
	}
}

// bubble calls the listeners along a located path with the event in hand.
func (s *EventSystem) bubble(route path) {
	route.bubble(&s.event)
	s.consumed = s.consumed || s.event.consumed
}

func (s *EventSystem) sendAlong(eventType EventType, p *pointer, button input.Button, route path) {
	s.send(Event{Type: eventType, Button: button}, p, route, route)
}

// hover finds what is under the pointer, and tells the nodes for which that has changed.
func (s *EventSystem) hover(p *pointer) {
	old, now := p.over, s.spare[:0]
	if p.present {
		now = append(now, s.picker.pick(s.root, p.at)...)
	}
	p.over, s.spare = now, old
	shared := old.shared(now)
	if shared < max(len(old), len(now)) {
		s.sendAlong(PointerOut, p, 0, old)
		for i := range len(old) - shared {
			s.send(Event{Type: PointerLeave}, p, old, old[i:i+1])
		}
		s.sendAlong(PointerOver, p, 0, now)
		for i := len(now) - shared - 1; i >= 0; i-- {
			s.send(Event{Type: PointerEnter}, p, now, now[i:i+1])
		}
	}
	clear(old)
}

func (s *EventSystem) withdraw(p *pointer) {
	p.present = false
	s.hover(p)
}

func (s *EventSystem) press(p *pointer, button input.Button) {
	held := &p.presses[button-input.MouseLeft]
	if !held.held {
		*held = press{held: true, on: append(held.on[:0], p.over...), grips: held.grips, under: held.under, from: p.at}
		held.grip(s.root)
		s.sendAlong(PointerDown, p, button, p.over)
	}
}

func (s *EventSystem) move(p *pointer) {
	s.sendAlong(PointerMove, p, 0, p.over)
	for i := range p.presses {
		held, button := &p.presses[i], input.MouseLeft+input.Button(i)
		if held.held && !held.dragging && p.at.Sub(held.from).Len() >= dragThreshold {
			s.startDrag(p, held, button)
		}
		if held.dragging {
			s.drag(p, held, button)
			s.aim(p, held, button)
			s.send(held.event(DragOver, button), p, held.under, held.under)
		}
	}
}

func (s *EventSystem) startDrag(p *pointer, held *press, button input.Button) {
	held.dragged = held.on.draggedNode()
	if held.dragged != nil {
		held.dragging, held.shown = true, outer(held.dragged)
		s.send(held.event(DragStart, button), p, held.on, held.on)
	}
}

func (s *EventSystem) release(p *pointer, button input.Button) {
	held := &p.presses[button-input.MouseLeft]
	s.sendAlong(PointerUp, p, button, p.over)
	outside := len(held.on) - held.on.shared(p.over)
	s.send(Event{Type: PointerUpOutside, Button: button}, p, held.on, held.on[:outside])
	switch {
	case held.dragging:
		target := s.drop(p, held, button)
		s.endDrag(p, held, button, target)
	case button == input.MouseLeft:
		s.sendAlong(Click, p, button, held.on[outside:])
	case button == input.MouseRight:
		s.sendAlong(RightClick, p, button, held.on[outside:])
	}
	held.end()
}

func (s *EventSystem) cancel(p *pointer) {
	for i := range p.presses {
		held, button := &p.presses[i], input.MouseLeft+input.Button(i)
		s.sendAlong(PointerCancel, p, button, held.on)
		if held.dragging {
			s.endDrag(p, held, button, nil)
		}
		held.end()
	}
}

func (p *press) end() {
	clear(p.on)
	clear(p.grips)
	*p = press{on: p.on[:0], grips: p.grips[:0], under: p.under}
}
