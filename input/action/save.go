package action

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/warren2d/warren/input"
)

const (
	version = 1       // of the stored format
	maxSize = 1 << 20 // bytes of it
)

// file is the stored format. Buttons are stored by their names.
type file struct {
	Version int      `json:"version"`
	Actions Bindings `json:"actions"`
}

// Save returns the bindings as JSON, such as
//
//	{"version": 1, "actions": {"jump": ["Space", "PadSouth"]}}
func (m *Map) Save() []byte {
	actions := Bindings{}
	maps.Copy(actions, m.foreign)
	maps.Copy(actions, m.bindings)
	data, _ := json.MarshalIndent(file{version, actions}, "", "\t") // names and buttons always marshal
	return append(data, '\n')
}

// Load takes the bindings that Save gave. It also reads a plain JSON object with a button or a list of them
// for each action. Actions that the data lacks get their defaults, so a game can gain actions. Those that
// the Map lacks are kept for Save. After an error the bindings are as they were.
func (m *Map) Load(data []byte) error {
	if m.in == nil {
		return errors.New("action: bindings load only into a Map that NewMap made")
	}
	loaded, err := parse(data)
	if err != nil {
		return fmt.Errorf("action: loading bindings: %w", err)
	}
	m.Reset()
	m.foreign = Bindings{}
	for name, buttons := range loaded {
		_, known := m.defaults[name]
		if known {
			m.bindings[name] = buttons
		} else {
			m.foreign[name] = buttons
		}
	}
	return nil
}

// MarshalJSON is Save, for a Map that is part of a game's settings.
func (m *Map) MarshalJSON() ([]byte, error) { return m.Save(), nil }

// UnmarshalJSON is Load.
func (m *Map) UnmarshalJSON(data []byte) error { return m.Load(data) }

func parse(data []byte) (Bindings, error) {
	if len(data) > maxSize {
		return nil, fmt.Errorf("%d bytes are over the limit of %d", len(data), maxSize)
	}
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	actions, err := parseActions(data)
	if err != nil {
		return nil, err
	}
	bindings := Bindings{}
	for _, name := range slices.Sorted(maps.Keys(actions)) { // so that the error is always the same
		bindings[name], err = parseButtons(actions[name])
		if err != nil {
			return nil, fmt.Errorf("%q: %w", name, err)
		}
	}
	return bindings, nil
}

type object = map[string]json.RawMessage

// parseActions returns the object that has a member for each action.
func parseActions(data []byte) (object, error) {
	var members object
	if err := json.Unmarshal(data, &members); err != nil {
		return nil, fmt.Errorf("they are not a JSON object: %w", err)
	}
	var stored float64
	if json.Unmarshal(members["version"], &stored) != nil {
		return members, nil // a plain object, where "version" could only be an action
	}
	if stored != version {
		return nil, fmt.Errorf("they are of version %v, and this game reads version %d", stored, version)
	}
	var actions object
	if json.Unmarshal(members["actions"], &actions) != nil {
		return nil, errors.New(`they have no object called "actions"`)
	}
	return actions, nil
}

func parseButtons(value json.RawMessage) ([]input.Button, error) {
	if value[0] == '"' {
		value = slices.Concat([]byte("["), value, []byte("]"))
	}
	var buttons []input.Button
	if err := json.Unmarshal(value, &buttons); err != nil {
		return nil, err
	}
	return checked(buttons), nil
}
