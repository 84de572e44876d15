package vector

import (
	"fmt"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// scratch is a drawing's working memory. Readers use it under the drawing's lock.
type scratch struct {
	builder builder
	outline tessellate.Outline
	rare    *rareScratch
}

// rareScratch is made for the first paint that is more than plain, separate shapes.
type rareScratch struct {
	region tessellate.Region
	dasher tessellate.Dasher
	other  tessellate.Outline
	bands  tessellate.Mesh
	covers tessellate.Mesh
	crowd  []member
}

// builder tessellates paints into a mesh.
type builder struct {
	*Drawing
	out    *geometry
	mesh   *tessellate.Mesh
	detail float64
	exact  bool

	divided *shape // the scratch outline is this shape's, in the drawing's space
}

// divide returns a shape's outline, valid until the next call. A stroke reuses that of its fill.
func (b *builder) divide(p *paint, s *shape) *tessellate.Outline {
	if s != b.divided || p.hasSpace {
		b.outline(&b.scratch.outline, p, s, b.detail)
	}
	b.divided = s
	if p.hasSpace {
		b.divided = nil
	}
	return &b.scratch.outline
}

func (b *builder) rare() *rareScratch {
	if b.scratch.rare == nil {
		b.scratch.rare = new(rareScratch)
	}
	return b.scratch.rare
}

func (b *builder) addPart(p *paint) {
	g := b.out
	g.mesh.Rebase()
	start, uvs := g.mesh.End(), len(g.uvs)
	b.addPaint(p)
	if p.trim != 0 {
		b.trim(b, p, start)
	}
	if len(g.mesh.Indices) == start.Indices {
		return
	}
	part := Part{
		Positions: g.mesh.Positions[start.Positions:], Indices: g.mesh.Indices[start.Indices:],
		Color: p.brush.Color, Texture: p.brush.Texture, Repeat: p.brush.Repeat,
	}
	if part.Texture != nil {
		if !p.brush.Local {
			b.addUVs(start, p.brush.ToUV)
		}
		part.UVs = g.uvs[uvs:]
	}
	g.parts = append(g.parts, part)
}

// addPaint adds a paint's triangles, and their texture coordinates if each shape has its own.
func (b *builder) addPaint(p *paint) {
	start := b.mesh.End()
	p.build(b, p)
	if p.hasSpace {
		laid := tessellate.Outline{Points: b.mesh.Positions[start.Positions:]}
		laid.Transform(p.space)
	}
}

func (b *builder) fillAll(p *paint) {
	if p.rule == EachShape {
		for i := p.shapes.from; i < p.shapes.to; i++ {
			b.fill(p, span{i, i + 1})
		}
	} else if p.shapes.len() > 0 {
		b.fill(p, p.shapes)
	}
}

// fill fills shapes as one area.
func (b *builder) fill(p *paint, shapes span) {
	start := b.mesh.End()
	if shapes.len() > 1 || !b.fillSimple(p, &b.shapes[shapes.from]) {
		box := b.addBody(p, shapes)
		b.addHoles(p, box)
		rule := tessellate.NonZero
		if p.rule == EvenOdd {
			rule = tessellate.EvenOdd
		}
		if !b.rare().region.Fill(b.mesh, rule, &b.out.budget) {
			b.tooTangled("a filled outline", "is left out")
		}
	}
	b.mapShapes(p, shapes, start)
}

// fillSimple fills a shape with a fan, if it has no holes and a fan will do.
func (b *builder) fillSimple(p *paint, s *shape) bool {
	for _, hole := range within(b.holes, p.holes) {
		if b.shapes[hole].box.Overlaps(s.box) {
			return false
		}
	}
	points := b.divide(p, s).Points
	switch {
	case s.kind == kindStar && !p.hasSpace:
		b.mesh.FillAround(s.hub, points)
	case s.kind == kindRounded || tessellate.Convex(points):
		b.mesh.FillConvex(points)
	default:
		return false
	}
	return true
}

// addBody adds shapes to the region, and returns their box.
func (b *builder) addBody(p *paint, shapes span) (box geom.Rect) {
	r := b.rare()
	for i := shapes.from; i < shapes.to; i++ {
		s := &b.shapes[i]
		r.region.AddRing(b.outline(&r.other, p, s, b.detail).Points, tessellate.Body)
		box = box.Union(s.box)
	}
	return box
}

// addHoles adds the paint's holes that touch a box to the region.
func (b *builder) addHoles(p *paint, box geom.Rect) {
	r := b.rare()
	for _, i := range within(b.holes, p.holes) {
		hole := &b.shapes[i]
		if hole.box.Overlaps(box) {
			r.region.AddSolid(b.outline(&r.other, p, hole, b.detail).Points, tessellate.Hole, 1)
		}
	}
}

// replace swaps the triangles from start on for those of the region. If that is too tangled they stay.
func (b *builder) replace(start tessellate.Offset, rule tessellate.Rule) {
	end := b.mesh.End()
	if b.rare().region.Fill(b.mesh, rule, &b.out.budget) {
		b.mesh.Remove(start, end)
	} else {
		b.tooTangled("an outline or its stroke", "is drawn with its overlaps")
	}
}

func (b *builder) tooTangled(what, outcome string) {
	if b.out.err == nil {
		b.out.err = fmt.Errorf("graphics: %s crosses itself over the limit of %d times, or of 8 times that in a drawing, and %s", what, tessellate.MaxCrossings, outcome)
	}
}

// mapShapes stretches a Local brush across shapes, whose triangles are those from start on.
func (b *builder) mapShapes(p *paint, shapes span, start tessellate.Offset) {
	if !p.brush.perShape() {
		return
	}
	var box geom.Rect
	for i := shapes.from; i < shapes.to; i++ {
		s := &b.shapes[i]
		own := s.box
		if p.hasSpace {
			own = geom.Around(b.divide(p, s).Points...)
		}
		box = box.Union(own)
	}
	box = box.Pad(p.pen.Width, p.pen.Width)
	b.addUVs(start, p.brush.ToUV.Mul(geom.Affine{A: 1 / box.W, D: 1 / box.H, TX: -box.X / box.W, TY: -box.Y / box.H}))
}

func (b *builder) addUVs(start tessellate.Offset, toUV geom.Affine) {
	if !toUV.Finite() {
		toUV = geom.Affine{}
	}
	for _, position := range b.mesh.Positions[start.Positions:] {
		b.out.uvs = append(b.out.uvs, toUV.Apply(position))
	}
}
