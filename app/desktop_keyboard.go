//go:build !js

package app

import (
	"time"
	"unicode/utf8"

	"github.com/go-gl/glfw/v3.3/glfw"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
)

// layoutLifetime is how long the names of keys are kept. No event says that the layout has changed, and
// asking waits for the main thread, which may be drawing.
const layoutLifetime = 500 * time.Millisecond

// desktopText is the text system of a GLFW window. It belongs to the game's goroutine.
type desktopText struct {
	main       *mainThread
	characters [input.MouseLeft]string // by key
	asked      time.Time
}

func newTextSystem(p platform) textSystem {
	d, ok := p.(*desktop)
	if !ok {
		return new(ownText)
	}
	return &desktopText{main: d.main}
}

// GLFW always takes text, and leaves composition to a window of the input method's own.
func (*desktopText) startInput(geom.Rect) {}
func (*desktopText) stopInput()           {}

func (t *desktopText) clipboard() (text string, err error) {
	err = t.onMain(func() { text = glfw.GetClipboardString() })
	return text, err
}

func (t *desktopText) setClipboard(text string) error {
	return t.onMain(func() { glfw.SetClipboardString(text) })
}

func (t *desktopText) onMain(task func()) (err error) {
	t.main.call(func() {
		err = catchGLFW(func() error {
			task()
			return nil
		})
	})
	return err
}

func (t *desktopText) keyCharacter(b input.Button) string {
	if time.Since(t.asked) > layoutLifetime {
		t.main.call(t.readLayout)
		t.asked = time.Now()
	}
	return t.characters[b]
}

func (t *desktopText) readLayout() {
	clear(t.characters[:])
	for key := glfw.KeyApostrophe; key <= glfw.KeyWorld2; key++ {
		b := keyButton(key)
		if b != 0 && t.characters[b] == "" { // two of GLFW's keys are KeyIntlBackslash
			t.characters[b] = glfwKeyName(key)
		}
	}
}

// glfwKeyName returns what a key types, or "". It runs on the main thread.
func glfwKeyName(key glfw.Key) string {
	// Asking for the name of a key that the keyboard lacks is an error.
	if key < glfw.KeyApostrophe || key > glfw.KeyWorld2 || glfw.GetKeyScancode(key) < 0 {
		return ""
	}
	return glfw.GetKeyName(key, 0)
}

// keyEvent describes what a key did. It runs on the main thread.
func keyEvent(key glfw.Key, action glfw.Action, mods glfw.ModifierKey) input.Event {
	if action == glfw.Release {
		return input.Event{Kind: input.Release, Button: keyButton(key)}
	}
	// GLFW's first four bits are those of input.Modifiers.
	held := input.Modifiers(mods) & (input.Shift | input.Control | input.Alt | input.Meta)
	e := input.Event{Kind: input.Press, Button: keyButton(key), Modifiers: held}
	if action == glfw.Repeat {
		e.Kind = input.Repeat
	}
	if held&(input.Control|input.Meta) != 0 {
		name := glfwKeyName(key)
		if name != "" {
			e.Rune, _ = utf8.DecodeRuneInString(name)
		}
	}
	return e
}
