package svg

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/tessellate"
	"github.com/warren2d/warren/internal/vector"
)

var shapes = setOf("path rect circle ellipse line polyline polygon")

// shape fills and strokes a shape element.
func (p *painter) shape(e *element, s *state) {
	if s.invisible {
		return
	}
	if s.markers != [3]bool{} && e.name != "rect" && e.name != "circle" && e.name != "ellipse" {
		p.report("marker")
	}
	steps := [2]func(*element, *state){p.fill, p.stroke}
	if s.strokeFirst {
		steps[0], steps[1] = steps[1], steps[0]
	}
	p.out.PushTransform(s.toPicture)
	p.laid = false
	steps[0](e, s)
	steps[1](e, s)
	p.out.PopTransform()
}

// lay makes a shape the path, unless its fill or stroke has just done so.
func (p *painter) lay(e *element, s *state) {
	if !p.laid {
		p.addShape(p.out, e, s)
		p.laid = true
	}
}

func (p *painter) fill(e *element, s *state) {
	brush, visible := p.brush(e, s, s.fill, s.fillOpacity)
	if visible && e.name != "line" {
		p.lay(e, s)
		p.note(&brush, s)
		p.out.Fill(&brush, s.rule)
	}
}

func (p *painter) stroke(e *element, s *state) {
	diagonal := s.diagonal()
	pen := tessellate.Pen{Width: s.width.of(diagonal), Join: s.join, Cap: s.cap, MiterLimit: s.miterLimit}
	brush, visible := p.brush(e, s, s.stroke, s.strokeOpacity)
	if !visible || pen.Width == 0 {
		return
	}
	if len(s.dashes) > MaxStops || !p.sheet.spend(4*len(s.dashes)) {
		p.FailAt(e.offset, "dash patterns are over the limit of %d lengths in one, or of %d in all", MaxStops, MaxStyleMatches/4)
		return
	}
	var dashes []float32
	for _, dash := range s.dashes {
		dashes = append(dashes, dash.of(diagonal))
	}
	if len(dashes) > 0 && e.attributes["pathLength"] != "" {
		p.report("pathLength")
	}
	p.lay(e, s)
	p.note(&brush, s)
	if s.fixedStroke { // the pen is in the picture's space, and the brush stays in the shape's
		brush.ToUV = brush.ToUV.Mul(s.toPicture.Invert())
		p.out.PopTransform()
		defer p.out.PushTransform(s.toPicture)
	}
	p.out.Stroke(&brush, pen, dashes, s.dashOffset.of(diagonal))
}

// box returns the bounds of a shape in its own space.
func (p *painter) box(e *element, s *state) geom.Rect {
	p.ruler.Clear()
	p.addShape(&p.ruler, e, s)
	p.ruler.Fill(&vector.Brush{}, vector.NonZero)
	return p.ruler.Bounds()
}

func (p *painter) addShape(out *vector.Drawing, e *element, s *state) {
	x := func(name string) float32 { return p.length(e, name, length{}).of(s.viewport[0]) }
	y := func(name string) float32 { return p.length(e, name, length{}).of(s.viewport[1]) }
	out.MoveTo(mgl32.Vec2{}) // so that an empty shape does not stand for the one before it
	switch e.name {
	case "path":
		if e.attributes["d"] != "none" && !addPath(out, e.attributes["d"]) {
			p.report(describe("d", e.attributes["d"]))
		}
	case "rect":
		box := geom.R(x("x"), y("y"), x("width"), y("height"))
		rx, ry := p.radii(e, s)
		addRounded(out, box, min(rx, box.W/2), min(ry, box.H/2), len(s.dashes) > 0, 0)
	case "circle", "ellipse":
		rx, ry := p.radii(e, s)
		addRounded(out, geom.R(x("cx")-rx, y("cy")-ry, 2*rx, 2*ry), rx, ry, len(s.dashes) > 0, 1)
	case "line":
		out.MoveTo(mgl32.Vec2{x("x1"), y("y1")})
		out.LineTo(mgl32.Vec2{x("x2"), y("y2")})
	default:
		p.addPoints(out, e)
	}
}

// radii returns a circle's radius twice, or rx and ry, each of which stands in for the other.
func (p *painter) radii(e *element, s *state) (rx, ry float32) {
	if e.name == "circle" {
		r := p.length(e, "r", length{}).of(s.diagonal())
		return r, r
	}
	auto := length{value: -1}
	rx, ry = p.length(e, "rx", auto).of(s.viewport[0]), p.length(e, "ry", auto).of(s.viewport[1])
	if rx < 0 {
		rx = ry
	}
	if ry < 0 {
		ry = rx
	}
	return max(rx, 0), max(ry, 0)
}

// addRounded adds a box with elliptical corners. Dashes must start where SVG says: at the corner
// given, counted clockwise from the top right, or for corner 0 at the side before it.
func addRounded(out *vector.Drawing, box geom.Rect, rx, ry float32, dashed bool, corner int) {
	if rx == 0 || ry == 0 {
		rx, ry = 0, 0
	}
	if box.Empty() {
		return
	}
	if !dashed {
		out.Rounded(mgl32.Vec2{}, box, rx, ry)
		return
	}
	left, right, top, bottom := box.X+rx, box.Right()-rx, box.Y+ry, box.Bottom()-ry
	centers := [4]mgl32.Vec2{{right, top}, {right, bottom}, {left, bottom}, {left, top}}
	spokes := [4]mgl32.Vec2{{0, -ry}, {rx, 0}, {0, ry}, {-rx, 0}}
	out.MoveTo(centers[(corner+3)%4].Add(spokes[corner]))
	for i := corner; i < corner+4; i++ {
		center, spoke, ahead := centers[i%4], spokes[i%4], spokes[(i+1)%4]
		out.LineTo(center.Add(spoke))
		if rx > 0 {
			out.EllipseTo(spoke, ahead, math.Pi/2, center.Add(ahead))
		}
	}
	out.ClosePath()
}

func (p *painter) addPoints(out *vector.Drawing, e *element) {
	var points []mgl32.Vec2
	s := scan(e.attributes["points"])
	for s.more() {
		next := point{s.number(), s.number()}
		if s.failed {
			p.report(describe("points", e.attributes["points"]))
			break
		}
		points = append(points, next.vec())
	}
	if len(points) > 1 {
		out.Poly(points, e.name == "polygon")
	}
}
