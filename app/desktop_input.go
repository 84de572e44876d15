//go:build !js

package app

import (
	"github.com/go-gl/glfw/v3.3/glfw"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/input"
)

// listenToInput turns GLFW's callbacks, which run on the main thread, into events.
func (d *desktop) listenToInput() {
	sendAtCursor := func(e input.Event) {
		if d.stale {
			d.measure()
		}
		e.Position = d.cursorAt.Mul(d.cursorScale)
		d.inbox.send(e)
	}
	moved := func(_ *glfw.Window, x, y float64) {
		d.cursorAt = mgl32.Vec2{float32(x), float32(y)}
		sendAtCursor(input.Event{Kind: input.MouseMove})
	}
	d.window.SetCursorPosCallback(moved)
	d.window.SetCursorEnterCallback(func(w *glfw.Window, entered bool) {
		if !entered {
			d.inbox.send(input.Event{Kind: input.MouseLeave})
			return
		}
		x, y := w.GetCursorPos() // a window may open under a mouse that then clicks without moving
		moved(w, x, y)
	})
	d.window.SetMouseButtonCallback(func(_ *glfw.Window, b glfw.MouseButton, action glfw.Action, _ glfw.ModifierKey) {
		button := input.MouseLeft + input.Button(b)
		if button.IsMouse() {
			sendAtCursor(input.Event{Kind: pressOrRelease(action == glfw.Press), Button: button})
		}
	})
	d.window.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		sendAtCursor(input.Event{Kind: input.Wheel, Delta: mgl32.Vec2{float32(-x), float32(-y)}})
	})
	d.window.SetKeyCallback(func(_ *glfw.Window, key glfw.Key, _ int, action glfw.Action, mods glfw.ModifierKey) {
		d.inbox.send(keyEvent(key, action, mods))
	})
	d.window.SetCharCallback(func(_ *glfw.Window, r rune) { d.inbox.send(input.Event{Kind: input.Type, Rune: r}) })
	d.window.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		if !focused {
			d.inbox.send(input.Event{Kind: input.Blur})
		}
	})
}

func keyButton(key glfw.Key) input.Button {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return input.KeyA + input.Button(key-glfw.KeyA)
	case key >= glfw.Key0 && key <= glfw.Key9:
		return input.Key0 + input.Button(key-glfw.Key0)
	case key >= glfw.KeyF1 && key <= glfw.KeyF12:
		return input.KeyF1 + input.Button(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKP9:
		return input.KeyNumpad0 + input.Button(key-glfw.KeyKP0)
	}
	return otherKeys[key]
}

var otherKeys = map[glfw.Key]input.Button{
	glfw.KeyLeft:         input.KeyLeft,
	glfw.KeyRight:        input.KeyRight,
	glfw.KeyUp:           input.KeyUp,
	glfw.KeyDown:         input.KeyDown,
	glfw.KeySpace:        input.KeySpace,
	glfw.KeyEnter:        input.KeyEnter,
	glfw.KeyEscape:       input.KeyEscape,
	glfw.KeyTab:          input.KeyTab,
	glfw.KeyBackspace:    input.KeyBackspace,
	glfw.KeyInsert:       input.KeyInsert,
	glfw.KeyDelete:       input.KeyDelete,
	glfw.KeyHome:         input.KeyHome,
	glfw.KeyEnd:          input.KeyEnd,
	glfw.KeyPageUp:       input.KeyPageUp,
	glfw.KeyPageDown:     input.KeyPageDown,
	glfw.KeyCapsLock:     input.KeyCapsLock,
	glfw.KeyNumLock:      input.KeyNumLock,
	glfw.KeyScrollLock:   input.KeyScrollLock,
	glfw.KeyPrintScreen:  input.KeyPrintScreen,
	glfw.KeyPause:        input.KeyPause,
	glfw.KeyMinus:        input.KeyMinus,
	glfw.KeyEqual:        input.KeyEqual,
	glfw.KeyBackslash:    input.KeyBackslash,
	glfw.KeySemicolon:    input.KeySemicolon,
	glfw.KeyComma:        input.KeyComma,
	glfw.KeyPeriod:       input.KeyPeriod,
	glfw.KeySlash:        input.KeySlash,
	glfw.KeyMenu:         input.KeyContextMenu,
	glfw.KeyGraveAccent:  input.KeyBackquote,
	glfw.KeyApostrophe:   input.KeyQuote,
	glfw.KeyWorld1:       input.KeyIntlBackslash,
	glfw.KeyWorld2:       input.KeyIntlBackslash,
	glfw.KeyLeftShift:    input.KeyShiftLeft,
	glfw.KeyRightShift:   input.KeyShiftRight,
	glfw.KeyLeftControl:  input.KeyControlLeft,
	glfw.KeyRightControl: input.KeyControlRight,
	glfw.KeyLeftAlt:      input.KeyAltLeft,
	glfw.KeyRightAlt:     input.KeyAltRight,
	glfw.KeyLeftSuper:    input.KeyMetaLeft,
	glfw.KeyRightSuper:   input.KeyMetaRight,
	glfw.KeyLeftBracket:  input.KeyBracketLeft,
	glfw.KeyRightBracket: input.KeyBracketRight,
	glfw.KeyKPAdd:        input.KeyNumpadAdd,
	glfw.KeyKPSubtract:   input.KeyNumpadSubtract,
	glfw.KeyKPMultiply:   input.KeyNumpadMultiply,
	glfw.KeyKPDivide:     input.KeyNumpadDivide,
	glfw.KeyKPDecimal:    input.KeyNumpadDecimal,
	glfw.KeyKPEqual:      input.KeyNumpadEqual,
	glfw.KeyKPEnter:      input.KeyNumpadEnter,
}
