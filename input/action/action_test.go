package action_test

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"golang.org/x/text/encoding/unicode"

	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/input/action"
)

func newMap() (*input.State, *action.Map) {
	in := new(input.State)
	return in, action.NewMap(in, action.Bindings{
		"jump":  {input.KeySpace, input.KeyZ, input.PadSouth},
		"fire":  {input.MouseLeft, input.PadRightTrigger},
		"left":  {input.KeyA, input.PadLeftStickLeft},
		"right": {input.KeyD, input.PadLeftStickRight},
		"up":    {input.KeyW, input.PadLeftStickUp},
		"down":  {input.KeyS},
	})
}

func press(b input.Button) input.Event   { return input.Event{Kind: input.Press, Button: b} }
func release(b input.Button) input.Event { return input.Event{Kind: input.Release, Button: b} }

func Example() {
	var in input.State // under app.Run this is a.Input
	actions := action.NewMap(&in, action.Bindings{"jump": {input.KeySpace, input.PadSouth}})
	actions.Rebind("jump", input.KeyJ)
	in.Apply(input.Event{Kind: input.Press, Button: input.KeyJ})
	fmt.Println(actions.JustPressed("jump"), actions.Key("jump"), actions.PadButton("jump"))
	// Output: true KeyJ PadSouth
}

func TestAnActionLastsFromItsFirstButtonToItsLast(t *testing.T) {
	in, m := newMap()
	virtual := func(value float32) input.Event {
		return input.Event{Kind: input.ControlMove, Text: "jump", Value: value}
	}
	for i, frame := range []struct {
		events []input.Event
		want   [3]bool // down, pressed, released
	}{
		{[]input.Event{press(input.KeySpace)}, [3]bool{true, true, false}},
		{[]input.Event{press(input.PadSouth)}, [3]bool{true, false, false}},
		{[]input.Event{release(input.KeySpace), virtual(1)}, [3]bool{true, false, false}},
		{[]input.Event{release(input.PadSouth)}, [3]bool{true, false, false}},
		{[]input.Event{virtual(0)}, [3]bool{false, false, true}},
		{[]input.Event{virtual(1), virtual(0)}, [3]bool{false, true, true}},
		{nil, [3]bool{}},
	} {
		for _, e := range frame.events {
			in.Apply(e)
		}
		got := [3]bool{m.Down("jump"), m.JustPressed("jump"), m.JustReleased("jump")}
		if got != frame.want {
			t.Errorf("frame %d: down, pressed, released = %v, want %v", i, got, frame.want)
		}
		in.Advance()
	}
}

func TestAConsumedPressIsNoAction(t *testing.T) {
	in, m := newMap()
	in.Apply(press(input.MouseLeft))
	in.Consume()
	if m.JustPressed("fire") || m.Down("fire") || m.Value("fire") != 0 {
		t.Error("the gun fired")
	}
	in.Apply(release(input.MouseLeft))
	if m.JustReleased("fire") {
		t.Error("the gun stopped firing")
	}
}

func TestValuesAndPlayers(t *testing.T) {
	in, m := newMap()
	vector := func(want mgl32.Vec2) {
		t.Helper()
		got := m.Vector("left", "right", "up", "down")
		if got.Sub(want).Len() > 1e-4 {
			t.Errorf("the vector is %v, want %v", got, want)
		}
	}
	in.Apply(input.Event{Kind: input.PadMove, ID: 1, Axis: input.LeftX, Value: -0.6})
	vector(mgl32.Vec2{-0.5, 0})
	m.UseGamepad(0)
	vector(mgl32.Vec2{})
	if m.Down("left") {
		t.Error("another player's stick counts")
	}
	m.UseGamepad(1)
	if !m.JustPressed("left") {
		t.Error("the player's own stick does not count")
	}
	in.Apply(input.Event{Kind: input.PadDisconnect, ID: 1})
	in.Apply(press(input.KeyD))
	in.Apply(press(input.KeyW))
	vector(mgl32.Vec2{0.70711, -0.70711})
	allocations := testing.AllocsPerRun(10, func() {
		m.Vector("left", "right", "up", "down")
		m.JustPressed("jump")
	})
	if allocations != 0 {
		t.Errorf("asking allocates %v times", allocations)
	}
}

