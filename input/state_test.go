package input

import (
	"encoding/json"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/testkit/random"
)

func TestButtonsFollowAModel(t *testing.T) {
	buttons := []Button{KeyA, KeyNumpadEnter, MouseLeft, PadSouth, PadGuide}
	random.Check(t, 100, func(rng random.Source) {
		var s State
		down := map[Button]bool{}
		for range rng.Between(1, 6) {
			pressed, released := map[Button]bool{}, map[Button]bool{}
			for _, b := range random.Picks(rng, rng.Between(0, 8), buttons...) {
				down[b] = !down[b]
				if down[b] {
					pressed[b] = true
					s.Apply(Event{Kind: Press, Button: b})
				} else {
					released[b] = true
					s.Apply(Event{Kind: Release, Button: b})
				}
			}
			for _, b := range buttons {
				got := [3]bool{s.Down(b), s.JustPressed(b), s.JustReleased(b)}
				if want := [3]bool{down[b], pressed[b], released[b]}; got != want {
					t.Fatalf("%v: down, pressed, released = %v, want %v", b, got, want)
				}
			}
			s.Advance()
		}
	})
}

func TestNamesRoundTrip(t *testing.T) {
	for b := range buttonCount {
		var back Button
		text, _ := json.Marshal(b)
		if err := json.Unmarshal(text, &back); err != nil || back != b || b.String() == "" {
			t.Errorf("button %d as %s came back as %d, %v", b, text, back, err)
		}
	}
	for b, want := range map[Button]string{KeyZ: "KeyZ", Key9: "Digit9", KeyDown: "ArrowDown", KeySlash: "Slash", MouseLeft: "MouseLeft", PadGuide: "PadGuide"} {
		if b.String() != want {
			t.Errorf("%v should be %s", b, want)
		}
	}
	if err := new(Button).UnmarshalText([]byte("AnyKey")); err == nil {
		t.Error("an unknown name was accepted")
	}
}

func TestRepeatIsNotAPress(t *testing.T) {
	var s State
	s.Apply(Event{Kind: Press, Button: KeyBackspace})
	s.Advance()
	s.Apply(Event{Kind: Repeat, Button: KeyBackspace})
	if s.JustPressed(KeyBackspace) || !s.Repeated(KeyBackspace) {
		t.Error("a repeat should show in Repeated alone")
	}
}

func TestBlurReleasesKeysButNotPads(t *testing.T) {
	var s State
	for _, b := range []Button{KeyW, MouseRight, PadEast} {
		s.Apply(Event{Kind: Press, Button: b})
	}
	s.Apply(Event{Kind: Blur})
	if s.Down(KeyW, MouseRight) || !s.JustReleased(KeyW) || !s.Down(PadEast) {
		t.Errorf("after blur: %+v", s.Buttons)
	}
}

func TestMouseMotionSkipsJumps(t *testing.T) {
	var s State
	s.Apply(Event{Kind: MouseMove, Position: mgl32.Vec2{100, 100}})
	s.Apply(Event{Kind: MouseMove, Position: mgl32.Vec2{103, 104}})
	s.Apply(Event{Kind: MouseLeave})
	s.Apply(Event{Kind: MouseMove, Position: mgl32.Vec2{0, 50}})
	if s.MouseDelta() != (mgl32.Vec2{3, 4}) || s.Mouse() != (mgl32.Vec2{0, 50}) {
		t.Errorf("moved by %v to %v", s.MouseDelta(), s.Mouse())
	}
}

func TestTouches(t *testing.T) {
	var s State
	s.Apply(Event{Kind: TouchStart, ID: 7, Position: mgl32.Vec2{1, 2}})
	s.Apply(Event{Kind: TouchStart, ID: 8, Position: mgl32.Vec2{5, 5}})
	s.Apply(Event{Kind: TouchEnd, ID: 7, Position: mgl32.Vec2{2, 2}})
	s.Apply(Event{Kind: TouchEnd, ID: 99})
	tap := Touch{ID: 7, Position: mgl32.Vec2{2, 2}, JustPressed: true, JustReleased: true, Primary: true}
	if got := s.Touches(); len(got) != 2 || got[0] != tap || !s.JustPressed(MouseLeft) || s.Down(MouseLeft) {
		t.Errorf("touches %+v", got)
	}
	s.Advance()
	if got := s.Touches(); len(got) != 1 || got[0] != (Touch{ID: 8, Position: mgl32.Vec2{5, 5}}) {
		t.Errorf("touches of the next frame %+v", got)
	}
}

func TestGamepads(t *testing.T) {
	var s State
	s.Apply(Event{Kind: Press, Button: PadSouth, ID: 0})
	s.Apply(Event{Kind: Press, Button: PadSouth, ID: 1})
	s.Apply(Event{Kind: Press, Button: PadNorth, ID: MaxGamepads})
	s.Apply(Event{Kind: PadMove, ID: 0, Axis: LeftX, Value: 1})
	s.Apply(Event{Kind: PadMove, ID: 1, Axis: LeftX, Value: 0.1})
	if got := s.Gamepad(0).LeftStick(); got != (mgl32.Vec2{1, 0}) {
		t.Errorf("a stick at its edge reads %v", got)
	}
	if got := s.Gamepad(1).LeftStick(); got != (mgl32.Vec2{}) {
		t.Errorf("a stick in the dead zone reads %v", got)
	}
	s.Apply(Event{Kind: PadDisconnect, ID: 0})
	if pad := s.Gamepad(0); pad.Connected() || pad.Down(PadSouth) || !pad.JustReleased(PadSouth) || pad.Axis(LeftX) != 0 {
		t.Errorf("an unplugged pad is not at rest: %+v", pad)
	}
	if !s.Down(PadSouth) || s.Down(PadNorth) {
		t.Error("the shared buttons should follow the pad that is left")
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	var s State
	allocs := testing.AllocsPerRun(10, func() {
		for kind := Press; kind <= Blur; kind++ {
			s.Apply(Event{Kind: kind, Button: KeyA, Rune: 'a'})
		}
		s.JustPressed(KeyA, KeyB)
		s.Advance()
	})
	if allocs != 0 {
		t.Errorf("%v allocations a frame", allocs)
	}
}

func TestUnknownGamepadPanicsClearly(t *testing.T) {
	defer func() {
		if got := recover(); got != "input: gamepad 8 is outside 0..7" {
			t.Errorf("the panic is %v", got)
		}
	}()
	new(State).Gamepad(MaxGamepads)
}
