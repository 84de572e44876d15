package svg

import (
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/vector"
)

func (p *painter) viewBox(e *element) (geom.Rect, bool) {
	text, given := e.attributes["viewBox"]
	if !given {
		return geom.Rect{}, false
	}
	s := scan(text)
	box := geom.R(float32(s.number()), float32(s.number()), float32(s.number()), float32(s.number()))
	if !s.done() || box.W < 0 || box.H < 0 {
		p.report(describe("viewBox", text))
		return geom.Rect{}, false
	}
	return box, true
}

// enterViewport moves s into an svg or symbol element, and reports whether that shows anything.
// A use that shows the element may set its size.
func (p *painter) enterViewport(e, use *element, s *state) bool {
	port := geom.R(0, 0, s.viewport[0], s.viewport[1])
	if e != p.root {
		size := func(name string) length {
			own := p.length(e, name, length{1, true})
			if use == nil {
				return own
			}
			return p.length(use, name, own)
		}
		x, y := p.length(e, "x", length{}), p.length(e, "y", length{})
		port = geom.R(x.of(port.W), y.of(port.H), size("width").of(port.W), size("height").of(port.H))
	}
	box, boxed := p.viewBox(e)
	if port.Empty() || boxed && box.Empty() {
		return false
	}
	clips := !s.overflows
	if e == p.root { // a picture ends at its edges, if it has any
		clips = p.sized
	}
	if clips {
		s.windows = append(slices.Clip(s.windows), vector.NewWindow(port, s.toPicture))
	}
	if !boxed {
		box = geom.R(0, 0, port.W, port.H)
	}
	s.toPicture = s.toPicture.Mul(fit(box, port, e.attributes["preserveAspectRatio"]))
	s.viewport = mgl32.Vec2{box.W, box.H}
	return true
}

// fit returns the transform from a view box to its viewport.
func fit(box, port geom.Rect, aspect string) geom.Affine {
	sx, sy := port.W/box.W, port.H/box.H
	switch {
	case strings.Contains(aspect, "none"):
	case strings.Contains(aspect, "slice"):
		sx, sy = max(sx, sy), max(sx, sy)
	default:
		sx, sy = min(sx, sy), min(sx, sy)
	}
	align := func(axis string, spare float32) float32 {
		switch {
		case strings.Contains(aspect, axis+"Min"):
			return 0
		case strings.Contains(aspect, axis+"Max"):
			return spare
		}
		return spare / 2
	}
	return geom.Affine{
		A: sx, D: sy,
		TX: port.X - sx*box.X + align("x", port.W-sx*box.W),
		TY: port.Y - sy*box.Y + align("Y", port.H-sy*box.H),
	}
}
