package label

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/scene"
	"github.com/warren2d/warren/text/internal/typeset"
)

// Sprites is a face whose glyphs are textures already.
type Sprites interface {
	// Sprite returns a glyph's texture, which is nil for a blank, and its place from the origin.
	Sprite(id typeset.GlyphID, size float32) (batcher.Paint, geom.Rect)
	// Snap moves the glyphs of a layout onto whole units of the font.
	Snap(l *typeset.Layout, spans []typeset.Span, o *typeset.Options)
	// Grid returns the step in which an anchor moves text of a size.
	Grid(size float32) float32
}

// Label is the state of a text node. It is laid out when it is next measured or drawn, and only
// if it changed. Its setters leave it to the node to call Invalidate.
type Label struct {
	// What a changing number or a typewriter touches comes first, to share cache lines.
	content    []byte
	anchor     mgl32.Vec2
	limited    bool // only visible characters show
	arranged   bool
	isView     bool
	releases   bool  // when its node is destroyed
	bounded    bool  // box and drawn are up to date
	count      int32 // of the layout's characters
	visible    int
	box, drawn geom.Rect
	given      []span
	painter    painter

	style   Style
	spans   []typeset.Span // given, with the style filled in
	layout  typeset.Layout
	ink     geom.Rect // of the glyphs and their strokes, from the box's corner
	hasInk  bool      // ink is up to date
	effects []effect  // for each character, or none
}

// Invalidate has the label's node packed again.
func (l *Label) Invalidate(node scene.View) {
	if !l.isView {
		scene.InitView(node)
		l.isView = true
	}
	scene.Invalidate(node)
}

// ReleaseWith has the label let go of its pictures when its node is destroyed, if it can have any.
func (l *Label) ReleaseWith(node scene.View) {
	if l.releases {
		return
	}
	_, hasSprites := l.style.Face.(Sprites)
	if !hasSprites || l.style.Decorated() || len(l.given) > 0 {
		scene.OnDestroy(node, l.Release)
		l.releases = true
	}
}

// Content returns the bytes of the text. Do not change them.
func (l *Label) Content() []byte { return l.content }

// SetText copies text into a label, in place of any spans, and reports whether that changed it.
func SetText[T string | []byte](l *Label, text T) bool {
	if string(l.content) == string(text) && len(l.given) == 0 {
		return false
	}
	l.content = append(l.content[:0], text...)
	l.given = l.given[:0]
	l.rewrite()
	return true
}

// SetNumber is SetText for a number in decimal.
func (l *Label) SetNumber(n int) bool {
	var digits [20]byte
	return SetText(l, strconv.AppendInt(digits[:0], int64(n), 10))
}

// rewrite notes that the characters are others.
func (l *Label) rewrite() {
	if l.arranged || l.painter.animated {
		l.effects = l.effects[:0]
		l.arranged, l.painter.animated = false, false
	}
}

// Style returns the style. Do not change it.
func (l *Label) Style() *Style { return &l.style }

// SetStyle changes the style. Characters keep their offsets and colours.
func (l *Label) SetStyle(style Style) {
	l.style = style
	l.arranged = false
}

// Anchor returns the anchor.
func (l *Label) Anchor() mgl32.Vec2 { return l.anchor }

// SetAnchor changes the anchor.
func (l *Label) SetAnchor(x, y float32) {
	l.anchor = mgl32.Vec2{x, y}
	l.painter.placed, l.bounded = false, false
}

// Untouched reports whether the label is plain text that nothing has needed the layout of.
func (l *Label) Untouched() bool {
	return !l.arranged && !l.limited && !l.painter.animated && len(l.given) == 0
}

// Layout returns the layout, which is valid until the label changes.
func (l *Label) Layout() *typeset.Layout {
	if !l.arranged {
		l.arrange()
	}
	return &l.layout
}

func (l *Label) arrange() {
	l.spans = l.spans[:0]
	for i := range l.given {
		l.spans = append(l.spans, l.given[i].resolve(&l.style))
	}
	l.layout.Arrange(l.content, l.spans, &l.style.Options)
	if sprites, ok := l.style.Face.(Sprites); ok {
		sprites.Snap(&l.layout, l.spans, &l.style.Options)
	}
	l.arranged, l.hasInk, l.bounded = true, false, false
	l.count = int32(len(l.layout.Chars))
	l.survey()
}

func (l *Label) lookOf(char int32) *typeset.Look {
	return typeset.LookOf(l.spans, l.layout.Chars[char].Span, &l.style.Options)
}

// Origin returns the top left corner of the box of a text that measures so much.
func (l *Label) Origin(width, height float32) mgl32.Vec2 {
	if l.anchor == (mgl32.Vec2{}) {
		return mgl32.Vec2{}
	}
	origin := mgl32.Vec2{-l.anchor[0] * width, -l.anchor[1] * (height + l.style.Drop)}
	if sprites, ok := l.style.Face.(Sprites); ok {
		grid := sprites.Grid(l.style.Size)
		return mgl32.Vec2{Round(origin[0]/grid) * grid, Round(origin[1]/grid) * grid}
	}
	return origin
}

func (l *Label) origin() mgl32.Vec2 {
	m := &l.Layout().Metrics
	return l.Origin(m.Width, m.Height)
}

func moved(r geom.Rect, by mgl32.Vec2) geom.Rect { return geom.R(r.X+by[0], r.Y+by[1], r.W, r.H) }
