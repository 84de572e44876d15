package tessellate

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
)

// Outline is a line of straight sides, which may stand for curves.
type Outline struct {
	Points []mgl32.Vec2
	Marks  []Mark // one for each point, or none
	Smooth bool   // without Marks: all points lie inside curves, or else all are corners
	Closed bool
}

// Mark is what a stroke needs to know of the curves at a point.
type Mark struct {
	In, Out mgl32.Vec2 // the tangents of a curve that ends here and of one that starts here, or zero
	Smooth  bool       // the point lies inside a curve, and so has no join
}

// Reset empties the outline and keeps its memory.
func (o *Outline) Reset() { *o = Outline{Points: o.Points[:0], Marks: o.Marks[:0]} }

func (o *Outline) add(p mgl32.Vec2, mark Mark) {
	o.Points = append(o.Points, p)
	o.Marks = append(o.Marks, mark)
}

func (o *Outline) mark(i int) Mark {
	if i < len(o.Marks) {
		return o.Marks[i]
	}
	return Mark{Smooth: o.Smooth}
}

// Transform moves the outline.
func (o *Outline) Transform(m geom.Affine) {
	for i, p := range o.Points {
		o.Points[i] = m.Apply(p)
	}
	m.TX, m.TY = 0, 0
	for i := range o.Marks {
		mark := &o.Marks[i]
		mark.In, mark.Out = m.Apply(mark.In), m.Apply(mark.Out)
	}
}

// Flatten replaces the outline with a line through points, some of whose sides are curves.
// Those are in order, and their End is an index of points.
func (o *Outline) Flatten(points []mgl32.Vec2, curves []Curve, detail float64) {
	o.Reset()
	if len(curves) == 0 {
		o.Points = append(o.Points, points...)
		return
	}
	for i, p := range points {
		if len(curves) == 0 || int(curves[0].End) != i {
			o.add(p, Mark{})
			continue
		}
		from, to := widen(points[i-1]), widen(p)
		start, end := curves[0].tangents(from, to)
		o.Marks[len(o.Marks)-1].Out = start.narrow()
		curves[0].divide(o, from, to, detail)
		o.add(p, Mark{In: end.narrow()})
		curves = curves[1:]
	}
}
