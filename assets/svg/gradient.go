package svg

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/internal/vector"
)

// maxRings is how often a radial gradient can repeat within its texture.
const maxRings = 16

// gradient is a gradient element, with what it takes from those that its href names.
type gradient struct {
	radial, userSpace bool
	spread            string
	transform         geom.Affine
	lengths           map[string]length
	stops             []vector.Stop
	resolving         bool
}

func isGradient(e *element) bool {
	return e != nil && (e.name == "linearGradient" || e.name == "radialGradient")
}

func (p *painter) gradient(e *element, depth int) *gradient {
	g := p.gradients[e]
	if g != nil && g.resolving || depth > MaxDepth {
		p.FailAt(e.offset, "gradients refer to each other in a circle, or over the limit of %d deep", MaxDepth)
		return new(gradient)
	}
	if g != nil {
		return g
	}
	g = &gradient{transform: geom.Identity(), lengths: map[string]length{}, resolving: true}
	p.gradients[e] = g
	template := p.target(e.attributes["href"])
	if isGradient(template) {
		base := p.gradient(template, depth+1)
		g.userSpace, g.spread, g.transform, g.stops = base.userSpace, base.spread, base.transform, base.stops
		maps.Copy(g.lengths, base.lengths)
	}
	g.radial, g.resolving = e.name == "radialGradient", false
	for name, text := range e.attributes {
		p.setGradient(g, name, text)
	}
	stops := p.stops(e)
	if len(stops) > 0 {
		g.stops = stops
	}
	return g
}

func (p *painter) setGradient(g *gradient, name, text string) {
	ok := true
	switch name {
	case "gradientUnits":
		g.userSpace = text == "userSpaceOnUse"
	case "spreadMethod":
		g.spread = text
	case "gradientTransform":
		g.transform, ok = parseTransform(text)
	case "x1", "y1", "x2", "y2", "cx", "cy", "r", "fx", "fy", "fr":
		var l length
		l, ok = parseLength(text)
		if ok {
			g.lengths[name] = l
		}
	}
	if !ok {
		p.report(describe(name, text))
	}
}

// styleInPlace returns the style that an element has where it stands in the file.
func (p *painter) styleInPlace(e *element) style {
	if e == nil {
		return p.initial
	}
	p.sheet.spend(1)
	parent := p.styleInPlace(e.parent)
	return p.styleOf(e, &parent)
}

func (p *painter) stops(e *element) (stops []vector.Stop) {
	parent, least := p.styleInPlace(e), float32(0)
	for _, child := range e.children {
		if child.name != "stop" {
			continue
		}
		if len(stops) == MaxStops {
			p.FailAt(child.offset, "a gradient has over the limit of %d stops", MaxStops)
			break
		}
		s := p.styleOf(child, &parent)
		for _, name := range s.unsupported {
			p.report(name)
		}
		offset, ok := parseShare(cmp.Or(child.attributes["offset"], "0"))
		if ok {
			least = max(least, offset)
		} else {
			p.report(describe("offset", child.attributes["offset"]))
		}
		stops = append(stops, vector.Stop{Offset: least, Color: faded(s.colorOf(s.stopColor), s.stopOpacity)})
	}
	return stops
}

// brush returns what a shape is painted with, and whether that shows.
func (p *painter) brush(e *element, s *state, paint paint, opacity float32) (vector.Brush, bool) {
	brush := vector.Brush{Color: s.colorOf(paint)}
	server := p.target(paint.server)
	switch {
	case isGradient(server):
		brush = p.gradientBrush(p.gradient(server, 1), e, s)
	case server != nil:
		p.report(clip(server.name))
	case paint.server != "" && !paint.visible:
		p.report(describe("url", paint.server))
	}
	brush.Color = faded(brush.Color, opacity)
	return brush, brush.Color.A > 0
}

