// Package vector holds what a graphics.Context records, and turns it into triangles for the pipe.
// Package graphics documents the drawing methods for users.
package vector

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/watch"
)

// Drawing is paths and how they are painted. The zero Drawing is empty. Any number of goroutines
// may read one at once, as long as none draws into it.
type Drawing struct {
	record
	watchers watch.List

	mu         sync.Mutex // guards what readers change
	geometries []*geometry
	scratch    scratch
	resets     uint64
}

// record is all that the drawing methods write. Points are in the drawing's own space: the
// transform has been applied to them.
type record struct {
	points []mgl32.Vec2
	curves []tessellate.Curve
	shapes []shape
	paints []paint
	holes  []int32 // indices of shapes
	dashes []float32
	turned []turnedBox
	trims  []Trim
	trim   func(*builder, *paint, tessellate.Offset) // applies one; set with them, as a paint's build is

	cursor      cursor
	transforms  []geom.Affine // the last is in force
	bounds      geom.Rect
	curvePoints float64 // about how many vertices curves give at a detail of 1
	err         error
}

// span is a range of indices.
type span struct{ from, to int32 }

func (s span) len() int { return int(s.to - s.from) }

func spanFrom[T any](start int32, list []T) span { return span{start, int32(len(list))} }

func within[T any](list []T, s span) []T { return list[s.from:s.to] }

// paint is one call of Fill or Stroke.
type paint struct {
	// build tessellates it. Fill and Stroke each name their own, so a game links only what it draws with.
	build func(*builder, *paint)

	shapes, holes span
	brush         Brush
	rule          Rule
	stroke        bool
	pen           tessellate.Pen
	dashes        span
	dashOffset    float32
	hasSpace      bool        // the paint is tessellated in a space of its own
	space         geom.Affine // from there: the transform without its translation
	reach         float32     // how far a stroke can lie from its path
	trim          int32       // 1 more than an index of trims, or 0
}

// Rule says how the shapes of a path make up a fill.
type Rule uint8

// The rules.
const (
	EachShape Rule = iota
	NonZero
	EvenOdd
)

// Clear removes the drawing, the path and the transforms.
func (d *Drawing) Clear() {
	clear(d.paints) // lets go of their textures
	d.record = record{
		points: d.points[:0], curves: d.curves[:0], shapes: d.shapes[:0], paints: d.paints[:0],
		holes: d.holes[:0], dashes: d.dashes[:0], turned: d.turned[:0], transforms: d.transforms[:0],
	}
	d.resetGeometries()
	d.watchers.Notify()
}

// Take replaces the drawing with another, which must not be used again.
func (d *Drawing) Take(other *Drawing) {
	d.Clear()
	d.record, d.geometries = other.record, other.geometries
}

// Fill paints the inside of the path, and ends it.
func (d *Drawing) Fill(brush *Brush, rule Rule) {
	p := d.addPaint(brush, false)
	p.build, p.rule = (*builder).fillAll, rule
	d.endPaint(p)
}

// Stroke paints a line along the path, and ends it. The pen's Inset is towards the inside of each
// shape. The dashes are copied.
func (d *Drawing) Stroke(brush *Brush, pen tessellate.Pen, dashes []float32, dashOffset float32) {
	p := d.addPaint(brush, true)
	p.build = (*builder).stroke
	if pen.Width > 0 && inRange(pen.Width*p.stretch()) && inRange(pen.Inset) {
		p.pen = pen
		p.pen.Inset = mgl32.Clamp(pen.Inset, -0.5, 0.5)
	} else if pen.Width != 0 {
		d.fail(fmt.Errorf("graphics: a stroke has width %v and alignment %v", pen.Width, pen.Inset))
	}
	if len(dashes) > 0 {
		d.setDashes(p, dashes, dashOffset)
	}
	d.endPaint(p)
}

