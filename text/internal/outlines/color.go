package outlines

import (
	"image"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype/tables"
	"golang.org/x/image/vector"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/text/internal/glyphs"
)

// A graph of paints may have cycles, or share nodes so that it unfolds without end. What lies beyond
// these limits is left out.
const (
	maxDepth  = 64
	maxPaints = 1 << 14
)

// foregroundIndex is the palette entry that stands for the text's colour.
const foregroundIndex = 0xffff

// graph reads the paints of a font's colour glyphs.
type graph struct {
	face    *font.Face
	visited int
	depth   int
}

// enter reports whether one more paint is within the limits. If so, leave must follow.
func (g *graph) enter() bool {
	if g.depth >= maxDepth || g.visited >= maxPaints {
		return false
	}
	g.depth++
	g.visited++
	return true
}

func (g *graph) leave() { g.depth-- }

// layers returns the paints that a paint stacks, from the back, if it does nothing else.
func (g *graph) layers(paint tables.PaintTable) []tables.PaintTable {
	var layers []tables.PaintTable
	switch p := paint.(type) {
	case tables.PaintColrLayers:
		layers, _ = g.face.COLR.LayerList.Resolve(p)
	case tables.PaintColrLayersResolved:
		for _, layer := range p {
			solid := tables.PaintSolid{PaletteIndex: layer.PaletteIndex, Alpha: one}
			layers = append(layers, tables.PaintGlyph{GlyphID: layer.GlyphID, Paint: solid})
		}
	case tables.PaintColrGlyph:
		if root, ok := g.face.COLR.Search(p.GlyphID); ok {
			layers = append(layers, root)
		}
	}
	return layers
}

func (g *graph) outline(id uint16) font.GlyphOutline {
	outline, _ := g.face.GlyphDataOutline(font.GID(id))
	return outline
}

// MeasureColor returns the bounds of a colour glyph in font units, and whether any of it takes the
// text's colour.
func MeasureColor(face *font.Face, id font.GID) (ink geom.Rect, foreground bool) {
	m := measurer{graph: graph{face: face}}
	m.measure(tables.PaintColrGlyph{GlyphID: uint16(id)}, geom.Identity(), false)
	box, ok := face.COLR.ClipList.Search(uint16(id))
	if !ok {
		return m.ink, m.foreground
	}
	var corners [4]float32
	switch b := box.(type) {
	case tables.ClipBoxFormat1:
		corners = [4]float32(m.values(fixed, b.XMin, b.YMin, b.XMax, b.YMax))
	case tables.ClipBoxFormat2:
		corners = [4]float32(m.values(b.VarIndexBase, b.XMin, b.YMin, b.XMax, b.YMax))
	}
	return geom.R(corners[0], corners[1], corners[2]-corners[0], corners[3]-corners[1]), m.foreground
}

type measurer struct {
	graph
	ink        geom.Rect
	foreground bool
}

func (m *measurer) measure(paint tables.PaintTable, transform geom.Affine, clipped bool) {
	if !m.enter() {
		return
	}
	defer m.leave()
	if child, inner := m.transformed(paint); child != nil {
		m.measure(child, transform.Mul(inner), clipped)
		return
	}
	switch p := paint.(type) {
	case tables.PaintGlyph:
		if !clipped {
			m.ink = m.ink.Union(Bounds(m.outline(p.GlyphID), transform))
		}
		m.measure(p.Paint, transform, true)
	case tables.PaintComposite:
		m.measure(p.BackdropPaint, transform, clipped)
		m.measure(p.SourcePaint, transform, clipped)
	}
	for _, layer := range m.layers(paint) {
		m.measure(layer, transform, clipped)
	}
	for _, s := range m.fillOf(paint).stops {
		m.foreground = m.foreground || s.index == foregroundIndex
	}
}

// DrawColor returns the picture of a colour glyph in the font's first palette, or nil if it is too
// large. foreground is packed as in package rgba; zero is black.
func DrawColor(face *font.Face, id font.GID, toPixels geom.Affine, foreground uint32) *image.RGBA {
	ink, _ := MeasureColor(face, id)
	ink = toPixels.ApplyRect(ink)
	const most = 2048 * 2048 // each layer takes 16 bytes a pixel
	if !glyphs.Fits(ink) || ink.W*ink.H > most {
		return nil
	}
	p := painter{graph: graph{face: face}, foreground: rgba.Premultiplied(foreground|0xff<<24, 1), room: 4 * most}
	all := newLayer(glyphs.PixelsOf(ink))
	p.paint(all, tables.PaintColrGlyph{GlyphID: uint16(id)}, toPixels, nil)
	picture := image.NewRGBA(all.area)
	for i, pixel := range all.pixels {
		for c, v := range pixel {
			picture.Pix[4*i+c] = uint8(255*clamp(min(v, pixel[3])) + 0.5)
		}
	}
	return picture
}

