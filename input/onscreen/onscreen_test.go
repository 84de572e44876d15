package onscreen_test

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/input/action"
	"github.com/warren2d/warren/input/onscreen"
	"github.com/warren2d/warren/scene"
)

type point = mgl32.Vec2

type pad struct {
	*apptest.Game
	t       *testing.T
	actions *action.Map
}

func start(t *testing.T, game app.Game) pad {
	g := apptest.Start(t, app.Config{Width: 200, Height: 100, TickRate: 20}, game)
	bindings := action.Bindings{"fire": {input.MouseLeft}, "left": nil, "right": nil, "up": nil, "down": nil}
	return pad{g, t, action.NewMap(g.App.Input, bindings)}
}

// square adds a node of 40 by 40 around a point.
func (p pad) square(x, y float32) *scene.Container {
	node := scene.NewContainer()
	node.SetHitArea(geom.R(-20, -20, 40, 40))
	node.SetPosition(x, y)
	p.App.Overlay.AddChild(node)
	return node
}

func (p pad) expect(want string) {
	p.t.Helper()
	p.Skip(1)
	var down []string
	for _, name := range p.actions.Names() {
		if p.actions.Down(name) {
			down = append(down, name)
		}
	}
	if strings.Join(down, " ") != want {
		p.t.Errorf("%q are down, want %q", down, want)
	}
}

func TestButtonsFollowTheirFingers(t *testing.T) {
	p := start(t, app.Game{})
	left, right := p.square(20, 20), p.square(60, 20)
	remove := onscreen.Button(p.App, left, "left")
	onscreen.Button(p.App, right, "right")

	p.TouchStart(1, point{20, 20})
	p.expect("left") // in the same frame, and without firing
	p.TouchStart(2, point{25, 25})
	p.TouchStart(3, point{150, 50})
	p.TouchMove(1, point{60, 20})
	p.expect("fire left right")
	p.TouchEnd(3, point{150, 50})
	p.Send(input.Event{Kind: input.TouchCancel, ID: 2, Position: point{25, 25}})
	p.expect("right")
	right.Destroy()
	p.expect("")

	p.MoveMouse(point{20, 20})
	p.expect("")
	p.Press(input.MouseLeft)
	p.expect("left")
	p.Send(input.Event{Kind: input.Blur})
	p.expect("")
	p.TouchStart(4, point{20, 20})
	p.expect("left")
	remove()
	p.expect("")
}

func TestATapReachesOneTickAndOneUpdate(t *testing.T) {
	var p pad
	var ticks, updates int
	count := func(n *int) func(*app.App, float32) error {
		return func(*app.App, float32) error {
			if p.actions.JustPressed("up") {
				*n++
			}
			return nil
		}
	}
	p = start(t, app.Game{Tick: count(&ticks), Update: count(&updates)})
	onscreen.Button(p.App, p.square(20, 20), "up")
	for range 4 {
		p.Touch(point{20, 20})
		p.Skip(7)
	}
	if ticks != 4 || updates != 4 {
		t.Errorf("four taps reached %d ticks and %d updates", ticks, updates)
	}
}

func TestStick(t *testing.T) {
	p := start(t, app.Game{})
	base, knob := p.square(50, 50), scene.NewContainer()
	base.AddChild(knob)
	onscreen.Stick(p.App, base, knob, 20, "left", "right", "up", "down")
	reads := func(want, knobAt point) {
		t.Helper()
		p.Skip(1)
		got := p.actions.Vector("left", "right", "up", "down")
		if got.Sub(want).Len() > 1e-4 || knob.Position().Sub(knobAt).Len() > 1e-4 {
			t.Errorf("the stick reads %v with its knob at %v, want %v and %v", got, knob.Position(), want, knobAt)
		}
	}
	p.TouchStart(1, point{52, 50})
	reads(point{}, point{2, 0})
	p.TouchMove(1, point{61.5, 50})
	reads(point{0.5, 0}, point{11.5, 0})
	p.TouchStart(2, point{40, 50}) // a second finger does not take it over
	p.TouchEnd(2, point{40, 50})
	p.TouchMove(1, point{20, 10})
	reads(point{-0.6, -0.8}, point{-12, -16})
	p.expect("left up")
	p.TouchEnd(1, point{20, 10})
	reads(point{}, point{})
}
