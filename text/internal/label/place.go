package label

import (
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/text/internal/typeset"
)

// Foregrounded is a face with colour glyphs that may be partly in the colour of the text.
type Foregrounded interface {
	UsesForeground(id typeset.GlyphID) bool
}

// place chooses the label's pictures. Those from the atlas lie on a grid of want.scale pixels per
// unit, so text at a whole pixel is drawn texel for pixel.
func (l *Label) place(want plan) {
	p := &l.painter
	l.Release()
	p.plan, p.placed = want, true
	origin := l.origin()
	if p.rasterised {
		p.lease = l.style.Atlas.Begin(p.lease)
		defer p.lease.End()
		p.corner = wholePixels(origin.Mul(want.scale))
		origin = p.corner.Mul(1 / want.scale)
	}
	for layer := range glyphs.Layers {
		p.layers[layer].first = int32(len(p.quads))
		if layer == glyphs.Fills || layer == glyphs.Strokes && p.decorated || layer == glyphs.Shadows && l.style.shadow.color != 0 {
			l.placeLayer(layer, origin)
		}
		p.layers[layer].end = int32(len(p.quads))
	}
	if want.flat {
		p.tiles = p.lease.Flatten(p.tiles)
	}
}

func wholePixels(v mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{Round(v[0]), Round(v[1])} }

func (l *Label) placeLayer(layer glyphs.Layer, origin mgl32.Vec2) {
	p := &l.painter
	for i := range l.layout.Glyphs {
		g := &l.layout.Glyphs[i]
		look := l.lookOf(g.Char)
		switch {
		case layer == glyphs.Strokes && look.StrokeWidth == 0:
		case layer != glyphs.Fills && g.Kind == typeset.Icon:
		case p.plan.clipped && !l.inView(g, layer, origin):
		case g.Kind == typeset.Icon || !p.rasterised:
			l.placeSprite(g, look, origin)
		case !l.placePicture(g, look, layer) && layer == glyphs.Fills:
			l.placeSprite(g, look, origin) // its pixels may be on the GPU only
		}
	}
}

// inView reports whether a glyph could be seen, without rasterising it.
func (l *Label) inView(g *typeset.Glyph, layer glyphs.Layer, origin mgl32.Vec2) bool {
	ink := moved(l.inkOf(g), origin.Add(l.effectOf(g.Char).offset))
	if shadow := &l.style.shadow; layer == glyphs.Shadows {
		ink = moved(ink, shadow.offset).Pad(blurReach*shadow.blur, blurReach*shadow.blur)
	}
	return slices.ContainsFunc(l.painter.view, ink.Overlaps)
}

// placeSprite adds what needs nothing from the atlas.
func (l *Label) placeSprite(g *typeset.Glyph, look *typeset.Look, origin mgl32.Vec2) {
	line := &l.layout.Lines[l.layout.Chars[g.Char].Line]
	q := quad{char: g.Char, color: look.Fill, fill: true}
	switch g.Kind {
	case typeset.Underline:
		q.area = l.layout.Box(g, look)
	case typeset.Icon:
		box, corner := l.layout.Box(g, look), l.iconCorner(g, line)
		q.area, q.icon = geom.R(corner[0], corner[1], box.W, box.H), true
		q.paint, q.color = batcher.Paint{Texture: look.Icon}, whitened(look.Fill)
	case typeset.Letter:
		sprites, ok := g.Face.(Sprites)
		if ok {
			q.paint, q.area = sprites.Sprite(g.ID, look.Size)
		}
		if q.paint.Texture == nil {
			return
		}
		q.area = moved(q.area, mgl32.Vec2{g.X, g.Y})
	}
	q.area = moved(q.area, origin.Add(mgl32.Vec2{line.X, line.Baseline}))
	l.painter.quads = append(l.painter.quads, q)
}

// iconCorner returns the place of an icon in its line, moved onto a whole pixel.
func (l *Label) iconCorner(g *typeset.Glyph, line *typeset.Line) mgl32.Vec2 {
	corner, start, scale := mgl32.Vec2{g.X, g.Y}, mgl32.Vec2{line.X, line.Baseline}, l.painter.plan.scale
	if scale == 0 {
		return corner
	}
	return wholePixels(corner.Add(start).Mul(scale)).Mul(1 / scale).Sub(start)
}