// pixel is a premultiplied colour.
type pixel = [4]float32

type layer struct {
	area   image.Rectangle
	pixels []pixel
}

func newLayer(area image.Rectangle) *layer { return &layer{area, make([]pixel, area.Dx()*area.Dy())} }

func (l *layer) at(x, y int) *pixel {
	return &l.pixels[(y-l.area.Min.Y)*l.area.Dx()+x-l.area.Min.X]
}

// within returns the part of the layer that a clip, which may be nil, leaves.
func (l *layer) within(clip *image.Alpha) image.Rectangle {
	if clip == nil {
		return l.area
	}
	return clip.Rect
}

// cover paints the colours of a function over the layer, through a clip.
func (l *layer) cover(clip *image.Alpha, colorAt func(x, y int) pixel) {
	area := l.within(clip)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			share := float32(1)
			if clip != nil {
				share = float32(clip.AlphaAt(x, y).A) / 255
			}
			if share == 0 {
				continue
			}
			over, under := colorAt(x, y), l.at(x, y)
			for c := range under {
				under[c] = over[c]*share + under[c]*(1-over[3]*share)
			}
		}
	}
}

type painter struct {
	graph
	foreground pixel
	room       int // pixels left for the layers of composites
	scanner    vector.Rasterizer
	edges      []glyphs.Edge
}

func (p *painter) paint(dst *layer, paint tables.PaintTable, transform geom.Affine, clip *image.Alpha) {
	if !p.enter() {
		return
	}
	defer p.leave()
	if child, inner := p.transformed(paint); child != nil {
		p.paint(dst, child, transform.Mul(inner), clip)
		return
	}
	switch paint := paint.(type) {
	case tables.PaintGlyph:
		inner := p.clip(paint.GlyphID, transform, dst.within(clip), clip)
		if inner != nil {
			p.paint(dst, paint.Paint, transform, inner)
		}
	case tables.PaintComposite:
		p.composite(dst, paint, transform, clip)
	}
	for _, layer := range p.layers(paint) {
		p.paint(dst, layer, transform, clip)
	}
	if f := p.fillOf(paint); len(f.stops) > 0 {
		dst.cover(clip, p.shader(&f, transform))
	}
}

// clip returns what a glyph's outline leaves of an area and an outer clip, or nil if that is nothing.
func (p *painter) clip(id uint16, transform geom.Affine, area image.Rectangle, outer *image.Alpha) *image.Alpha {
	p.edges = Flatten(p.edges[:0], p.outline(id), transform)
	const far = 1 << 16 // the scanner steps through rows that are out of its picture too
	bounds := glyphs.BoundsOf(p.edges)
	area = area.Intersect(glyphs.PixelsOf(bounds))
	if area.Empty() || !geom.R(-far, -far, 2*far, 2*far).Covers(bounds) {
		return nil
	}
	mask := image.NewAlpha(area)
	glyphs.Fill(&p.scanner, mask, p.edges)
	if outer != nil {
		for i, cover := range mask.Pix {
			mask.Pix[i] = uint8(int(cover) * int(outer.AlphaAt(area.Min.X+i%area.Dx(), area.Min.Y+i/area.Dx()).A) / 255)
		}
	}
	return mask
}

func (p *painter) composite(dst *layer, paint tables.PaintComposite, transform geom.Affine, clip *image.Alpha) {
	area := dst.within(clip)
	need := 2 * area.Dx() * area.Dy()
	if need > p.room {
		return
	}
	p.room -= need
	source, backdrop := newLayer(area), newLayer(area)
	p.paint(backdrop, paint.BackdropPaint, transform, nil)
	p.paint(source, paint.SourcePaint, transform, nil)
	dst.cover(clip, func(x, y int) pixel { return combine(paint.CompositeMode, *source.at(x, y), *backdrop.at(x, y)) })
	p.room += need
}

func clamp(v float32) float32 { return rgba.Clamp(v) }