func bound(t *testing.T, m *action.Map, name string, want ...input.Button) {
	t.Helper()
	if !slices.Equal(m.Buttons(name), want) {
		t.Errorf("%s has %v, want %v", name, m.Buttons(name), want)
	}
}

func TestRebind(t *testing.T) {
	_, m := newMap()
	m.Rebind("jump", input.MouseLeft)
	bound(t, m, "jump", input.MouseLeft, input.KeyZ, input.PadSouth)
	bound(t, m, "fire", input.KeySpace, input.PadRightTrigger)
	m.Rebind("down", input.PadLeftStickUp) // it has nothing to give in exchange
	bound(t, m, "down", input.KeyS, input.PadLeftStickUp)
	bound(t, m, "up", input.KeyW)
	m.Rebind("left", input.KeyA)
	bound(t, m, "left", input.KeyA, input.PadLeftStickLeft)
	if m.Key("fire") != input.KeySpace || m.PadButton("up") != 0 {
		t.Errorf("the first buttons are %v and %v", m.Key("fire"), m.PadButton("up"))
	}
	m.Reset()
	bound(t, m, "jump", input.KeySpace, input.KeyZ, input.PadSouth)
}

func TestAMistypedNameSaysSo(t *testing.T) {
	defer func() {
		got := fmt.Sprint(recover())
		if !strings.Contains(got, `no action "jmup" among ["down" "fire" "jump"`) {
			t.Errorf("the panic is %s", got)
		}
	}()
	_, m := newMap()
	m.Down("jmup")
}

func TestSavingAndLoading(t *testing.T) {
	const stored = `{"version": 1, "actions": {"jump": ["KeyJ", "PadRightStickUp"], "fire": [], "swim": ["KeyQ"]}}`
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(stored)
	for name, data := range map[string]string{
		"clean": stored, "marked": "\uFEFF" + stored + "\r\n", "UTF-16": utf16,
		"plain": `{"jump": ["KeyJ", "PadRightStickUp"], "fire": "None", "swim": "KeyQ", "version": "KeyV"}`,
	} {
		t.Run(name, func(t *testing.T) {
			_, first := newMap()
			first.Rebind("left", input.KeyH)
			if err := first.Load([]byte(data)); err != nil {
				t.Fatal(err)
			}
			type settings struct{ Controls *action.Map }
			saved, err := json.Marshal(settings{first})
			_, second := newMap()
			if err == nil {
				err = json.Unmarshal(saved, &settings{second})
			}
			if err != nil {
				t.Fatal(err)
			}
			bound(t, second, "jump", input.KeyJ, input.PadRightStickUp)
			bound(t, second, "fire")
			bound(t, second, "left", input.KeyA, input.PadLeftStickLeft)
			if !strings.Contains(string(saved), `"swim":["KeyQ"]`) || !strings.Contains(string(saved), `"version":1,`) {
				t.Errorf("saved as %s", saved)
			}
		})
	}
}

func TestBadDataNamesItsCauseAndChangesNothing(t *testing.T) {
	for data, want := range map[string]string{
		``:                                     "not a JSON object",
		`["KeyA"]`:                             "not a JSON object",
		`{"version": 2, "actions": {}}`:        "version 2",
		`{"version": 1}`:                       `"actions"`,
		`{"fire": "KeyF", "jump": ["Space "]}`: `"jump": input: no button is called "Space "`,
		`{"jump": [200]}`:                      `"jump"`,
		strings.Repeat(" ", 1<<20) + "{}":      "over the limit",
	} {
		_, m := newMap()
		m.Rebind("fire", input.KeyX)
		before := string(m.Save())
		err := m.Load([]byte(data))
		if err == nil || !strings.Contains(err.Error(), want) || string(m.Save()) != before {
			t.Errorf("%.40q: %v, want %q and no change", data, err, want)
		}
	}
}

// The file has every button's name, in the order of the constants, as games have stored them.
func TestStoredNamesKeepTheirMeaning(t *testing.T) {
	data, err := os.ReadFile("testdata/names.json")
	if err != nil {
		t.Fatal(err)
	}
	_, m := newMap()
	if err := m.Load(data); err != nil {
		t.Fatal(err)
	}
	var want []input.Button
	for b := input.KeyA; b <= input.PadGuide; b++ {
		want = append(want, b)
	}
	bound(t, m, "jump", want...)
}
