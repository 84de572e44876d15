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
// The CPU only pairs lights with clusters of edges by their boxes. The vertex stage makes a quad for each edge of a pair.

// clusterEdges is the number of edges in a cluster, which is that of a rectangle.
const clusterEdges = 4

// MaxShadowEdges is the most edges that the lights in one view can have in reach, each counted once for each light.
// Past it some lights cast no shadows, and Render returns an error.
const MaxShadowEdges = lightpass.MaxQuads

var errTooManyEdges = fmt.Errorf("the lights in view have more than the limit of %d edges in reach, all told", MaxShadowEdges)

// shadows are those of one view.
type shadows struct {
	occluders []placed
	clusters  []box // in pixels, in the order of the data
	owners    []int32
	runs      []box // around each runLength clusters
	tiles     tiler
	within    box // holds every light's search

	size    image.Point // of the image
	stride  float32     // pixels in one of its texels
	pairsAt int
	quads   int
}

// runLength is the number of clusters that a light passes over at once, if it is far from them all.
const runLength = 16

// placed is an occluder in a view.
type placed struct {
	lightpass.Part
	shape shape
	depth float32

	testedFor *beam // the last light that it was asked about
	holds     bool  // that light
}

// shape is an occluder's outline.
type shape interface {
	// addEdges calls addOutline for all of the outline that may be in a box of pixels.
	addEdges(f *frame, o *placed, within *box) error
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

// gather appends the clusters and the pairs to a frame's data, and gives the lights their tiles.
func (s *shadows) gather(f *frame, pass *lightpass.Pass) (err error) {
	s.clusters, s.owners, s.runs = s.clusters[:0], s.owners[:0], s.runs[:0]
	s.size, s.stride, s.quads = image.Point{}, 1, 0
	s.within = nowhere
	for i := range f.beams {
		b := &f.beams[i]
		b.search = b.search.pad(1) // for the smoothing of a rim
		s.within = s.within.union(b.search)
	}
	if s.within.empty() {
		return nil
	}
	first := len(f.data)
	for i := range s.occluders {
		o := &s.occluders[i]
		err = cmp.Or(err, o.shape.addEdges(f, o, &s.within))
		for len(s.owners) < len(s.clusters) {
			s.owners = append(s.owners, int32(i))
		}
	}
	s.pairsAt = len(f.data)
	s.tiles.reset()
	for i := range f.beams {
		before := s.quads
		s.pair(f, i, first)
		if s.quads > MaxShadowEdges {
			s.quads, err = before, errTooManyEdges
			f.data = f.data[:s.pairsAt+(before/clusterEdges+1)/2]
			break
		}
		if s.quads > before {
			s.tiles.add(&f.beams[i])
		}
	}
	if s.quads > 0 {
		s.size, s.stride = s.tiles.arrange(pass.Size(), pass.MaxSize())
	}
	return err
}

// addOutline appends edges under a transform to pixels, as far as they are in a box.
func (f *frame) addOutline(o *placed, edges []edge, m *geom.Affine, within *box) {
	s := &f.shadows
	scale, mirrors := scaleOf(m)
	header := mgl32.Vec4{o.Color[3], -1}
	if o.depth < math.MaxFloat32 {
		header[1] = max(o.depth, 0) * scale
	}
	for ; len(edges) > 0; edges = edges[min(clusterEdges, len(edges)):] {
		cluster, bounds := [1 + clusterEdges]mgl32.Vec4{header}, nowhere
		for i, e := range edges[:min(clusterEdges, len(edges))] {
			x0, y0 := m.A*e[0]+m.C*e[1]+m.TX, m.B*e[0]+m.D*e[1]+m.TY
			x1, y1 := m.A*e[2]+m.C*e[3]+m.TX, m.B*e[2]+m.D*e[3]+m.TY
			cluster[1+i] = edge{x0, y0, x1, y1}
			if mirrors {
				cluster[1+i] = edge{x1, y1, x0, y0}
			}
			bounds = bounds.union(box{min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)})
		}
		if !bounds.overlaps(within) || !finite(bounds.right-bounds.left+bounds.bottom-bounds.top) {
			continue
		}
		if len(s.clusters)%runLength == 0 {
			s.runs = append(s.runs, nowhere)
		}
		s.runs[len(s.runs)-1] = s.runs[len(s.runs)-1].union(bounds)
		s.clusters = append(s.clusters, bounds)
		f.data = append(f.data, cluster[:]...)
	}
}

// pair appends a pair for each cluster that is in reach of a light, given where in the data the first cluster is.
func (s *shadows) pair(f *frame, light, first int) {
	b := &f.beams[light]
	if b.search.empty() {
		return
	}
	for run := range s.runs {
		if !s.runs[run].overlaps(&b.search) {
			continue
		}
		for i := run * runLength; i < min((run+1)*runLength, len(s.clusters)); i++ {
			if !s.clusters[i].overlaps(&b.search) {
				continue
			}
			cluster, at := float32(first+i*(1+clusterEdges)), float32(headerVectors+lightVectors*light)
			if s.occluders[s.owners[i]].fills(b) {
				at = -at
			}
			if s.quads/clusterEdges%2 == 0 {
				f.data = append(f.data, mgl32.Vec4{cluster, at})
			} else {
				last := &f.data[len(f.data)-1]
				last[2], last[3] = cluster, at
			}
			s.quads += clusterEdges
		}
	}
}

// fills reports whether a light is inside an occluder that limits its depth. It then enters through no edge.
func (o *placed) fills(b *beam) bool {
	if o.depth >= math.MaxFloat32 || b.shadowLength > 0 {
		return false
	}
	if o.testedFor != b {
		o.testedFor = b
		o.holds = o.shape.contains(o.Transform(mgl32.Vec2{}).Invert().Apply(b.source.Vec2()))
	}
	return o.holds
}
