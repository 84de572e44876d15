package vector

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
)

// Trim takes parts away from a paint whose brush is not Local. SVG's viewports and group opacity
// are made of it, so they need no mask and no texture.
type Trim struct {
	Windows []Window // only what is inside all of them is kept
	Under   []int    // the numbers of later paints, whose area is left out
}

// Window is a parallelogram, by its corners in order.
type Window [4]mgl32.Vec2

// NewWindow returns a rectangle under a transform.
func NewWindow(r geom.Rect, m geom.Affine) Window {
	return Window{
		m.Apply(mgl32.Vec2{r.X, r.Y}), m.Apply(mgl32.Vec2{r.Right(), r.Y}),
		m.Apply(mgl32.Vec2{r.Right(), r.Bottom()}), m.Apply(mgl32.Vec2{r.X, r.Bottom()}),
	}
}

// holds reports whether all the points are inside the window, to within rounding.
func (w *Window) holds(points []mgl32.Vec2) bool {
	const slack = 1e-5
	u, v := w[1].Sub(w[0]), w[3].Sub(w[0])
	toUnit := geom.Affine{A: u[0], B: u[1], C: v[0], D: v[1], TX: w[0][0], TY: w[0][1]}.Invert()
	square := geom.R(0, 0, 1, 1).Pad(slack, slack)
	for _, p := range points {
		if !square.Contains(toUnit.Apply(p)) {
			return false
		}
	}
	return true
}

// Paints returns the number of fills and strokes.
func (d *Drawing) Paints() int { return len(d.paints) }

// PaintBounds returns a box that holds a paint.
func (d *Drawing) PaintBounds(index int) geom.Rect {
	p := &d.paints[index]
	var box geom.Rect
	for i := p.shapes.from; i < p.shapes.to; i++ {
		box = extend(box, i > p.shapes.from, d.shapes[i].box)
	}
	return box.Pad(p.reach, p.reach)
}

// SetTrims gives each paint a trim, in order. The drawing must not have been read yet.
func (d *Drawing) SetTrims(trims []Trim) {
	d.trims, d.trim, d.bounds = trims, (*builder).applyTrim, geom.Rect{}
	for i, trim := range trims {
		box := d.PaintBounds(i)
		for _, w := range trim.Windows {
			corners := NewWindow(box, geom.Identity())
			if !w.holds(corners[:]) {
				d.paints[i].trim = int32(i + 1)
				box = box.Intersect(geom.Around(w[:]...))
			}
		}
		if len(trim.Under) > 0 {
			d.paints[i].trim = int32(i + 1)
		}
		if !box.Empty() {
			d.bounds = d.bounds.Union(box)
		}
	}
}

// applyTrim applies a paint's Trim to its triangles, which are those from start on.
func (b *builder) applyTrim(p *paint, start tessellate.Offset) {
	trim, r := &b.trims[p.trim-1], b.rare()
	positions := b.mesh.Positions[start.Positions:]
	if len(positions) == 0 {
		return
	}
	// The paints above go first, as tessellating them may use the region.
	r.covers.Reset()
	above := *b
	above.mesh, b.divided = &r.covers, nil
	for _, i := range trim.Under {
		if !b.spend(1) {
			break
		}
		before := len(r.covers.Positions)
		above.addPaint(&b.paints[i])
		b.spend(4 * (len(r.covers.Positions) - before))
	}
	trimmed := len(r.covers.Indices) > 0
	r.region.AddTriangles(&r.covers, tessellate.Offset{}, r.covers.End(), tessellate.Hole)
	for i := range trim.Windows {
		w := &trim.Windows[i]
		if w.holds(positions) {
			continue
		}
		// What is outside the window is a hole: a box around everything, less the window.
		box := geom.Around(positions...).Union(geom.Around(w[:]...))
		around := NewWindow(box.Pad(box.W, box.H), geom.Identity())
		r.region.AddSolid(around[:], tessellate.Hole, 1)
		r.region.AddSolid(w[:], tessellate.Hole, -1)
		trimmed = true
	}
	if trimmed {
		r.region.AddTriangles(b.mesh, start, b.mesh.End(), tessellate.Body)
		b.replace(start, tessellate.NonZero)
	}
}
