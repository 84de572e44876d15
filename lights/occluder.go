package lights

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lightpass"
	"github.com/warren2d/warren/scene"
)

// solid is what every kind of occluder has.
type solid struct {
	scene.Container
	depth float32
}

// Depth returns how far light gets into the occluder.
func (s *solid) Depth() float32 { return s.depth }

// SetDepth sets how far light gets into the occluder, fading as it goes. At 0 the art under it is in its shadow.
// At infinity that is all lit, and the shadow starts behind it.
func (s *solid) SetDepth(depth float32) { s.depth = depth }

func (s *solid) place(f *frame, p *lightpass.Part, outline shape) {
	if p.Color[3] > 0 {
		f.shadows.occluders = append(f.shadows.occluders, placed{Part: *p, shape: outline, depth: s.depth})
	}
}

// Occluder is a polygon or a line that casts shadows from the lights that have them on. Its alpha, with that of its
// ancestors below the Lit, is how much it blocks. At first its depth is infinite. A light inside a polygon lights only that.
type Occluder struct {
	solid
	points []mgl32.Vec2
	open   bool
	edges  []edge
	bounds box
}

// NewOccluder returns a polygon, which may be concave and may be wound either way, but must not cross itself.
func NewOccluder(points ...mgl32.Vec2) *Occluder { return newOccluder(points, false) }

// NewRectOccluder returns a rectangle.
func NewRectOccluder(r geom.Rect) *Occluder {
	corners := cornersOf(r)
	return NewOccluder(corners[:]...)
}

// NewLineOccluder returns a line through the points, which has no inside and blocks light from both sides.
func NewLineOccluder(points ...mgl32.Vec2) *Occluder { return newOccluder(points, true) }

func newOccluder(points []mgl32.Vec2, open bool) *Occluder {
	o := &Occluder{open: open}
	o.depth = float32(math.Inf(1))
	o.SetPoints(points...)
	lightpass.InitPart(o)
	return o
}

func cornersOf(r geom.Rect) [4]mgl32.Vec2 {
	return [...]mgl32.Vec2{{r.X, r.Y}, {r.Right(), r.Y}, {r.Right(), r.Bottom()}, {r.X, r.Bottom()}}
}

// Points returns a copy of the points.
func (o *Occluder) Points() []mgl32.Vec2 { return slices.Clone(o.points) }

// SetPoints replaces the points with a copy of these. With one that is not finite, the occluder casts no shadow.
func (o *Occluder) SetPoints(points ...mgl32.Vec2) {
	o.points = append(o.points[:0], points...)
	o.edges = appendOutline(o.edges[:0], points, o.open)
	o.bounds = nowhere
	for _, p := range points {
		o.bounds = o.bounds.union(boxAt(p))
	}
}

// appendOutline appends the edges of a polygon, turned so that it lies to their right, or those of a line in both directions.
func appendOutline(edges []edge, points []mgl32.Vec2, open bool) []edge {
	first, area := len(edges), float64(0)
	for i, to := range points {
		from := points[(i+len(points)-1)%len(points)]
		if from == to || open && i == 0 {
			continue
		}
		edges = append(edges, edge{from[0], from[1], to[0], to[1]})
		if open {
			edges = append(edges, edge{to[0], to[1], from[0], from[1]})
		}
		area += float64(from[0]-to[0]) * (float64(from[1]) + float64(to[1]))
	}
	for i := first; area < 0 && i < len(edges); i++ {
		e := edges[i]
		edges[i] = edge{e[2], e[3], e[0], e[1]}
	}
	return edges
}

func (o *Occluder) addTo(f *frame, p *lightpass.Part) { o.place(f, p, o) }

func (o *Occluder) addEdges(f *frame, at *placed) error {
	m := at.Transform(mgl32.Vec2{})
	bounds := o.bounds.under(&m)
	if !bounds.overlaps(&f.shadows.within) {
		return nil
	}
	if !o.open {
		at.bounds = bounds
	}
	f.shadows.addOutline(at, o.edges, &m)
	return nil
}

func (o *Occluder) contains(p mgl32.Vec2) bool { return winding(o.edges, p) > 0 }

// winding counts the outlines that hold a point.
func winding(edges []edge, p mgl32.Vec2) (count int) {
	for _, e := range edges {
		if e[1] <= p[1] == (e[3] <= p[1]) || e[0]+(p[1]-e[1])/(e[3]-e[1])*(e[2]-e[0]) <= p[0] {
			continue
		}
		if e[3] > e[1] {
			count++
		} else {
			count--
		}
	}
	return count
}
