package bitmap

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/internal/label"
)

// Text is a node that shows text in a bitmap font. Changing its text allocates nothing once it has
// held text of that length. The zero value has no font, and draws nothing.
type Text struct {
	scene.Container
	plain plain
	label label.Label
	style Style
}

// NewText returns a node that shows text. A character that no font has shows as a box.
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
func (t *Text) SetStyle(style Style) {
	t.label.SetStyle(style.resolve())
	style.Fallbacks = append(t.style.Fallbacks[:0], style.Fallbacks...)
	t.style, t.plain = style, plainFor(t.label.Style())
	t.edit(true)
	t.label.ReleaseWith(t)
}

func (t *Text) edit(changed bool) {
	if changed {
		t.plain.state = unmeasured
		t.label.Invalidate(t)
	}
}

// Metrics returns the size of the text in its own space.
func (t *Text) Metrics() Metrics {
	if t.isPlain() {
		return t.plain.metrics(t.label.Style())
	}
	return t.label.Layout().Metrics
}

// ContentBounds returns the box of the lines, and of their shadow. Glyphs may reach outside it.
func (t *Text) ContentBounds() geom.Rect {
	if t.isPlain() {
		return t.plain.box(&t.label)
	}
	return t.label.ContentBounds()
}

// DrawnBounds returns ContentBounds, grown to hold the glyphs that reach outside.
func (t *Text) DrawnBounds() geom.Rect {
	if t.isPlain() {
		return t.plain.drawnBounds(&t.label)
	}
	return t.label.DrawnBounds()
}

func init() { pipes.Register(func() pipes.Pipe[*Text] { return pipe{} }) }

type pipe struct{}

func (pipe) Pack(t *Text, out *pipes.Output) {
	if t.isPlain() {
		t.plain.pack(&t.label, out)
	} else {
		t.label.Pack(out)
	}
}
