// Package onscreen turns a game's own nodes into touch controls, which drive the actions of package action
// by name. Each follows its own fingers, and also works with the mouse. Their touches are consumed, so
// App.Input sees only the fingers that are elsewhere.
package onscreen

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// pointer tells the mouse and the fingers apart.
type pointer struct {
	touch bool
	id    int
}

func pointerOf(e *scene.Event) pointer { return pointer{e.Touch, e.TouchID} }

// control is what buttons and sticks have in common.
type control struct {
	app  *app.App
	node *scene.Container
	offs []func()
}

func (c *control) on(f func(*scene.Event), types ...scene.EventType) {
	for _, eventType := range types {
		c.offs = append(c.offs, c.node.On(eventType, f))
	}
}

// onLeft hears a finger, or the mouse's left button.
func (c *control) onLeft(f func(*scene.Event), types ...scene.EventType) {
	c.on(func(e *scene.Event) {
		if e.Button == input.MouseLeft {
			f(e)
		}
	}, types...)
}

func (c *control) move(name string, value float32) {
	if name != "" {
		c.app.Send(input.Event{Kind: input.ControlMove, Text: name, Value: value})
	}
}

// remover returns the function that undoes a control, whose rest is also called if its node is destroyed.
func (c *control) remover(rest func()) (remove func()) {
	c.offs = append(c.offs, scene.OnDestroy(c.node, rest))
	return func() {
		for _, off := range c.offs {
			off()
		}
		c.offs = nil
		rest()
	}
}

// Button holds an action down while a finger is on a node, until remove is called. A finger may slide from
// one button to another. To show that it is pressed, ask App.Input.Virtual(name).
func Button(a *app.App, node scene.Node, name string) (remove func()) {
	c := &control{app: a, node: node.Base()}
	var holding []pointer
	hold := func(e *scene.Event) {
		if !slices.Contains(holding, pointerOf(e)) {
			holding = append(holding, pointerOf(e))
			c.move(name, 1)
		}
	}
	letGo := func(e *scene.Event) {
		i := slices.Index(holding, pointerOf(e))
		if i < 0 {
			return
		}
		holding = slices.Delete(holding, i, i+1)
		if len(holding) == 0 {
			c.move(name, 0)
		}
	}
	c.onLeft(hold, scene.PointerDown)
	c.onLeft((*scene.Event).Consume, scene.PointerDown)
	c.on(func(e *scene.Event) {
		if e.Touch {
			hold(e)
		}
	}, scene.PointerEnter)
	c.on(letGo, scene.PointerLeave)
	c.onLeft(letGo, scene.PointerUp, scene.PointerCancel)
	return c.remover(func() {
		if len(holding) > 0 {
			holding = nil
			c.move(name, 0)
		}
	})
}

// deadZone is the part of a stick's radius in which a thumb is at rest.
const deadZone = 0.15

// Stick drives four actions from a finger that goes down on base, until remove is called. They are at full
// strength at a radius from base's origin, in its own space. An action's name may be "", for a stick that
// does not go that way. The knob, unless it is nil, is a child of base that the stick moves.
func Stick(a *app.App, base, knob scene.Node, radius float32, left, right, up, down string) (remove func()) {
	if !(radius > 0) {
		panic("onscreen: a stick's radius must be positive")
	}
	c := &control{app: a, node: base.Base()}
	var holder pointer
	held := false
	push := func(tilt mgl32.Vec2) {
		c.move(left, max(-tilt.X(), 0))
		c.move(right, max(tilt.X(), 0))
		c.move(up, max(-tilt.Y(), 0))
		c.move(down, max(tilt.Y(), 0))
	}
	showKnob := func(at mgl32.Vec2) {
		if knob != nil && !knob.Destroyed() {
			knob.Base().SetPosition(at.Elem())
		}
	}
	follow := func(e *scene.Event) {
		if !held || pointerOf(e) != holder {
			return
		}
		at := e.Local()
		reach := at.Len() / radius
		showKnob(at.Mul(1 / max(reach, 1)))
		var tilt mgl32.Vec2
		if reach > deadZone {
			tilt = at.Normalize().Mul((min(reach, 1) - deadZone) / (1 - deadZone))
		}
		push(tilt)
	}
	rest := func() {
		if held {
			held = false
			showKnob(mgl32.Vec2{})
			push(mgl32.Vec2{})
		}
	}
	c.onLeft(func(e *scene.Event) {
		e.Consume()
		if !held {
			holder, held = pointerOf(e), true
			follow(e)
		}
	}, scene.PointerDown)
	c.on(follow, scene.PointerMove) // for the first few units, before it is a drag
	c.onLeft(follow, scene.Drag)
	c.onLeft(func(e *scene.Event) {
		if pointerOf(e) == holder {
			rest()
		}
	}, scene.PointerUp, scene.PointerUpOutside, scene.PointerCancel)
	return c.remover(rest)
}
