package lights

import (
	"cmp"
	"fmt"
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/warren2d/warren/geom"
	"github.com/warren2d/warren/lightpass"
)

// Each light with an edge in reach gets a tile of one image, in one of its four channels, and one draw fills them all.
// The CPU only pairs lights with clusters of edges, by their boxes. The vertex stage makes a quad for each edge of a pair.

// MaxShadowEdges is about the most edges that the lights in one view can have in reach, each counted once for each light.
// Past it some lights cast no shadows, and Render returns an error.
const MaxShadowEdges = lightpass.MaxQuads

var errTooManyEdges = fmt.Errorf("the lights in view have more than the limit of %d edges in reach, all told", MaxShadowEdges)

// shadows are those of one view.
type shadows struct {
	occluders []placed
	shallow   []int // those of them in reach that have an inside, and limit light's depth in it
	within    box   // holds every light's search
	clusters  clusters
	tiles     tiler

	size    image.Point // of the image
	stride  float32     // pixels in one of its texels
	pairsAt int
	pairs   int
}

// placed is an occluder in a view.
type placed struct {
	lightpass.Part
	shape  shape
	depth  float32
	number int // counted from 1
	bounds box // the pixels that its inside may cover; nowhere unless it has one in reach
}

// shape is an occluder's outline.
type shape interface {
	// addEdges sets the occluder's bounds, and calls addOutline for all of it that may be in reach.
	addEdges(f *frame, o *placed) error
	// contains reports whether a point of the node's space is inside the outline.
	contains(p mgl32.Vec2) bool
}

// edge is two ends: x, y, x, y. On the screen the occluder lies to the right of the way from the first to the second.
type edge = mgl32.Vec4

// forget keeps the frame from keeping nodes alive.
func (s *shadows) forget() {
	clear(s.occluders)
	s.occluders = s.occluders[:0]
}

// gather appends the edges and the pairs to a frame's data, and gives the lights their tiles.
func (s *shadows) gather(f *frame, pass *lightpass.Pass) (err error) {
	s.size, s.stride, s.pairs, s.within = image.Point{}, 1, 0, nowhere
	for i := range f.beams {
		b := &f.beams[i]
		b.search = b.search.pad(1) // for the smoothing of a rim
		s.within = s.within.union(b.search)
	}
	if s.within.empty() {
		return nil
	}
	s.clusters.reset()
	s.shallow = s.shallow[:0]
	for i := range s.occluders {
		o := &s.occluders[i]
		o.number, o.bounds = i+1, nowhere
		err = cmp.Or(err, o.shape.addEdges(f, o))
		if o.depth < math.MaxFloat32 && !o.bounds.empty() {
			s.shallow = append(s.shallow, i)
		}
	}
	f.data = s.clusters.appendTo(f.data)
	s.pairsAt = len(f.data)
	s.tiles.reset()
	for i := range f.beams {
		b, before := &f.beams[i], s.pairs
		s.pair(f, b, headerVectors+lightVectors*i)
		if s.pairs*clusterEdges > MaxShadowEdges {
			s.pairs, err = before, errTooManyEdges
			break
		}
		if s.pairs == before {
			continue
		}
		s.tiles.add(b)
		if b.shadowLength == 0 {
			b.inside = s.holderOf(b)
			b.size = s.clearance(f.data, b.source.Vec2(), b.size)
		}
	}
	if s.pairs > 0 {
		s.size, s.stride = s.tiles.arrange(pass.Size(), pass.MaxSize())
	}
	return err
}

// addOutline takes those of an occluder's edges that are in reach, given their transform to pixels.
func (s *shadows) addOutline(o *placed, edges []edge, m *geom.Affine) {
	scale, mirrors := scaleOf(m)
	look := mgl32.Vec4{o.Color[3], -1, float32(o.number)}
	if o.depth < math.MaxFloat32 {
		look[1] = max(o.depth, 0) * scale
	}
	for _, e := range edges {
		x0, y0 := m.A*e[0]+m.C*e[1]+m.TX, m.B*e[0]+m.D*e[1]+m.TY
		x1, y1 := m.A*e[2]+m.C*e[3]+m.TX, m.B*e[2]+m.D*e[3]+m.TY
		if mirrors {
			x0, y0, x1, y1 = x1, y1, x0, y0
		}
		w := &s.within
		beyond := x0 < w.left && x1 < w.left || x0 > w.right && x1 > w.right || y0 < w.top && y1 < w.top || y0 > w.bottom && y1 > w.bottom
		if !beyond && finite(x0+y0+x1+y1) {
			s.clusters.add(x0, y0, x1, y1, &look)
		}
	}
}

// pair appends a pair for each cluster in reach of a light, given where in the data that is.
func (s *shadows) pair(f *frame, b *beam, at int) {
	if b.search.empty() {
		return
	}
	for cluster := range s.clusters.near(&b.search) {
		if s.pairs%2 == 0 {
			f.data = append(f.data, mgl32.Vec4{})
		}
		pair := f.data[len(f.data)-1][s.pairs%2*2:]
		pair[0], pair[1] = float32(cluster), float32(at)
		s.pairs++
	}
}

// clearance returns the distance from a point to the nearest edge, up to a limit. The part of a source that lay past an edge
// would shine on that from behind.
func (s *shadows) clearance(data []mgl32.Vec4, p mgl32.Vec2, limit float32) float32 {
	if limit == 0 {
		return 0
	}
	around := boxAt(p).pad(limit)
	for cluster := range s.clusters.near(&around) {
		for i := range clusterEdges {
			e := &data[cluster+edgeVectors*i]
			x, y, dx, dy := p[0]-e[0], p[1]-e[1], e[2]-e[0], e[3]-e[1]
			along := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
			distance := hypot(x-along*dx, y-along*dy) // NaN for a blank edge
			if distance < limit {
				limit = distance
			}
		}
	}
	return limit
}

// holderOf returns the number of a shallow occluder that a light is inside, or 0. The light enters it through no edge.
func (s *shadows) holderOf(b *beam) int {
	source := boxAt(b.source.Vec2())
	for _, i := range s.shallow {
		o := &s.occluders[i]
		if o.bounds.overlaps(&source) && o.shape.contains(o.Transform(mgl32.Vec2{}).Invert().Apply(b.source.Vec2())) {
			return o.number
		}
	}
	return 0
}
