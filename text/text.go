package text

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/internal/label"
)

// Text is a node that shows text in a TrueType or OpenType font. It is laid out when it is next
// measured or drawn, and only if it changed. The zero value is empty, in the zero Style.
type Text struct {
	scene.Container
	styled bool // label has been given a style
	label  label.Label
	style  Style
}

// NewText returns a node that shows text. Bytes that are not UTF-8 show as U+FFFD, and characters
// that no font has as the main font's box.
func NewText(text string, style Style) *Text {
	t := new(Text)
	t.SetStyle(style)
	t.SetText(text)
	return t
}

// Text returns a copy of the text. That of spans is joined, with U+FFFC for each icon.
func (t *Text) Text() string { return string(t.label.Content()) }

// SetText changes the text. Setting the same text again costs only the comparison.
func (t *Text) SetText(text string) { t.edit(label.SetText(&t.label, text)) }

// SetTextBytes is SetText for a buffer, which it copies. With strconv's Append functions it formats
// text without garbage.
func (t *Text) SetTextBytes(text []byte) { t.edit(label.SetText(&t.label, text)) }

// SetNumber shows a number in decimal, without garbage.
func (t *Text) SetNumber(n int) { t.edit(t.label.SetNumber(n)) }

// Anchor returns the text's anchor.
func (t *Text) Anchor() mgl32.Vec2 { return t.label.Anchor() }

// SetAnchor chooses the point of the text, from (0, 0) to (1, 1), that lies at the position.
func (t *Text) SetAnchor(x, y float32) {
	t.label.SetAnchor(x, y)
	t.edit(true)
}

// Style returns the style. To change it, edit the copy and pass it to SetStyle.
func (t *Text) Style() Style {
	style := t.style
	style.Fallbacks = slices.Clone(style.Fallbacks)
	return style
}

// SetStyle changes the style. It panics if a length is not finite, or is negative where it cannot be.
// To change only the colour, SetTint on white text is cheaper.
func (t *Text) SetStyle(style Style) {
	t.label.SetStyle(style.resolve())
	style.Fallbacks = append(t.style.Fallbacks[:0], style.Fallbacks...)
	t.style, t.styled = style, true
	t.edit(true)
}

// core returns the label, which the zero Text must first give a style.
func (t *Text) core() *label.Label {
	if !t.styled {
		t.label.SetStyle(t.style.resolve())
		t.styled = true
	}
	return &t.label
}

func (t *Text) edit(changed bool) {
	if changed {
		t.core().Invalidate(t)
		t.label.ReleaseWith(t)
	}
}

// Metrics returns the size of the text in its own space.
func (t *Text) Metrics() Metrics { return t.core().Layout().Metrics }

// ContentBounds returns the box of the lines, and of their shadow.
func (t *Text) ContentBounds() geom.Rect { return t.core().ContentBounds() }

// DrawnBounds returns ContentBounds, grown to hold the glyphs that reach outside. It rasterises nothing.
func (t *Text) DrawnBounds() geom.Rect { return t.core().DrawnBounds() }

// The pipe is serial so that glyphs take the same places in the atlas with any number of workers.
func init() { pipes.RegisterSerial(func() pipes.Pipe[*Text] { return pipe{} }) }

type pipe struct{}

func (pipe) Pack(t *Text, out *pipes.Output) { t.label.Pack(out) }
