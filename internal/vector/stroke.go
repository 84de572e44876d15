package vector

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// A stroke is first laid as ribbons, in time linear in its points. Only where they may overlap,
// and that could show, are they merged by a sweep.

// member is a shape or hole of a stroke.
type member struct {
	shape    int32
	box      geom.Rect // of its stroke
	crowded  bool      // the box may touch another
	from, to tessellate.Offset
}

func (b *builder) stroke(p *paint) {
	if p.pen.Width == 0 || p.shapes.len() == 0 {
		return
	}
	count := p.shapes.len() + p.holes.len()
	hidden := p.brush.Opaque() && !b.exact // overlaps cannot show
	if count > 1 && !hidden {
		b.strokeCrowd(p)
		return
	}
	b.out.overlaps = b.out.overlaps || count > 1
	for _, hole := range within(b.holes, p.holes) {
		b.strokeAlone(p, hole, hidden)
	}
	for i := p.shapes.from; i < p.shapes.to; i++ {
		b.strokeAlone(p, i, hidden)
	}
}

// strokeAlone strokes a shape with no regard to the others.
func (b *builder) strokeAlone(p *paint, shape int32, hidden bool) {
	start := b.mesh.End()
	if b.strokeShape(p, shape) {
		if hidden {
			b.out.overlaps = true
		} else {
			b.merge(start)
		}
	}
	b.mapShapes(p, span{shape, shape + 1}, start)
}

// merge makes the triangles from start on cover each point once.
func (b *builder) merge(start tessellate.Offset) {
	b.rare().region.AddTriangles(b.mesh, start, b.mesh.End(), tessellate.Body)
	b.replace(start, tessellate.NonZero)
}

// strokeCrowd strokes several shapes so that together they cover each point once.
func (b *builder) strokeCrowd(p *paint) {
	crowd := b.findCrowd(p)
	for _, m := range crowd {
		if !m.crowded {
			b.strokeAlone(p, m.shape, false)
		}
	}
	crowd = slices.DeleteFunc(crowd, func(m member) bool { return !m.crowded })
	if p.brush.perShape() {
		b.strokeInTurn(p, crowd)
		return
	}
	start := b.mesh.End()
	for _, m := range crowd {
		b.strokeShape(p, m.shape)
	}
	if len(crowd) > 0 {
		b.merge(start)
	}
}

// findCrowd lists a stroke's shapes and holes, and marks those that may touch.
func (b *builder) findCrowd(p *paint) []member {
	r := b.rare()
	crowd := r.crowd[:0]
	for _, hole := range within(b.holes, p.holes) {
		crowd = append(crowd, member{shape: hole, box: b.shapes[hole].box.Pad(p.reach, p.reach)})
	}
	for i := p.shapes.from; i < p.shapes.to; i++ {
		crowd = append(crowd, member{shape: i, box: b.shapes[i].box.Pad(p.reach, p.reach)})
	}
	r.crowd = crowd
	slices.SortFunc(crowd, func(a, b member) int { return cmp.Compare(a.box.X, b.box.X) })
	// Past this many comparisons it is cheaper to take all the rest as crowded.
	comparisons := 256 * len(crowd)
	for i := range crowd {
		m := &crowd[i]
		for j := i + 1; j < len(crowd) && crowd[j].box.X <= m.box.Right() && comparisons > 0; j++ {
			comparisons--
			if m.box.Overlaps(crowd[j].box) {
				m.crowded, crowd[j].crowded = true, true
			}
		}
		m.crowded = m.crowded || comparisons == 0
	}
	return crowd
}

// strokeInTurn is for shapes that cannot be merged, as each has its own texture coordinates. Each
// gives way to those that were drawn after it.
func (b *builder) strokeInTurn(p *paint, crowd []member) {
	slices.SortFunc(crowd, func(a, b member) int { return int(b.shape - a.shape) })
	region := &b.rare().region
	for i := range crowd {
		m := &crowd[i]
		m.from = b.mesh.End()
		b.strokeShape(p, m.shape)
		region.AddTriangles(b.mesh, m.from, b.mesh.End(), tessellate.Body)
		for _, over := range crowd[:i] {
			if over.box.Overlaps(m.box) && b.spend(4*(over.to.Positions-over.from.Positions)) {
				region.AddTriangles(b.mesh, over.from, over.to, tessellate.Hole)
			}
		}
		b.replace(m.from, tessellate.NonZero)
		m.to = b.mesh.End()
		b.mapShapes(p, span{m.shape, m.shape + 1}, m.from)
	}
}

