package field

import "github.com/warren2d/warren/scene"

// Focused reports whether the field has the keyboard.
func (f *Field) Focused() bool {
	node := f.app.TextInputNode()
	return node != nil && node.Base() == f.Base()
}

// Focus gives the field the keyboard. It keeps it until Blur, until the player presses elsewhere or
// another field takes it, or until it is hidden, removed or destroyed.
func (f *Field) Focus() {
	if f.stopListening == nil {
		stopInput, stopFrames := f.app.OnInput(f.hear), f.app.OnFrame(f.frame)
		f.stopListening = func() {
			stopInput()
			stopFrames()
		}
		f.place = place{} // its tree may yet be added to another
		top, _ := topOf(f.Base())
		window, _ := topOf(f.app.Overlay)
		if top == f.app.Stage || top == window {
			f.place = place{top, top == f.app.Stage}
		}
	}
	f.app.StartTextInput(f, f.view.caretArea())
	f.show()
}

// Blur takes the keyboard from the field.
func (f *Field) Blur() {
	if f.stopListening == nil {
		return
	}
	f.stopListening()
	f.stopListening = nil
	if f.Focused() {
		f.app.StopTextInput()
	}
	f.line.composition, f.clicked.count = "", 0 // a click elsewhere has come between
	f.show()
}

func (f *Field) frame(dt float32) {
	if f.keepsFocus() {
		f.view.blink(dt)
		f.app.StartTextInput(f, f.view.caretArea())
	}
}

// place is the tree that a field is in.
type place struct {
	top     *scene.Container
	isStage bool
}

// topOf returns the top of a node's tree, and whether the node and its ancestors are visible.
func topOf(n *scene.Container) (top *scene.Container, visible bool) {
	top, visible = n, n.Visible()
	for top.Parent() != nil {
		top = top.Parent()
		visible = visible && top.Visible()
	}
	return top, visible
}

// keepsFocus gives up a focus that the field should no longer have, which would swallow the game's keys.
func (f *Field) keepsFocus() bool {
	if f.Destroyed() || !f.Focused() {
		f.Blur()
		return false
	}
	top, visible := topOf(f.Base())
	now := place{top, top == f.app.Stage}
	wasPlaced := f.place.top != nil && f.place.top != f.Base()
	if !visible || wasPlaced && f.place != now {
		f.Blur()
		return false
	}
	f.place = now
	return true
}
