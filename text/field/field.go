// Package field is a line of text that the player edits, with a caret, a selection, the clipboard and input
// methods. It draws no box: put it on a panel of the game's.
package field

import (
	"cmp"
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/app"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/input"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/internal/label"
)

// Label is the node that shows a field's text: a *text.Text or a *bitmap.Text, with no anchor and a style
// that does not wrap.
type Label interface {
	scene.Node
	Text() string
	SetText(string)
	CharCount() int
	Char(i int) label.Char
	Caret(i int) geom.Rect
	CaretAt(p mgl32.Vec2) int
	AppendSelection(rects []geom.Rect, from, to int) []geom.Rect
}

// Options say how a field looks and what it takes. Any function may be nil.
type Options struct {
	Width float32     // longer text scrolls; 0 means 200
	Align float32     // where shorter text lies, from 0 for the left to 1 for the right
	Color color.Color // of the caret, and more faintly of the selection; nil means black

	MaxLength int             // in characters as a reader counts them; 0 means 1,000
	Accept    func(rune) bool // reports whether the player may enter a rune

	OnChange func(text string) // the player has changed the text
	OnSubmit func(text string) // the player has pressed Enter; if it is nil, the game hears that key
	OnError  func(err error)   // the clipboard could not be used, and the text is unchanged
}

// Field is a node with its origin at the top left of its text. A click or a tap gives it the keyboard, and
// it then consumes the keys that type or edit. The game still hears Escape, Tab, Up, Down and function keys.
type Field struct {
	scene.Container
	app     *app.App
	options Options
	line    line
	view    view

	stopListening func() // nil unless it has been given the focus
	place         place  // as of the last frame with the focus
	clicked       click
}

// New returns a field that takes over a label, and starts with its text.
func New(a *app.App, l Label, options Options) *Field {
	options.Width, options.MaxLength = cmp.Or(options.Width, 200), cmp.Or(options.MaxLength, 1000)
	switch {
	case a == nil || l == nil:
		panic("field: the app or the label is nil")
	case !(options.Width > 0 && options.Width <= math.MaxFloat32) || options.MaxLength < 0:
		panic("field: Width and MaxLength must be finite, and cannot be negative")
	case !(options.Align >= 0 && options.Align <= 1):
		panic("field: Align is not between 0 and 1")
	}
	if options.Color == nil {
		options.Color = color.Black
	}
	f := &Field{app: a, options: options, line: line{label: l, maxLength: options.MaxLength}}
	initial := l.Text()
	f.view.init(l, options)
	f.AddChild(f.view.root)
	f.SetHitArea(geom.R(0, 0, options.Width, f.view.height))
	f.SetCursor(input.CursorText)
	f.On(scene.PointerDown, f.pointerDown)
	f.On(scene.Drag, f.drag)
	f.SetText(initial)
	return f
}

// Text returns the text, without what an input method has yet to finish.
func (f *Field) Text() string { return f.line.text }

// SetText replaces the text, as far as MaxLength allows, and puts the caret at its end.
func (f *Field) SetText(text string) {
	f.line.reset(oneLine(text, nil))
	f.show()
}

// Insert enters text as if the player had typed it. It serves a keyboard that the game draws.
func (f *Field) Insert(text string) {
	f.edit(func() { f.line.insert(oneLine(text, f.options.Accept)) })
}

// Selection returns the selected bytes of Text. With no selection both are the caret's place.
func (f *Field) Selection() (start, end int) { return f.line.selection() }

// SelectAll selects the text, so that typing replaces it.
func (f *Field) SelectAll() {
	f.line.selectAll()
	f.show()
}

// edit makes a change of the player's. OnChange comes last, as it may do anything to the field.
func (f *Field) edit(change func()) {
	before := f.line.text
	change()
	f.show()
	if f.line.text != before && f.options.OnChange != nil {
		f.options.OnChange(f.line.text)
	}
}

func (f *Field) show() {
	if !f.Destroyed() {
		f.view.show(&f.line, f.Focused())
	}
}