func (b *builder) spend(cost int) bool {
	ok := b.out.budget.Spend(cost)
	if !ok {
		b.tooTangled("a path", "is drawn with its overlaps")
	}
	return ok
}

// strokeShape lays the stroke of a shape or hole, and reports whether it may overlap itself.
func (b *builder) strokeShape(p *paint, index int32) bool {
	s, hole := &b.shapes[index], index >= p.shapes.to
	o, pen := b.divide(p, s), p.pen
	plain := s.turned == 0 && !p.hasSpace && p.dashes.len() == 0 && p.holes.len() == 0
	if plain && o.Smooth && s.radii[0] == s.radii[1] && b.mesh.StrokeRounded(o.Points, s.box, s.radii[0], pen) {
		return false
	}
	if pen.Inset == 0 {
		return b.lay(b.mesh, p, o, pen)
	}
	// What is inside a hole is outside the shape.
	if tessellate.Clockwise(o.Points) == hole {
		pen.Inset = -pen.Inset
	}
	start := b.mesh.End()
	overlaps := b.lay(b.mesh, p, o, pen)
	encloses := !s.box.Empty() && (o.Closed || o.Points[0] == o.Points[len(o.Points)-1])
	if !encloses || o.Closed && !overlaps && p.holes.len() == 0 {
		return overlaps
	}
	body := span{index, index + 1}
	if hole {
		body = p.shapes
	}
	b.addBody(p, body)
	b.addHoles(p, s.box.Pad(p.pen.Width*p.stretch(), p.pen.Width*p.stretch()))
	b.addBand(p, o, start, 0.5+p.pen.Inset, tessellate.InnerBand)
	b.addBand(p, o, start, 0.5-p.pen.Inset, tessellate.OuterBand)
	b.replace(start, tessellate.Bands)
	return false
}

// addBand adds one side of an off-centre stroke, which is share of its width, to the region. The
// band lies on both sides of the outline, and the rule Bands keeps the right one, also where the
// outline crosses itself. A line with caps keeps the ribbon that was laid from start on.
func (b *builder) addBand(p *paint, o *tessellate.Outline, start tessellate.Offset, share float32, layer tessellate.Layer) {
	r := b.rare()
	switch {
	case share == 0:
	case p.dashes.len() > 0 || !o.Closed:
		r.region.AddTriangles(b.mesh, start, b.mesh.End(), layer)
	default:
		pen := p.pen
		pen.Width, pen.Inset = 2*share*pen.Width, 0
		r.bands.Reset()
		b.lay(&r.bands, p, o, pen)
		r.region.AddTriangles(&r.bands, tessellate.Offset{}, r.bands.End(), layer)
	}
}

// lay adds the ribbon of an outline or those of its dashes, and reports whether they may overlap.
func (b *builder) lay(mesh *tessellate.Mesh, p *paint, o *tessellate.Outline, pen tessellate.Pen) bool {
	detail := b.detail * float64(p.stretch())
	if p.dashes.len() == 0 {
		return mesh.Stroke(o, pen, detail)
	}
	pattern := within(b.dashes, p.dashes)
	count := (o.Length()/tessellate.Period(pattern) + 1) * float64(len(pattern)/2)
	each := 4.0 // vertices
	if pen.Cap == tessellate.CapRound {
		each += 4 * tessellate.QuarterSteps(float64(pen.Width/2), detail)
	}
	if !(count <= MaxDashes && b.out.budget.Spend(int(16*count*each))) {
		b.out.err = cmp.Or(b.out.err, fmt.Errorf("graphics: %.0f dashes are over the limit of %d in a line or of what a drawing holds, and the line is drawn solid", count, MaxDashes))
		return mesh.Stroke(o, pen, detail)
	}
	b.rare().dasher.Cut(o, pattern, p.dashOffset, func(dash *tessellate.Outline) { mesh.Stroke(dash, pen, detail) })
	straight := len(o.Points) == 2 && !o.Closed
	return !straight || pen.Cap != tessellate.CapButt
}
