package scene

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/graph"
	"github.com/warren2d/warren/internal/inputuse"
)

// EventType is a kind of pointer event. A pointer is the mouse or a finger. Unless its comment says
// otherwise, an event goes to the node under the pointer and then bubbles to its ancestors.
type EventType uint8

// The types of event.
const (
	PointerDown      EventType = iota // a button went down, or a finger
	PointerUp                         // it came up
	PointerUpOutside                  // to the nodes that it went down on, and came up off
	PointerCancel                     // to the nodes that it went down on, if it will not come up
	Click                             // to the nodes that the left button or a finger went down and came up on
	RightClick                        // the same for the right button
	PointerMove                       // it moved
	PointerOver                       // it came onto the node
	PointerOut                        // it left the node, perhaps for a descendant
	PointerEnter                      // to each node that it came into, descendants included; no bubbling
	PointerLeave                      // undoes PointerEnter
	Wheel                             // the wheel turned
	DragStart                         // to the nodes that it went down on, once it has moved by 4 units
	Drag                              // to the same nodes for each move from then on, wherever it is
	DragEnd                           // to the same nodes, in place of a click
	DragEnter                         // to each node that a drag came over, looking through the dragged node; no bubbling
	DragLeave                         // undoes DragEnter, also when the drag ends
	DragOver                          // to the nodes under a drag, for each move
	Drop                              // to the nodes under a drag that is let go, before their DragLeave and its DragEnd

	eventTypes
)

// Event describes a pointer event to a listener. It is valid only during the call.
type Event struct {
	Type    EventType
	Target  Node // the innermost listening node that the event is for
	Current Node // the node whose listener is being called

	// Screen is the pointer's position as it was given to the EventSystem. Global is the same point
	// in the global space of Current's tree, which is another one inside a camera.
	Screen, Global mgl32.Vec2
	// Delta is, for Drag, how far the pointer has moved in the space of Current's parent. Once a
	// listener has moved Current, that includes what cameras and parents move under the pointer. For
	// Wheel it is the notches that it turned.
	Delta mgl32.Vec2

	Button  input.Button // of a press, click or drag; input.MouseLeft for a finger
	Touch   bool         // the pointer is a finger
	TouchID int

	// Dragged is, for the events of a drag and for Drop, the innermost node that the pointer went down on
	// and that listens to DragStart, Drag or DragEnd.
	Dragged Node
	// DropTarget is, for DragEnd, the innermost node that listened to its Drop, or nil if there was none.
	DropTarget Node

	stopped, consumed bool
}

// Local returns the pointer's position in Current's own space.
func (e *Event) Local() mgl32.Vec2 { return e.Current.Base().ToLocal(e.Global) }

// StopPropagation keeps the event from Current's ancestors.
func (e *Event) StopPropagation() { e.stopped = true }

// Consume hides the input that caused the event from App.Input, and so from actions. It does not stop the
// event. A game polls a press before it is a click, so a button consumes PointerDown, which hides all of
// that press or touch until it ends:
//
//	button.On(scene.PointerDown, (*scene.Event).Consume)
func (e *Event) Consume() { e.consumed = true }

// interaction is what a node has been told about the pointer.
type interaction struct {
	listeners []*listener // replaced, not edited, as an event may be part way through them
	cursor    input.Cursor
	area      HitArea
	ignored   bool
}

type listener struct {
	eventType EventType
	call      func(*Event) // nil once removed
}

// Listens reports whether the node can be the target of an event.
func (i *interaction) Listens() bool { return len(i.listeners) > 0 || i.cursor != input.CursorAuto }

var noInteraction interaction

func interactionOf(n *graph.Node) *interaction {
	if n.Destroyed() {
		return &noInteraction
	}
	i, ok := n.Rare().Pointer.(*interaction)
	if !ok {
		return &noInteraction
	}
	return i
}

func (c *Container) editInteraction(edit func(*interaction)) {
	n := c.node()
	r := n.EditRare()
	if r.Pointer == nil {
		r.Pointer = new(interaction)
		startListening()
	}
	i, r := interactionOf(n), n.Rare()
	edit(i)
	rect, isRect := i.area.(geom.Rect)
	shape := i.area != nil && !isRect
	if rect != r.HitRect || shape != r.HitShape {
		r.HitRect, r.HitShape = rect, shape
		n.Set(graph.HasArea, isRect)
		n.Store.Move(n.Slot)
	}
	n.Rewatch()
}

// On has f called for each pointer event of a type that reaches the node, until off is called.
// f may change the scene.
//
// A node that listens is hit within its hit area, or else wherever it or a descendant has content.
// Nodes that neither listen nor lie inside one that does are never visited, and block nothing.
func (c *Container) On(eventType EventType, f func(*Event)) (off func()) {
	if f == nil {
		panic("scene: the listener is nil")
	}
	if eventType >= eventTypes {
		panic(fmt.Sprintf("scene: %d is not a type of event", eventType))
	}
	inputuse.NoteListener(eventType == Wheel)
	l := &listener{eventType, f}
	c.editInteraction(func(i *interaction) { i.listeners = append(i.listeners, l) })
	return func() {
		l.call = nil
		if !c.Destroyed() {
			c.editInteraction(func(i *interaction) {
				i.listeners = slices.DeleteFunc(slices.Clone(i.listeners), func(other *listener) bool { return other == l })
			})
		}
	}
}

// Cursor returns the node's own cursor.
func (c *Container) Cursor() input.Cursor { return interactionOf(c.node()).cursor }

// SetCursor sets the shape of the mouse over the node and its descendants. A node with a cursor
// counts as listening.
func (c *Container) SetCursor(cursor input.Cursor) {
	c.editInteraction(func(i *interaction) { i.cursor = cursor })
}

// HitArea returns the node's hit area, or nil.
func (c *Container) HitArea() HitArea { return interactionOf(c.node()).area }

// SetHitArea gives the node a shape to be hit in, in its own space, in place of its content and
// that of its descendants. Those that listen are hit only inside it. Nil removes it.
func (c *Container) SetHitArea(area HitArea) {
	c.editInteraction(func(i *interaction) { i.area = area })
}

// PointerEvents reports whether the node may be hit.
func (c *Container) PointerEvents() bool { return !interactionOf(c.node()).ignored }

// SetPointerEvents, with false, lets the pointer pass through the node and its descendants, as
// PixiJS's event mode "none" does.
func (c *Container) SetPointerEvents(on bool) {
	c.editInteraction(func(i *interaction) { i.ignored = !on })
}
