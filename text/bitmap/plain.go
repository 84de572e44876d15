package bitmap

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/batcher"
	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/pipes"
	"github.com/warren2d/warren/text/internal/label"
)

// plain draws one line of ASCII straight from its bytes, and puts each glyph where the layout would.
// That is most of the text that changes every frame, and a frame of it takes a third of the
// instructions this way: see BenchmarkLabels.
type plain struct {
	font  *Font // nil if the style needs the layout
	state state
	fill  uint32
	scale float32 // local units per unit of the font

	// In local units.
	baseline, height, limit float32

	// In units of the font.
	spacing     float32
	width       float32
	first, last float32 // the least and greatest position of the pen at a glyph
}

type state uint8

const (
	unmeasured state = iota
	measured
	needsLayout
)

func plainFor(s *label.Style) plain {
	f, ok := s.Face.(*face)
	if !ok || s.Decorated() || s.Direction == RightToLeft {
		return plain{}
	}
	scale := s.Size / f.size
	p := plain{font: f.font(), fill: s.Fill, scale: scale, height: s.LineHeight, limit: s.WrapWidth, spacing: s.LetterSpacing / scale}
	p.baseline = f.baseline(s.Drop+s.Leading+f.base*scale, scale)
	if p.height == 0 {
		p.height = f.lineHeight * scale
	}
	return p
}

// isPlain reports whether the text can do without a layout, and if so measures it.
func (t *Text) isPlain() bool {
	p := &t.plain
	if p.font == nil || !t.label.Untouched() {
		return false
	}
	if p.state == unmeasured {
		p.state = p.measure(t.label.Content())
	}
	return p.state == measured
}

func (p *plain) measure(text []byte) state {
	var pen, first, last, width float32
	var before byte
	for _, c := range text {
		if c < ' ' || c > '~' || p.font.ascii[c] == nil {
			return needsLayout
		}
		g := p.font.ascii[c]
		if g.kerning != nil && before != 0 {
			pen += g.kerning[before]
		}
		if pen > last {
			last = pen
		} else if pen < first {
			first = pen
		}
		if c != ' ' {
			width = pen + g.advance
		}
		pen, before = pen+g.advance+p.spacing, c
	}
	p.first, p.last, p.width = first, last, max(width, 0)
	if p.limit > 0 && p.width*p.scale > p.limit {
		return needsLayout
	}
	return measured
}

func (p *plain) metrics(s *label.Style) Metrics {
	return Metrics{Width: p.width * p.scale, Height: p.height, Lines: 1, LineHeight: p.height, Baseline: s.Drop + s.Leading + p.font.base*p.scale}
}

func (p *plain) origin(l *label.Label) mgl32.Vec2 { return l.Origin(p.width*p.scale, p.height) }

func (p *plain) box(l *label.Label) geom.Rect {
	origin := p.origin(l)
	return geom.R(origin[0], origin[1], p.width*p.scale, p.height)
}

func (p *plain) drawnBounds(l *label.Label) geom.Rect {
	const snapping = 0.5
	box, ink := p.box(l), p.font.reach
	ink.X += p.first - snapping
	ink.W += p.last - p.first + 2*snapping
	ink = scaled(ink, p.scale)
	return box.Union(geom.R(box.X+ink.X, box.Y+p.baseline+ink.Y, ink.W, ink.H))
}

func (p *plain) pack(l *label.Label, out *pipes.Output) {
	origin, scale := p.origin(l), p.scale
	origin[1] += p.baseline
	var pen float32
	var before byte
	for _, c := range l.Content() {
		g := p.font.ascii[c]
		if g.kerning != nil && before != 0 {
			pen += g.kerning[before]
		}
		if g.texture != nil && c != ' ' {
			x := snap(pen+g.left) - g.left + g.ink.X
			out.Quad(g.paint(), geom.R(origin[0]+x*scale, origin[1]+g.ink.Y*scale, g.ink.W*scale, g.ink.H*scale), batcher.Color(p.fill))
		}
		pen, before = pen+g.advance+p.spacing, c
	}
}
