package field

import (
	"github.com/warren2d/warren/input"
)

// hear takes the events in order, so that however many come in one frame each finds the text as the
// player expects it.
func (f *Field) hear(e input.Event) (consumed bool) {
	if !f.keepsFocus() {
		return false
	}
	switch {
	case e.Kind == input.Type:
		f.Insert(string(e.Rune))
		return true
	case e.Kind == input.Compose:
		f.edit(func() { f.line.compose(oneLine(e.Text, nil)) })
		return true
	case e.Kind == input.TouchStart, e.Kind == input.Press && e.Button.IsMouse():
		hit := f.app.HitTest(e.Position)
		if hit == nil || hit.Base() != f.Base() {
			f.Blur()
		}
	case (e.Kind == input.Press || e.Kind == input.Repeat) && e.Button.IsKey():
		return f.key(e)
	}
	return false
}

func (f *Field) key(e input.Event) (consumed bool) {
	switch e.Button {
	case input.KeyEscape, input.KeyTab, input.KeyUp, input.KeyDown, input.KeyPageUp, input.KeyPageDown:
		return false
	case input.KeyEnter, input.KeyNumpadEnter:
		if f.options.OnSubmit == nil {
			return false
		}
		if e.Kind == input.Press { // a repeat may be of the press that opened the field
			f.options.OnSubmit(f.line.text)
		}
		return true
	}
	switch command(e) {
	case 0:
		f.editKey(e)
		return e.Button < input.KeyF1 || e.Button > input.KeyF12
	case 'a':
		f.SelectAll()
	case 'c':
		f.copy()
	case 'x':
		if f.copy() {
			f.edit(f.line.eraseSelection)
		}
	case 'v':
		f.paste()
	default:
		return false // a shortcut of the game's
	}
	return true
}

// command returns the letter of a shortcut, also for the older keys of the clipboard.
func command(e input.Event) rune {
	switch {
	case e.Button == input.KeyInsert && e.Modifiers == input.Control:
		return 'c'
	case e.Button == input.KeyInsert && e.Modifiers == input.Shift:
		return 'v'
	case e.Button == input.KeyDelete && e.Modifiers == input.Shift:
		return 'x'
	}
	return e.Shortcut()
}

// editKey takes the keys of every system: Control or Alt goes by words, and Command to the ends.
func (f *Field) editKey(e input.Event) {
	l := &f.line
	stride := byCharacter
	switch {
	case e.Modifiers&input.Meta != 0:
		stride = byLine
	case e.Modifiers&(input.Control|input.Alt) != 0:
		stride = byWord
	}
	extend := e.Modifiers&input.Shift != 0
	switch e.Button {
	case input.KeyLeft, input.KeyRight:
		forward := (e.Button == input.KeyRight) != l.rightToLeft()
		f.edit(func() { l.move(forward, stride, extend) })
	case input.KeyHome, input.KeyEnd:
		f.edit(func() { l.move(e.Button == input.KeyEnd, byLine, extend) })
	case input.KeyBackspace, input.KeyDelete:
		f.edit(func() { l.erase(e.Button == input.KeyDelete, stride) })
	}
}

// copy reports whether it has put a selection on the clipboard.
func (f *Field) copy() bool {
	start, end := f.line.selection()
	return start < end && f.succeeded(f.app.SetClipboard(f.line.text[start:end]))
}

func (f *Field) paste() {
	text, err := f.app.Clipboard()
	if f.succeeded(err) {
		f.Insert(text)
	}
}

func (f *Field) succeeded(err error) bool {
	if err != nil && f.options.OnError != nil {
		f.options.OnError(err)
	}
	return err == nil
}