// placePicture adds a glyph's picture in one layer, and reports whether it has any.
func (l *Label) placePicture(g *typeset.Glyph, look *typeset.Look, layer glyphs.Layer) bool {
	p, e := &l.painter, l.effectOf(g.Char)
	scale := p.plan.scale
	if p.plan.flat && g.Char >= p.plan.visible {
		return true
	}
	key, at := l.keyOf(g, look)
	q := quad{char: g.Char, color: look.Fill, fill: layer == glyphs.Fills}
	if layer != glyphs.Fills {
		key.Silhouette, key.Stroke, key.Foreground = true, look.StrokeWidth*scale, 0
		q.color = look.StrokeColor
	}
	if shadow := &l.style.shadow; layer == glyphs.Shadows {
		key.Blur, q.color = shadow.blur*scale, shadow.color
		at = at.Add(wholePixels(shadow.offset.Mul(scale)))
	}
	if g.Kind == typeset.Underline && q.fill && !p.plan.flat { // plain rectangles meet without a seam
		p.addQuad(q, geom.R(at[0], at[1], float32(key.Bar[0]), float32(key.Bar[1])))
		return true
	}

	picture := p.lease.Picture(key)
	if picture.Bounds.Empty() {
		return g.Kind == typeset.Underline
	}
	if picture.OwnColors && layer == glyphs.Strokes {
		return true
	}
	if picture.OwnColors && q.fill {
		q.color, q.fill = whitened(q.color), false
	}
	if !p.plan.flat {
		p.lease.Hold(picture)
		q.paint.Texture = picture.Texture
		p.addQuad(q, moved(glyphs.RectOf(picture.Bounds), at))
		return true
	}
	if q.fill && e.hasFill {
		q.color = e.fill
	}
	const far = 1 << 24 // float32 cannot place what is further
	at = at.Add(wholePixels(e.offset.Mul(scale)))
	if at.Len() < far {
		p.lease.Stamp(glyphs.Stamp{Picture: picture, At: image.Pt(int(at[0]), int(at[1])), Layer: layer, Color: q.color, Alpha: 255 - e.fade})
	}
	return true
}

// addQuad adds q with an area in pixels from the box's corner.
func (p *painter) addQuad(q quad, area geom.Rect) {
	area, scale := moved(area, p.corner), p.plan.scale
	q.area = geom.R(area.X/scale, area.Y/scale, area.W/scale, area.H/scale)
	p.quads = append(p.quads, q)
}

// keyOf returns the key of a glyph's fill, and the pixel of its origin from the box's corner. Each
// line starts on a whole pixel, so centred text looks the same as any other.
func (l *Label) keyOf(g *typeset.Glyph, look *typeset.Look) (glyphs.Key, mgl32.Vec2) {
	scale, char := l.painter.plan.scale, &l.layout.Chars[g.Char]
	line := &l.layout.Lines[char.Line]
	start := wholePixels(mgl32.Vec2{line.X, line.Baseline}.Mul(scale))
	x, y := g.X*scale, Round(g.Y*scale)
	if g.Kind == typeset.Underline {
		box := l.layout.Box(g, look)
		width, height := Round(box.Right()*scale)-Round(x), max(1, Round(box.H*scale))
		return glyphs.Key{Bar: [2]int32{int32(width), int32(height)}}, start.Add(mgl32.Vec2{Round(x), y})
	}

	key := glyphs.Key{Face: g.Face.(glyphs.Face), ID: g.ID, Em: look.Size * scale}
	if face, ok := g.Face.(Foregrounded); ok && face.UsesForeground(g.ID) {
		key.Foreground = look.Fill | opaque
	}
	// In large text a fraction of a pixel is not worth four times the pictures.
	steps := float32(glyphs.Phases)
	if key.Em > 64 {
		steps = 1
	}
	exact := Round(x*steps) / steps
	x = float32(math.Floor(float64(exact)))
	key.Phase = uint8((exact-x)*glyphs.Phases) % glyphs.Phases
	return key, start.Add(mgl32.Vec2{x, y})
}

// whitened returns white with a colour's alpha, for pictures that have colours of their own.
func whitened(color uint32) uint32 { return color | rgba.White&^opaque }