func (d *Drawing) setDashes(p *paint, dashes []float32, offset float32) {
	least, most := slices.Min(dashes), slices.Max(dashes)
	switch {
	case !(least >= 0 && inRange(most) && inRange(offset)):
		d.fail(fmt.Errorf("graphics: a stroke has dashes from %v to %v long and offset %v, and is drawn solid", least, most, offset))
	case most > 0:
		start := int32(len(d.dashes))
		for range 1 + len(dashes)%2 {
			d.dashes = append(d.dashes, dashes...)
		}
		p.dashes, p.dashOffset = spanFrom(start, d.dashes), offset
	}
}

func (d *Drawing) addPaint(brush *Brush, stroke bool) *paint {
	var shapes span
	n := len(d.paints)
	if n > 0 && !d.cursor.fresh && d.paints[n-1].stroke != stroke {
		shapes = d.paints[n-1].shapes
	} else {
		shapes = d.endPath()
	}
	d.cursor.fresh = false
	d.paints = append(d.paints, paint{})
	p := &d.paints[n]
	p.shapes, p.holes = shapes, spanFrom(int32(len(d.holes)), d.holes)
	p.brush, p.stroke = *brush, stroke
	if len(d.transforms) > 0 {
		p.place(d.transform())
	}
	return p
}

// place puts the pen and the brush under a transform.
func (p *paint) place(m geom.Affine) {
	inverse := m.Invert()
	if !inverse.Finite() { // the pen has no area
		p.shapes.to = p.shapes.from
		return
	}
	if !p.brush.Local {
		p.brush.ToUV = p.brush.ToUV.Mul(inverse)
	}
	m.TX, m.TY = 0, 0
	if m != geom.Identity() && (p.stroke || p.brush.perShape()) {
		p.hasSpace, p.space = true, m
	}
}

// stretch returns the most that the paint's transform lengthens anything.
func (p *paint) stretch() float32 {
	if p.hasSpace {
		return stretch(p.space)
	}
	return 1
}

func stretch(m geom.Affine) float32 {
	a, b, c, d := float64(m.A), float64(m.B), float64(m.C), float64(m.D)
	return float32((math.Hypot(a+d, b-c) + math.Hypot(a-d, b+c)) / 2)
}

func (d *Drawing) endPaint(p *paint) {
	d.measure(p, p.shapes)
	d.watchers.Notify()
}

// Cut makes the path a hole in the last fill or stroke, or in both if they share a path.
func (d *Drawing) Cut() {
	path, last := d.endPath(), len(d.paints)-1
	if last < 0 {
		return
	}
	for i := path.from; i < path.to; i++ {
		d.holes = append(d.holes, i)
	}
	first := last
	if last > 0 && d.paints[last-1].shapes == d.paints[last].shapes {
		first--
	}
	for i := first; i <= last; i++ {
		p := &d.paints[i]
		p.holes.to = int32(len(d.holes))
		if p.stroke {
			d.measure(p, path)
		}
	}
	for _, g := range d.geometries {
		if first < g.painted {
			d.resetGeometries()
			break
		}
	}
	d.watchers.Notify()
}

// Bounds returns a box that holds the drawing. It needs no tessellation.
func (d *Drawing) Bounds() geom.Rect {
	d.watchers.Observe()
	return d.bounds
}

// AsRect returns the drawing's rectangle and colour, if it is nothing but one with a plain fill.
func (d *Drawing) AsRect() (geom.Rect, color.NRGBA, bool) {
	d.watchers.Observe()
	if len(d.paints) == 1 {
		p := &d.paints[0]
		if !p.stroke && p.brush.Texture == nil && p.holes.len() == 0 && p.shapes.len() == 1 && p.trim == 0 {
			s := &d.shapes[p.shapes.from]
			if s.kind == kindRounded && s.radii == (mgl32.Vec2{}) && s.turned == 0 {
				return s.box, p.brush.Color, true
			}
		}
	}
	return geom.Rect{}, color.NRGBA{}, false
}

// Watchers returns the list of those who hear when the drawing changes.
func (d *Drawing) Watchers() *watch.List { return &d.watchers }

func (d *Drawing) fail(err error) { d.err = cmp.Or(d.err, err) }
