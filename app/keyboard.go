package app

import (
	"fmt"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/internal/inputuse"
	"github.com/warren2d/warren/scene"
)

// keyboard is the state of text input, and who listens to events.
type keyboard struct {
	listeners listeners[func(input.Event) (consumed bool)]
	system    textSystem // nil until it is needed
	typingIn  scene.Node
	caret     geom.Rect // as the system was last told
}

// textSystem is what a platform does for text. It is apart from the platform so that a game that takes
// no text links none of it. Its methods are called on the game's goroutine.
type textSystem interface {
	// startInput turns text input on, or moves its caret, which is in the window's logical coordinates.
	startInput(caret geom.Rect)
	stopInput()

	clipboard() (string, error)
	setClipboard(string) error

	// keyCharacter returns what a key types with no modifier in the player's layout, or "".
	keyCharacter(input.Button) string
}

func (a *App) textSystem() textSystem {
	if a.keyboard.system == nil {
		a.keyboard.system = newTextSystem(a.platform)
	}
	return a.keyboard.system
}

// StartTextInput says that the player is typing into a node, with the caret at a rectangle of the node's
// own space. Call it again whenever the caret moves; that costs nothing if it has not.
//
// Type events come with or without it. In a browser it adds input methods, whose unfinished text comes as
// Compose events, and a phone's on-screen keyboard. Package text/field does all of this for a text field.
func (a *App) StartTextInput(node scene.Node, caret geom.Rect) {
	if node == nil {
		panic("app: text input needs a node")
	}
	inputuse.Note(inputuse.Keys)
	corner, opposite := mgl32.Vec2{caret.X, caret.Y}, mgl32.Vec2{caret.Right(), caret.Bottom()}
	caret = geom.Around(a.inWindow(node, corner), a.inWindow(node, opposite))
	k := &a.keyboard
	if k.typingIn != nil && k.typingIn.Base() != node.Base() {
		a.StopTextInput() // what is being composed belongs to the other node
	}
	if k.typingIn == nil || caret != k.caret {
		a.textSystem().startInput(caret)
	}
	k.typingIn, k.caret = node, caret
}

// StopTextInput undoes StartTextInput, and drops any unfinished composition.
func (a *App) StopTextInput() {
	if a.keyboard.typingIn != nil {
		a.keyboard.typingIn = nil
		a.textSystem().stopInput()
	}
}

// TextInputNode returns the node that the player is typing into, or nil.
func (a *App) TextInputNode() scene.Node { return a.keyboard.typingIn }

// inWindow converts a point from a node's space. The world of a game's own camera counts as the stage.
func (a *App) inWindow(node scene.Node, p mgl32.Vec2) mgl32.Vec2 {
	p = node.Base().ToGlobal(p)
	for n := node.Base(); n != nil; n = n.Parent() {
		if n == a.Overlay {
			return p
		}
	}
	return a.view.toWindow(p)
}

// Clipboard returns the text on the system's clipboard, or "" if it holds none. A headless game has a
// clipboard of its own.
//
// A browser gives the text at once after the player's shortcut for pasting. At other times it may ask the
// player first, which the call waits for, or refuse.
func (a *App) Clipboard() (string, error) {
	text, err := a.textSystem().clipboard()
	if err != nil {
		return "", fmt.Errorf("app: reading the clipboard: %w", err)
	}
	return strings.ToValidUTF8(text, "\uFFFD"), nil
}

// SetClipboard puts text on the clipboard. A browser agrees only soon after a click or a key press.
func (a *App) SetClipboard(text string) error {
	// A system would take a zero byte for the end.
	text = strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\x00", "\uFFFD")
	err := a.textSystem().setClipboard(text)
	if err != nil {
		return fmt.Errorf("app: writing the clipboard: %w", err)
	}
	return nil
}

// KeyName returns the name of a button to show to the player. A key that types has the name that it has in
// the player's layout, so input.KeyW is "Z" on a French keyboard. Any other button has its Label.
//
// Firefox and Safari do not tell the layout, so there a key has its US name until it has been pressed.
func (a *App) KeyName(b input.Button) string {
	if b >= input.KeyA && b <= input.Key9 || b >= input.KeyBackquote && b <= input.KeySlash {
		character := a.textSystem().keyCharacter(b)
		if strings.TrimSpace(character) != "" {
			return strings.ToUpper(character)
		}
	}
	return b.Label()
}

// ownText is the text system of a game with no window: a US keyboard, and a clipboard of its own.
type ownText struct{ copied string }

func (*ownText) startInput(geom.Rect)             {}
func (*ownText) stopInput()                       {}
func (*ownText) keyCharacter(input.Button) string { return "" }
func (t *ownText) clipboard() (string, error)     { return t.copied, nil }

func (t *ownText) setClipboard(text string) error {
	t.copied = text
	return nil
}
