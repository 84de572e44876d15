package app_test

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/app/apptest"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
)

// doubled starts a stage of 100 by 50 that is shown twice as large, below a bar of 50.
func doubled(t *testing.T, game app.Game) *apptest.Game {
	g := apptest.Start(t, app.Config{Width: 100, Height: 50, Scaling: app.Letterbox, TickRate: 20}, game)
	g.Resize(200, 200, 1)
	return g
}

func hotSpot(parent *scene.Container, area geom.Rect) *scene.Container {
	node := scene.NewContainer()
	node.SetHitArea(area)
	node.SetCursor(input.CursorPointer)
	parent.AddChild(node)
	return node
}

func TestAClickOnAButtonDoesNotFireTheGun(t *testing.T) {
	var shots [2]int // in Tick and in Update
	shoot := func(n *int) func(*app.App, float32) error {
		return func(a *app.App, _ float32) error {
			in := a.Input
			if in.Down(input.MouseLeft) || in.JustPressed(input.MouseLeft) || in.JustReleased(input.MouseLeft) || len(in.Touches()) > 0 {
				*n++
			}
			return nil
		}
	}
	g := doubled(t, app.Game{Tick: shoot(&shots[0]), Update: shoot(&shots[1])})
	button, clicks := hotSpot(g.App.Stage, geom.R(0, 0, 20, 20)), 0
	button.On(scene.PointerDown, (*scene.Event).Consume)
	button.On(scene.Click, func(*scene.Event) { clicks++ })
	on, off := mgl32.Vec2{10, 60}, mgl32.Vec2{150, 100}

	g.Drag(on, on)
	g.Swipe(on, off)
	g.Touch(on)
	g.Skip(3)
	if shots != [2]int{} || clicks != 2 {
		t.Errorf("%v shots and %d clicks", shots, clicks)
	}
	g.Click(on)
	g.Click(off) // in the same slow frame
	g.Click(on)
	g.Skip(3)
	if shots != [2]int{1, 1} || clicks != 4 {
		t.Errorf("%v shots and %d clicks", shots, clicks)
	}
}

func TestInputListenersHearNewestFirstAndBeforeNodes(t *testing.T) {
	g := doubled(t, app.Game{})
	var heard []string
	hotSpot(g.App.Stage, geom.R(0, 0, 100, 50)).On(scene.Click, func(*scene.Event) {
		if g.App.Input.Down(input.KeyShiftLeft) {
			heard = append(heard, "shift click")
		}
	})
	g.App.OnInput(func(e input.Event) bool {
		if e.Kind == input.Press {
			heard = append(heard, "old "+e.Button.String())
		}
		return false
	})
	var remove func()
	remove = g.App.OnInput(func(e input.Event) bool {
		if e.Button != input.MouseLeft {
			return false
		}
		if e.Position != (mgl32.Vec2{30, 10}) || e.Modifiers != input.Shift {
			t.Errorf("the event is %+v", e)
		}
		remove()
		return true
	})
	g.Press(input.KeyShiftLeft)
	g.Click(mgl32.Vec2{60, 70})
	g.Click(mgl32.Vec2{60, 70})
	g.Release(input.KeyShiftLeft)
	g.Skip(1)
	if !slices.Equal(heard, []string{"old ShiftLeft", "old MouseLeft", "shift click"}) {
		t.Errorf("heard %q", heard)
	}
}

func TestHitTestTakesTheStagesCoordinates(t *testing.T) {
	g := doubled(t, app.Game{})
	under, over := hotSpot(g.App.Stage, geom.R(10, 10, 20, 20)), hotSpot(g.App.Overlay, geom.R(40, 90, 20, 20))
	g.Step(1)
	for at, want := range map[mgl32.Vec2]scene.Node{{15, 15}: under, {25, 25}: over, {35, 15}: nil} {
		if g.App.HitTest(at) != want {
			t.Errorf("at %v is %v", at, g.App.HitTest(at))
		}
	}
}

func TestAHeldGamepadButtonRepeatsInTickAndUpdate(t *testing.T) {
	var repeats [2]int
	count := func(n *int) func(*app.App, float32) error {
		return func(a *app.App, _ float32) error {
			if a.Input.Repeated(input.PadDown) {
				*n++
			}
			return nil
		}
	}
	g := doubled(t, app.Game{Tick: count(&repeats[0]), Update: count(&repeats[1])})
	g.Press(input.PadDown)
	g.Skip(63)
	if repeats != [2]int{8, 8} {
		t.Errorf("%v repeats in 1.05 seconds", repeats)
	}
}
