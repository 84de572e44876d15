package action

import (
	"fmt"
	"maps"
	"slices"

	"github.com/warren2d/warren/input"
)

// Bindings gives the buttons of each action by its name.
type Bindings map[string][]input.Button

// bound returns an action's own list, which is replaced and never edited, as the defaults may share it.
func (m *Map) bound(name string) []input.Button {
	buttons, ok := m.bindings[name]
	if !ok {
		panic(fmt.Sprintf("action: there is no action %q among %q", name, m.Names()))
	}
	return buttons
}

// checked copies a list without repeats, and without the zero Button.
func checked(buttons []input.Button) []input.Button {
	list := []input.Button{}
	for _, b := range buttons {
		if b == 0 || slices.Contains(list, b) {
			continue
		}
		if !b.IsKey() && !b.IsMouse() && !b.IsPad() {
			panic(fmt.Sprintf("action: %d is not a button", uint8(b)))
		}
		list = append(list, b)
	}
	return list
}

// Names returns the names of the actions, sorted.
func (m *Map) Names() []string { return slices.Sorted(maps.Keys(m.bindings)) }

// Buttons returns a copy of an action's buttons.
func (m *Map) Buttons(name string) []input.Button { return slices.Clone(m.bound(name)) }

// Key returns an action's first key or mouse button, or 0. It is the one to show, and that Rebind replaces.
func (m *Map) Key(name string) input.Button { return first(m.bound(name), false) }

// PadButton is Key for gamepads.
func (m *Map) PadButton(name string) input.Button { return first(m.bound(name), true) }

func first(buttons []input.Button, onPad bool) input.Button {
	for _, b := range buttons {
		if b.IsPad() == onPad {
			return b
		}
	}
	return 0
}

// Bind gives an action exactly these buttons, and leaves the other actions as they are.
func (m *Map) Bind(name string, buttons ...input.Button) {
	m.bound(name)
	m.bindings[name] = checked(buttons)
}

// Rebind is for an options screen. It puts a button in place of an action's Key, or of its PadButton if it
// is a gamepad's. Another action that had the button gets the old one in exchange, so that no button gains
// a second meaning.
func (m *Map) Rebind(name string, b input.Button) {
	if len(checked([]input.Button{b})) == 0 {
		panic("action: Rebind needs a button: Bind removes one")
	}
	own := m.bound(name)
	old := first(own, b.IsPad())
	if !slices.Contains(own, b) {
		for other, buttons := range m.bindings {
			m.bindings[other] = replaced(buttons, b, old)
		}
	}
	if old == 0 {
		m.Bind(name, append(slices.Clone(own), b)...)
	} else {
		m.bindings[name] = replaced(own, old, b)
	}
}

func replaced(buttons []input.Button, from, to input.Button) []input.Button {
	list := slices.Clone(buttons)
	i := slices.Index(list, from)
	if i >= 0 {
		list[i] = to
	}
	return checked(list)
}

// Reset brings back the default bindings.
func (m *Map) Reset() { m.bindings = maps.Clone(m.defaults) }
