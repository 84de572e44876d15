package input

import (
	"fmt"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/internal/testkit/random"
)

func TestEventsKeepTheirOrderAndTheirModifiers(t *testing.T) {
	var s State
	sent := []Event{
		{Kind: Type, Rune: 'a'},
		{Kind: Press, Button: KeyShiftRight, Modifiers: Shift},
		{Kind: Press, Button: KeyLeft, Modifiers: Shift},
		{Kind: Repeat, Button: KeyLeft, Modifiers: Shift},
		{Kind: Release, Button: KeyShiftRight},
		{Kind: Release, Button: KeyLeft},
		{Kind: Press, Button: KeyLeft},
		{Kind: Compose, Text: "に"},
	}
	for _, e := range sent {
		e.Modifiers = 0
		s.Apply(e)
	}
	if !slices.Equal(s.Events(), sent) {
		t.Errorf("the events are %+v", s.Events())
	}
	first, ok := s.AnyPressed()
	if first != KeyShiftRight || !ok {
		t.Errorf("the first press is %v, %v", first, ok)
	}
	s.Advance()
	_, ok = s.AnyPressed()
	if ok || len(s.Events()) > 0 {
		t.Error("the next frame still has them")
	}
}

// describe gives all that a game can ask, but for where the mouse is.
func describe(s *State) string {
	return fmt.Sprint(s.Buttons, s.pads[1].Buttons, s.Text(), s.Wheel(), s.Touches(), s.Events())
}

func TestAConsumedPressIsAsIfItNeverHappened(t *testing.T) {
	starts := []Event{
		{Kind: Press, Button: KeyA}, {Kind: Press, Button: MouseRight}, {Kind: Press, Button: PadSouth, ID: 1},
		{Kind: TouchStart, ID: 1}, {Kind: TouchStart, ID: 2}, {Kind: Type, Rune: 'é'}, {Kind: Wheel, Delta: mgl32.Vec2{0, 1}},
	}
	ends := map[Kind]Kind{Press: Release, TouchStart: TouchEnd}
	random.Check(t, 200, func(rng random.Source) {
		var all, kept State
		held, consumed := map[Event]bool{}, map[Event]bool{}
		for _, start := range random.Picks(rng, 40, starts...) {
			e := start
			switch {
			case !held[start]:
				held[start], consumed[start] = ends[e.Kind] != 0, rng.Between(0, 1) == 0
			case e.Button == KeyA && rng.Between(0, 1) == 0:
				e.Kind = Repeat
			default:
				e.Kind, held[start] = ends[e.Kind], false
			}
			all.Apply(e)
			if !consumed[start] {
				kept.Apply(e)
			} else if e == start {
				all.Consume()
				all.Consume()
			}
			all.Elapse(0.1)
			kept.Elapse(0.1)
			if describe(&all) != describe(&kept) {
				t.Fatalf("after %+v:\n%s, want\n%s", e, describe(&all), describe(&kept))
			}
			if rng.Between(0, 4) == 0 {
				all.Advance()
				kept.Advance()
			}
		}
	})
}

func TestAConsumedReleaseLeavesNothingStuck(t *testing.T) {
	var s State
	s.Apply(Event{Kind: Press, Button: MouseLeft})
	s.Apply(Event{Kind: Release, Button: MouseLeft})
	s.Consume()
	if s.Down(MouseLeft) || s.JustReleased(MouseLeft) || !s.JustPressed(MouseLeft) {
		t.Errorf("%+v", s.Buttons)
	}
}

func TestSticksAreButtonsThatDoNotFlutter(t *testing.T) {
	var s State
	var got []bool
	for _, y := range []float32{0.45, 0.55, 0.45, 0.55, 0.3, -1} {
		s.Apply(Event{Kind: PadMove, Axis: RightY, Value: y})
		got = append(got, s.Down(PadRightStickDown))
	}
	if !slices.Equal(got, []bool{false, true, true, true, false, false}) || s.Value(PadRightStickUp) != 1 {
		t.Errorf("down was %v, and up is %v", got, s.Value(PadRightStickUp))
	}
	s.Apply(Event{Kind: PadMove, Axis: LeftTrigger, Value: 0.6})
	if !mgl32.FloatEqualThreshold(s.Value(PadLeftTrigger), 0.5, 1e-5) || s.Value(PadRightStickLeft) != 0 {
		t.Errorf("the trigger is at %v", s.Value(PadLeftTrigger))
	}
}

func TestPadsAndVirtualControlsRepeatAtAnyFrameRate(t *testing.T) {
	for _, rate := range []int{20, 60, 240} {
		var s State
		s.Apply(Event{Kind: Press, Button: PadDown, ID: 2})
		s.Apply(Event{Kind: PadMove, Axis: LeftX, Value: 1})
		s.Apply(Event{Kind: ControlMove, Text: "down", Value: 1})
		var counts [4]int
		for range rate * 105 / 100 {
			s.Elapse(1 / float32(rate))
			for i, repeated := range []bool{s.Repeated(PadDown), s.Gamepad(2).Repeated(PadDown), s.Repeated(PadLeftStickRight), s.Virtual("down").Repeated} {
				if repeated {
					counts[i]++
				}
			}
			s.Advance()
		}
		if counts != [4]int{8, 8, 8, 8} { // the press, and each tenth of a second from 0.4 to 1
			t.Errorf("at %d Hz: %v", rate, counts)
		}
	}
}

func TestShortcut(t *testing.T) {
	for e, want := range map[Event]rune{
		{Kind: Press, Button: KeyC, Modifiers: Meta}:                       'c',
		{Kind: Press, Button: KeyQ, Rune: 'A', Modifiers: Control | Shift}: 'a', // French
		{Kind: Repeat, Button: KeyV, Rune: 'м', Modifiers: Control}:        'v', // Russian
		{Kind: Press, Button: KeyX, Rune: 'ź', Modifiers: Control | Alt}:   0,   // Polish, with AltGr
		{Kind: Release, Button: KeyC, Modifiers: Control}:                  0,
		{Kind: Press, Button: KeyC}:                                        0,
	} {
		if e.Shortcut() != want {
			t.Errorf("%+v is the shortcut %q, want %q", e, e.Shortcut(), want)
		}
	}
}

func TestLabels(t *testing.T) {
	for b, want := range map[Button]string{
		KeyW: "W", Key0: "0", KeyF11: "F11", KeyNumpad7: "Numpad 7", KeyUp: "Up", KeyPageUp: "Page Up", KeyAltRight: "Right Alt",
		KeyBackquote: "`", KeyBackslash: `\`, KeySemicolon: ";", KeySlash: "/", MouseRight: "Right Click", MouseBack: "Mouse Back",
		PadSouth: "Pad South", PadLeftBumper: "Left Bumper", PadUp: "Pad Up", PadRightStickUp: "Right Stick Up", 0: "None",
	} {
		if b.Label() != want {
			t.Errorf("%v has the label %q, want %q", b, b.Label(), want)
		}
	}
}