func (p *painter) gradientBrush(g *gradient, e *element, s *state) vector.Brush {
	if len(g.stops) == 0 || p.Err() != nil {
		return vector.Brush{}
	}
	box, toShape, whole := p.box(e, s), g.transform, s.viewport
	if !g.userSpace {
		toShape, whole = geom.Affine{A: box.W, D: box.H, TX: box.X, TY: box.Y}.Mul(toShape), mgl32.Vec2{1, 1}
	}
	fromShape := toShape.Invert()
	if !fromShape.Finite() {
		return vector.Brush{}
	}
	var brush vector.Brush
	switch {
	case len(g.stops) == 1:
	case g.radial:
		reach := s.width.of(s.diagonal())
		brush = p.radial(g, whole, fromShape.ApplyRect(box.Pad(reach, reach)))
	default:
		brush = linear(g, whole)
	}
	if brush.Texture == nil { // a gradient with no extent is its last colour
		return vector.Brush{Color: g.stops[len(g.stops)-1].Color}
	}
	if g.radial {
		p.radials[brush.Texture] = true
	}
	if len(p.radials) > MaxRadialGradients {
		p.FailAt(e.offset, "the file draws over the limit of %d different radial gradients", MaxRadialGradients)
	}
	if !p.sheet.spend(len(g.stops)) {
		p.FailAt(e.offset, "shapes are painted with over the limit of %d gradient stops in all", MaxStyleMatches)
	}
	brush.ToUV = brush.ToUV.Mul(fromShape)
	return brush
}

// length returns an attribute, in a space of the size whole.
func (g *gradient) length(name string, whole, otherwise float32) float32 {
	l, given := g.lengths[name]
	if !given {
		return otherwise
	}
	return l.of(whole)
}

func linear(g *gradient, whole mgl32.Vec2) vector.Brush {
	w, h := whole.Elem()
	start := mgl32.Vec2{g.length("x1", w, 0), g.length("y1", h, 0)}
	end := mgl32.Vec2{g.length("x2", w, w), g.length("y2", h, 0)}
	switch {
	case start == end:
		return vector.Brush{}
	case g.spread == "reflect":
		return vector.Linear(start, end.Add(end.Sub(start)), g.repeated(2), true)
	}
	return vector.Linear(start, end, g.stops, g.spread == "repeat")
}

// radial returns a brush that spreads over an area of the gradient's space.
func (p *painter) radial(g *gradient, whole mgl32.Vec2, area geom.Rect) vector.Brush {
	w, h := whole.Elem()
	diagonal := whole.Len() / math.Sqrt2
	center := mgl32.Vec2{g.length("cx", w, w/2), g.length("cy", h, h/2)}
	focus := mgl32.Vec2{g.length("fx", w, center[0]), g.length("fy", h, center[1])}
	radius, focusRadius := g.length("r", diagonal, diagonal/2), max(0, g.length("fr", diagonal, 0))
	if !(radius > 0) {
		return vector.Brush{}
	}
	// The texture ends at the outer circle, so the inner one must lie within it.
	drift, most := center.Sub(focus), 0.999*(radius-focusRadius)
	if !(drift.Len() <= most) {
		if !(drift.Len() <= 1.01*most) {
			p.report("radialGradient with its focus outside")
		}
		focusRadius = min(focusRadius, 0.99*radius)
		drift = drift.Mul(min(1, 0.999*(radius-focusRadius)/drift.Len()))
		focus = center.Sub(drift)
	}
	rings := 1
	if g.spread == "repeat" || g.spread == "reflect" {
		far := mgl32.Vec2{max(focus[0]-area.X, area.Right()-focus[0]), max(focus[1]-area.Y, area.Bottom()-focus[1])}
		needed := far.Len() / (radius - focusRadius - drift.Len())
		rings = maxRings
		if needed < maxRings {
			rings = int(needed) + 1
		} else {
			p.report("spreadMethod with many rings")
		}
	}
	n := float32(rings)
	return vector.Radial(focus, focusRadius, focus.Add(drift.Mul(n)), focusRadius+n*(radius-focusRadius), g.repeated(rings))
}

// repeated returns the stops spread count times over the offsets from 0 to 1.
func (g *gradient) repeated(count int) (stops []vector.Stop) {
	once := slices.Concat([]vector.Stop{{Color: g.stops[0].Color}}, g.stops, []vector.Stop{{Offset: 1, Color: g.stops[len(g.stops)-1].Color}})
	for turn := range count {
		for i, stop := range once {
			if g.spread == "reflect" && turn%2 == 1 {
				stop = once[len(once)-1-i]
				stop.Offset = 1 - stop.Offset
			}
			stops = append(stops, vector.Stop{Offset: (float32(turn) + stop.Offset) / float32(count), Color: stop.Color})
		}
	}
	return stops
}
