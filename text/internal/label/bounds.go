package label

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/text/internal/typeset"
)

// ContentBounds returns the box of the lines, and of their shadow.
func (l *Label) ContentBounds() geom.Rect {
	l.bound()
	return l.box
}

// DrawnBounds returns bounds that hold all that the label draws, however many characters show.
func (l *Label) DrawnBounds() geom.Rect {
	l.bound()
	return l.drawn
}

func (l *Label) bound() {
	if !l.arranged || !l.bounded {
		l.findBounds()
	}
}

func (l *Label) findBounds() {
	m, shadow, origin := &l.Layout().Metrics, &l.style.shadow, l.origin()
	lines := geom.R(origin[0], origin[1], m.Width, m.Height)
	l.box = lines.Union(moved(lines, shadow.offset).Pad(shadow.blur, shadow.blur))
	l.drawn, l.bounded = l.box, true
	if !l.hasInk {
		l.findInk()
	}
	if l.ink.Empty() {
		return
	}
	still := moved(l.ink, origin)
	ink := still
	for i := range l.effects {
		ink = ink.Union(moved(still, l.effects[i].offset))
	}
	if shadow.color != 0 {
		reach := blurReach * shadow.blur
		ink = ink.Union(moved(ink, shadow.offset).Pad(reach, reach))
	}
	l.drawn = l.box.Union(ink)
}

// blurReach is how far a blur spreads, for each unit of it.
const blurReach = 2

func (l *Label) findInk() {
	l.ink, l.hasInk = geom.Rect{}, true
	for i := range l.layout.Glyphs {
		ink := l.inkOf(&l.layout.Glyphs[i])
		switch {
		case ink.Empty():
		case l.ink.Empty():
			l.ink = ink
		default:
			l.ink = l.ink.Union(ink)
		}
	}
}

// inkOf returns the bounds of a glyph and its stroke, from the box's corner.
func (l *Label) inkOf(g *typeset.Glyph) geom.Rect {
	look, line := l.lookOf(g.Char), &l.layout.Lines[l.layout.Chars[g.Char].Line]
	ink := moved(l.layout.Box(g, look), mgl32.Vec2{line.X, line.Baseline})
	if ink.Empty() || !l.painter.rasterised {
		return ink
	}
	// Rounding to pixels and antialiasing add up to two of them, and a legible em has eight.
	margin := look.StrokeWidth/2 + look.Size/4
	return ink.Pad(margin, margin)
}
