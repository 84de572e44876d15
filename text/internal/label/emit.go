package label

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/rgba"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/text/internal/glyphs"
	"github.com/warren2d/warren/texture"
)

// emit packs all of the pictures, back to front. Those of hidden characters have no area.
func (l *Label) emit(out *pipes.Output) {
	p, visible := &l.painter, l.visibleLimit()
	for i := range p.tiles {
		p.emitTile(out, &p.tiles[i])
	}
	for i := range p.layers {
		layer := &p.layers[i]
		layer.shown = layer.first
		for j := layer.first; j < layer.end; j++ {
			q := &p.quads[j]
			var area geom.Rect
			if q.char < visible {
				area = l.areaOf(q)
				layer.shown++
			}
			out.Quad(q.paint, area, l.colorOf(q))
		}
	}
}

func (l *Label) visibleLimit() int32 {
	if l.limited {
		return int32(min(l.visible, math.MaxInt32))
	}
	return math.MaxInt32
}

func (l *Label) areaOf(q *quad) geom.Rect {
	area := q.area
	if q.icon {
		area = trimmed(q.paint.Texture, area)
	}
	if l.painter.animated {
		return moved(area, l.effectOf(q.char).offset)
	}
	return area
}

func (l *Label) colorOf(q *quad) batcher.Color {
	if !l.painter.animated {
		return batcher.Color(q.color)
	}
	color, e := q.color, l.effectOf(q.char)
	if q.fill && e.hasFill {
		color = e.fill
	}
	return batcher.Color(rgba.Mul(color, rgba.White-uint32(e.fade)<<24))
}

// trimmed returns the part of area that a texture's pixels cover, when its picture fills that.
func trimmed(t *texture.Texture, area geom.Rect) geom.Rect {
	fit := geom.Affine{A: area.W / t.Width(), D: area.H / t.Height(), TX: area.X, TY: area.Y}
	return fit.ApplyRect(t.Quad(mgl32.Vec2{}))
}

// emitTile packs a tile without the border of its picture, which a quad would show.
func (p *painter) emitTile(out *pipes.Output, tile *glyphs.Tile) {
	area, size := moved(glyphs.RectOf(tile.Area), p.corner), tile.Picture.Bounds.Size()
	left, top, right, bottom := area.X/p.plan.scale, area.Y/p.plan.scale, area.Right()/p.plan.scale, area.Bottom()/p.plan.scale
	u, v := 1/float32(size.X), 1/float32(size.Y)
	out.Mesh(batcher.Paint{Texture: tile.Picture.Texture}, batcher.Mesh{
		Positions: []mgl32.Vec2{{left, top}, {right, top}, {left, bottom}, {right, bottom}},
		UVs:       []mgl32.Vec2{{u, v}, {1 - u, v}, {u, 1 - v}, {1 - u, 1 - v}},
		Indices:   []uint32{0, 1, 2, 2, 1, 3},
	}, batcher.White)
}

// reveal edits the quads of the characters that have come or gone since the last Pack.
func (l *Label) reveal(out *pipes.Output) {
	p, visible := &l.painter, l.visibleLimit()
	for i := range p.layers {
		layer := &p.layers[i]
		if layer.first == layer.end {
			continue
		}
		shown := layer.shown
		for shown < layer.end && p.quads[shown].char < visible {
			shown++
		}
		for shown > layer.first && p.quads[shown-1].char >= visible {
			shown--
		}
		if shown == layer.shown {
			continue
		}
		first, end := int(min(shown, layer.shown)), int(max(shown, layer.shown))
		editor := out.Edit(first, end)
		for j := first; j < end; j++ {
			var area geom.Rect
			if shown > layer.shown {
				area = l.areaOf(&p.quads[j])
			}
			editor.Quad(j, area)
		}
		layer.shown = shown
	}
}
